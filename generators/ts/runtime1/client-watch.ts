import { ApiError, isTransient, type Status } from "./client-error.js";
import { parse, receive, request, type Call, type Connection } from "./client-http.js";
import type { List, ListOptions, Stored, StreamOptions, WatchEvent, WatchOptions } from "./client-types.js";
import { backOff } from "./client-wait.js";
import type { Manifest, Resource } from "./meta.js";

export type Item = Stored<Manifest>;

/** The objects of one resource, in one namespace or in all. */
export interface Collection {
  connection: Connection;
  resource: Resource;
  namespace?: string;
  /** Throws if the namespace cannot be part of a path. */
  path(): string;
}

type WireEvent = WatchEvent<Item> | { type: "BOOKMARK"; object: Item } | { type: "ERROR"; object: Status };

const defaultIdleTimeoutMs = 90_000;

export async function list(from: Collection, options: ListOptions = {}, idleTimeoutMs?: number): Promise<List<Item>> {
  const { signal, labelSelector, fieldSelector, limit, resourceVersion, resourceVersionMatch } = options;
  // A continue token holds its own version, and the server refuses a second one.
  const position = options.continue ? { continue: options.continue } : { resourceVersion, resourceVersionMatch };
  const query = { labelSelector, fieldSelector, limit, ...position };
  const page = await request<List<Item>>(from.connection, { method: "GET", path: from.path(), query, signal, idleTimeoutMs });
  if (!page.metadata) throw new ApiError({ code: 200, reason: "InvalidResponse", message: "the answer is not a list" });
  return { ...page, items: itemsOf(page, from.resource) };
}

/** The objects in a list. For built-in kinds, the server leaves out their `apiVersion` and `kind`. */
export function itemsOf(page: { items?: Item[] }, { apiVersion, kind }: Resource): Item[] {
  return (page.items ?? []).map((item) => ({ ...item, apiVersion, kind }));
}

export async function* pages(from: Collection, options: ListOptions = {}, idleTimeoutMs?: number): AsyncGenerator<List<Item>, void> {
  let next = options.continue;
  do {
    const page = await list(from, { ...options, limit: options.limit ?? 500, continue: next }, idleTimeoutMs);
    next = page.metadata.continue;
    yield page;
  } while (next);
}

export function keyOf({ namespace = "", name }: { namespace?: string | undefined; name: string }): string {
  return `${namespace} ${name}`;
}

/** Lists everything. Returns the events that lead from `known` to that, and the version from which to watch. */
export async function catchUp(
  from: Collection,
  known: ReadonlyMap<string, Item>,
  { signal, labelSelector, fieldSelector, idleTimeoutMs = defaultIdleTimeoutMs }: StreamOptions,
): Promise<{ events: WatchEvent<Item>[]; resourceVersion: string }> {
  const current = new Map<string, Item>();
  let resourceVersion = "";
  for await (const page of pages(from, { signal, labelSelector, fieldSelector }, idleTimeoutMs)) {
    resourceVersion = page.metadata.resourceVersion;
    for (const object of page.items) current.set(keyOf(object.metadata), object);
  }
  // An object with an old name and a new uid was deleted and made again.
  const events: WatchEvent<Item>[] = [];
  known.forEach((object, key) => {
    if (current.get(key)?.metadata.uid !== object.metadata.uid) events.push({ type: "DELETED", object });
  });
  current.forEach((object, key) => {
    const before = known.get(key)?.metadata;
    if (!before || before.uid !== object.metadata.uid) events.push({ type: "ADDED", object });
    else if (before.resourceVersion !== object.metadata.resourceVersion) events.push({ type: "MODIFIED", object });
  });
  return { events, resourceVersion };
}

/** Yields changes across any number of connections. `onOpen` hears of each that the server accepts. */
export async function* watch(from: Collection, options: WatchOptions = {}, onOpen?: () => void): AsyncGenerator<WatchEvent<Item>, void> {
  const { signal } = options;
  let version = options.resourceVersion === "0" ? undefined : options.resourceVersion;
  // With no version, the server opens with the existing objects, whose versions are in no order and so are no place
  // to resume from. They are kept until a later event gives one. If the stream breaks before that, a list does.
  const opening = new Map<string, Item>();

  for (let first = true, failures = 0; !signal?.aborted; first = false, failures++) {
    let failure: ApiError | undefined;
    let openedAt = Infinity;
    try {
      if (!version && !first) {
        const { events, resourceVersion } = await catchUp(from, opening, options);
        version = resourceVersion;
        opening.clear();
        yield* events;
      }
      const chunks = receive(from.connection, watchCall(from, options, version));
      await chunks.next();
      openedAt = Date.now();
      onOpen?.();
      for await (const line of lines(chunks)) {
        if (signal?.aborted) return;
        const event = parse<WireEvent>(line);
        if (event.type === "ERROR") throw new ApiError(event.object);
        const metadata = event.object?.metadata;
        if (!metadata) throw new ApiError({ code: 200, reason: "InvalidResponse", message: "the answer is not a watch" });
        if (!version && event.type === "ADDED") {
          opening.set(keyOf(metadata), event.object);
        } else if (version !== metadata.resourceVersion) {
          version = metadata.resourceVersion;
          opening.clear();
          failures = 0;
        }
        if (event.type !== "BOOKMARK") yield event;
      }
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof ApiError && isTransient(error))) throw error;
      failure = error;
      options.onError?.(error);
    }
    // A quiet watch that held for a while was healthy too.
    if (Date.now() - openedAt >= 1000) failures = 0;
    await backOff(failures, signal, failure);
  }
}

function watchCall(from: Collection, options: StreamOptions, resourceVersion: string | undefined): Call {
  const { signal, labelSelector, fieldSelector, idleTimeoutMs = defaultIdleTimeoutMs } = options;
  // A quiet server sends no heartbeat, so it is asked to end the watch early: then only a dead stream stays silent.
  const timeoutSeconds = Math.max(1, Math.floor((idleTimeoutMs / 1000) * (0.5 + Math.random() / 4)));
  const query = { watch: true, allowWatchBookmarks: true, labelSelector, fieldSelector, resourceVersion, timeoutSeconds };
  return { method: "GET", path: from.path(), query, signal, idleTimeoutMs };
}

async function* lines(chunks: AsyncIterable<string>): AsyncGenerator<string, void> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const parts = chunk.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts.filter((line) => line.trim());
  }
  if (unfinished.trim()) yield unfinished;
}
