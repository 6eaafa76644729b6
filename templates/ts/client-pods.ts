import { request } from "./client-http.js";
import { collectionOf, stream, subresourcePath, type Addressable } from "./client-reach.js";
import type { CallOptions, DeleteOptions } from "./client-types.js";
import { lines } from "./client-watch.js";

type Pods = Addressable<{ apiVersion: "v1"; kind: "Pod" }>;

export interface LogOptions extends CallOptions {
  /** Needed if the Pod has several. */
  container?: string | undefined;
  /** Goes on with new lines until the container stops. */
  follow?: boolean | undefined;
  /** Reads the log of the container's run before this one. */
  previous?: boolean | undefined;
  tailLines?: number | undefined;
  sinceSeconds?: number | undefined;
  /** A time in RFC 3339, such as `2026-01-02T03:04:05Z`. */
  sinceTime?: string | undefined;
  /** Starts each line with its time and a space. */
  timestamps?: boolean | undefined;
  limitBytes?: number | undefined;
}

/**
 * Yields the lines of a container's log as they arrive, without their line ends. Leaving the loop closes the connection.
 * It throws if the connection breaks, since starting again would repeat lines or lose some.
 *
 * @example
 * for await (const line of podLogs(pods, "web-0", { follow: true, tailLines: 100, signal })) console.log(line);
 */
export async function* podLogs(pods: Pods, name: string, options: LogOptions = {}): AsyncGenerator<string, void> {
  const { signal, container, follow, previous, tailLines, sinceSeconds, sinceTime, timestamps, limitBytes } = options;
  const from = collectionOf(pods);
  const query = { container, follow, previous, tailLines, sinceSeconds, sinceTime, timestamps, limitBytes };
  // Middleware that compresses holds lines back, but leaves the answer to a range request alone.
  const headers = follow ? { Range: "bytes=0-" } : undefined;
  for await (const line of lines(stream(from.connection, { path: subresourcePath(from, name, "log"), query, headers, signal }))) {
    signal?.throwIfAborted();
    yield line.replace(/\r$/, "");
  }
}

export interface EvictOptions extends DeleteOptions {
  /** How often to try again after a 429, in place of the client's `retries`. With 0, a budget's refusal comes at once. */
  retries?: number | undefined;
}

/** Deletes a Pod unless a PodDisruptionBudget forbids it, in which case it fails with code 429. */
export async function evict(pods: Pods, name: string, options: EvictOptions = {}): Promise<void> {
  const from = collectionOf(pods);
  const { signal, dryRun, gracePeriodSeconds, propagationPolicy, preconditions, retries = from.connection.retries } = options;
  const deleteOptions = { gracePeriodSeconds, propagationPolicy, preconditions, dryRun: dryRun ? ["All"] : undefined };
  const body = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name }, deleteOptions };
  await request({ ...from.connection, retries }, { method: "POST", path: subresourcePath(from, name, "eviction"), body, signal });
}
