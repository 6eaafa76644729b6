// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError, networkError, type Status } from "./client-error.js";
import { hasLargeNumber, restoreDigits } from "./client-int64.js";
import type { Streams } from "./client-streams.js";
import { abortable, backOff } from "./client-wait.js";

/** The part of `RequestInit` that the client sets. */
export interface TransportInit {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/** Sends one request. `path` starts with `/api` or `/apis` and includes the query. As with `fetch`, any HTTP status resolves. */
export type Transport = (path: string, init: TransportInit) => Promise<Response>;

export interface Connection {
  transport: Transport;
  retries: number;
  streams: Streams;
  onWarning: (message: string) => void;
  fieldValidation?: string | undefined;
}

export interface Call {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** A string is JSON already. */
  body?: object | string | undefined;
  contentType?: string | undefined;
  /** These win over the client's own, such as `Accept`. */
  headers?: Record<string, string> | undefined;
  signal?: AbortSignal | undefined;
  /** The milliseconds of silence after which the call fails. */
  idleTimeoutMs?: number | undefined;
  /** Hears, in place of `onWarning`, that the answer is overdue. The call goes on. */
  onStall?: ((error: ApiError) => void) | undefined;
}

/** A server that asks for more patience than this gets an error to the caller, who may not want to hang. */
const longestRetryAfterSeconds = 60;

/** Makes a call and returns its JSON answer. */
export async function request<T>(connection: Connection, call: Call): Promise<T> {
  const { method, path, query, signal } = call;
  if (!call.body || method === "DELETE") return parse<T>(await requestText(connection, call));

  let body = toJson(call.body);
  const unsure: string[] = [];
  if (hasLargeNumber(body)) {
    const stored = method === "POST" ? "{}" : await requestText(connection, { method: "GET", path, signal }).catch(emptyIfNotFound);
    body = restoreDigits(body, stored, unsure);
  }
  const fieldValidation = query?.["fieldValidation"] ?? connection.fieldValidation;
  const text = await requestText(connection, { ...call, query: { ...query, fieldValidation }, body });
  for (const digits of unsure) warn(connection, `${digits} may have been rounded`);
  return parse<T>(text);
}

function emptyIfNotFound(error: unknown): string {
  if (error instanceof ApiError && error.code === 404) return "{}";
  throw error;
}

/** It tries again after a 429, and after a 5xx with Retry-After. */
async function requestText(connection: Connection, call: Call): Promise<string> {
  for (let failures = 0; ; failures++) {
    try {
      let text = "";
      for await (const chunk of receive(connection, call)) text += chunk;
      return text;
    } catch (error) {
      if (!(error instanceof ApiError) || failures >= connection.retries || !invitesRetry(error)) throw error;
      await backOff(failures, call.signal, error);
    }
  }
}

function invitesRetry({ code, status }: ApiError): boolean {
  const seconds = status.details?.retryAfterSeconds;
  return seconds === undefined ? code === 429 : (code === 429 || code >= 500) && seconds <= longestRetryAfterSeconds;
}

/** Makes a call once and yields the text of its answer as it arrives, starting with "" when the server accepts it. */
export async function* receive(connection: Connection, call: Call): AsyncGenerator<string, void> {
  const { transport } = connection;
  const { signal, idleTimeoutMs } = call;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const init = { ...encode(call), signal: controller.signal };
  const abort = () => controller.abort(signal?.reason);
  const giveUp = () => controller.abort(new Error(`the server sent nothing for ${idleTimeoutMs} ms`));
  // Only time spent on the network counts as silence, and a transport need not heed the signal.
  const waitFor = <T>(promise: Promise<T>) => {
    const timer = idleTimeoutMs ? setTimeout(giveUp, idleTimeoutMs) : undefined;
    return abortable(promise, controller.signal).finally(() => clearTimeout(timer));
  };
  // A browser queues a request without a word while six others to the host are open.
  const { onStall = (error) => warn(connection, error.message) } = call;
  const stall = setTimeout(() => onStall(networkError(`no answer from ${call.path} after 10 s`)), 10_000);

  signal?.addEventListener("abort", abort);
  try {
    const response = await waitFor(Promise.resolve(transport(call.path + queryString(call), init)));
    for (const message of warningsIn(response)) warn(connection, message);
    if (!response.ok) throw failure(response, await waitFor(response.text()));
    clearTimeout(stall);
    yield "";
    const reader = response.body?.getReader();
    if (!reader) {
      yield await waitFor(response.text());
      return;
    }
    try {
      const decoder = new TextDecoder();
      for (let part = await waitFor(reader.read()); !part.done; part = await waitFor(reader.read())) {
        yield decoder.decode(part.value, { stream: true });
      }
    } finally {
      reader.cancel().catch(() => undefined); // it only fails if the stream has failed already
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ApiError ? error : networkError(error);
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener("abort", abort);
  }
}

/** Several Warning headers arrive as one, joined by commas. Kubernetes uses code 299, and caches use others. */
function warningsIn({ headers }: Response): string[] {
  return Array.from((headers.get("Warning") ?? "").matchAll(/299 \S+ "((?:\\.|[^"\\])*)"/g), ([, quoted = ""]) =>
    // A header is read a byte to a character, but the server wrote UTF-8.
    new TextDecoder().decode(Uint8Array.from(quoted.replace(/\\(.)/g, "$1"), (character) => character.charCodeAt(0))),
  );
}

/** A handler that throws must not make a write that succeeded look failed. */
function warn({ onWarning }: Connection, message: string): void {
  try {
    onWarning(message);
  } catch (error) {
    console.error(error);
  }
}

function toJson(body: object | string): string {
  return typeof body === "string" ? body : JSON.stringify(body);
}

function queryString({ query = {} }: Call): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined || value === "" ? [] : `${key}=${encodeURIComponent(value)}`,
  );
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

function encode({ method, body, contentType = "application/json", headers }: Call): Omit<TransportInit, "signal"> {
  const Accept = "application/json";
  if (!body) return { method, headers: { Accept, ...headers } };
  // The server reads an apply as YAML, which refuses or alters these characters unless they are escaped.
  const json = toJson(body).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return { method, headers: { Accept, "Content-Type": contentType, ...headers }, body: json };
}

/** Reads the JSON object in a successful answer. */
export function parse<T>(text: string): T {
  const value = parseObject(text);
  if (value) return value as T;
  if (text.startsWith("{")) throw networkError(new Error("the answer was cut short"));
  throw new ApiError({ code: 200, reason: "InvalidResponse", message: `the answer is not JSON: ${excerpt(text)}` });
}

function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return value && typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}

function failure(response: Response, text: string): ApiError {
  const body: Partial<Status> | undefined = parseObject(text);
  const status: Partial<Status> = {
    code: response.status,
    message: `HTTP ${response.status}: ${excerpt(text) || response.statusText}`,
    ...(body?.kind === "Status" && body),
  };
  // Retry-After holds either seconds or a date.
  const header = response.headers.get("Retry-After") ?? "";
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  if (!Number.isNaN(seconds)) status.details = { ...status.details, retryAfterSeconds: Math.max(seconds, 0) };
  return new ApiError(status);
}

/** The first words of a body, without the tags of a proxy's error page. */
function excerpt(text: string): string {
  return text.slice(0, 2000).replace(/(<[^<>]*>|\s)+/g, " ").trim().slice(0, 200);
}
