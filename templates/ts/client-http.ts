// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError, invalidResponse, toApiError, type Status } from "./client-error.js";
import type { Feed } from "./client-feed.js";
import { hasLargeNumber, restoreDigits } from "./client-int64.js";
import type { WatchSettings, WriteOptions } from "./client-types.js";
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
  /** Carries a watch over a WebSocket. Without it, watches use `transport`. */
  socket: Transport | undefined;
  watchOver?: WatchSettings["watchOver"];
  /** The running feeds, by query. */
  feeds: Map<string, Feed>;
  warn: (message: string) => void;
  fieldValidation?: string | undefined;
}

export interface Call {
  /** @default "GET" */
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: object | undefined;
  /** These win over the client's own, such as `Accept` and `Content-Type`. */
  headers?: Record<string, string> | undefined;
  signal?: AbortSignal | undefined;
  /** The milliseconds of silence after which the call fails. */
  idleTimeoutMs?: number | undefined;
  /** Hears, in place of `onWarning`, that the answer is overdue. The call goes on. */
  onError?: ((error: ApiError) => void) | undefined;
}

/** Makes a call and returns its JSON answer. */
export async function request<T>(connection: Connection, call: Call): Promise<T> {
  const { method, path, signal } = call;
  let json = call.body && toJson(call.body);
  if (json && hasLargeNumber(json)) {
    const read = () =>
      requestText(connection, { path, signal }).catch((error: unknown) => {
        if (error instanceof ApiError && error.code === 404) return "{}";
        throw error;
      });
    const stored = method === "POST" ? "{}" : await read();
    json = restoreDigits(json, stored, connection.warn);
  }
  return parse<T>(await requestText(connection, call, json));
}

/** Sends a change, with the options that every write has. */
export function write<T>(connection: Connection, call: Call, options: WriteOptions = {}): Promise<T> {
  const { signal, dryRun, fieldManager, fieldValidation = connection.fieldValidation } = options;
  return request(connection, { ...call, query: { dryRun: dryRun ? "All" : undefined, fieldManager, fieldValidation, ...call.query }, signal });
}

/** It tries again after a 429, and after a 5xx with Retry-After. */
async function requestText(connection: Connection, call: Call, json?: string): Promise<string> {
  for (let failures = 0; ; failures++) {
    try {
      let text = "";
      for await (const chunk of receive(connection, call, json)) text += chunk;
      return text;
    } catch (error) {
      if (!(error instanceof ApiError) || failures >= connection.retries || !invitesRetry(error)) throw error;
      await backOff(failures, call.signal, error);
    }
  }
}

function invitesRetry({ code, status }: ApiError): boolean {
  // A server that asks for more patience than this gets an error to the caller, who may not want to hang.
  const longestRetryAfterSeconds = 60;
  const seconds = status.details?.retryAfterSeconds;
  return seconds === undefined ? code === 429 : (code === 429 || code >= 500) && seconds <= longestRetryAfterSeconds;
}

/** Makes a call once and yields the text of its answer as it arrives, starting with "" when the server accepts it. */
export async function* receive({ transport, warn }: Connection, call: Call, json?: string): AsyncGenerator<string, void> {
  const { method = "GET", path, signal, idleTimeoutMs, onError = (error) => warn(error.message) } = call;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const init = {
    method,
    headers: { Accept: "application/json", ...(json && { "Content-Type": "application/json" }), ...call.headers },
    ...(json && { body: json }),
    signal: controller.signal,
  };
  const abort = () => controller.abort(signal?.reason);
  const giveUp = () => controller.abort(new Error(`the server sent nothing for ${idleTimeoutMs} ms`));
  // Only time spent on the network counts as silence, and a transport need not heed the signal.
  const waitFor = <T>(promise: Promise<T>) => {
    const timer = idleTimeoutMs ? setTimeout(giveUp, idleTimeoutMs) : undefined;
    return abortable(promise, controller.signal).finally(() => clearTimeout(timer));
  };
  // A browser queues a request without a word while six others to the host are open.
  const stall = setTimeout(() => onError(toApiError(`no answer from ${path} after 10 s`)), 10_000);

  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  signal?.addEventListener("abort", abort);
  try {
    const response = await waitFor(Promise.resolve(transport(path + queryString(call), init)));
    warningsIn(response).forEach(warn);
    if (!response.ok) throw failure(response, await waitFor(response.text()));
    clearTimeout(stall);
    yield "";
    reader = response.body?.getReader();
    if (!reader) {
      yield await waitFor(response.text());
      return;
    }
    const decoder = new TextDecoder();
    for (let part = await waitFor(reader.read()); !part.done; part = await waitFor(reader.read())) {
      yield decoder.decode(part.value, { stream: true });
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw toApiError(error);
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener("abort", abort);
    reader?.cancel().catch((): void => undefined); // it only fails if the stream has failed already
  }
}

/** Several Warning headers arrive as one, joined by commas. Kubernetes uses code 299, and caches use others. */
function warningsIn({ headers }: Response): string[] {
  return Array.from((headers.get("Warning") ?? "").matchAll(/299 \S+ "((?:\\.|[^"\\])*)"/g), ([, quoted = ""]) =>
    // A header is read a byte to a character, but the server wrote UTF-8.
    new TextDecoder().decode(Uint8Array.from(quoted.replace(/\\(.)/g, "$1"), (character) => character.charCodeAt(0))),
  );
}

function toJson(body: object): string {
  // The server reads an apply as YAML, which refuses or alters these characters unless they are escaped.
  return JSON.stringify(body).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function queryString({ query = {} }: Call): string {
  const pairs = Object.entries(query).filter(([, value = ""]) => value !== "");
  return pairs.map(([key, value = ""], index) => `${index ? "&" : "?"}${key}=${encodeURIComponent(value)}`).join("");
}

/** Reads the JSON object in a successful answer. */
export function parse<T>(text: string): T {
  const value = parseObject(text);
  if (value) return value as T;
  if (text.startsWith("{")) throw toApiError(new Error("the answer was cut short"));
  throw invalidResponse(`JSON: ${excerpt(text)}`);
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
  const seconds = /^\d+$/.test(header) ? +header : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  if (!isNaN(seconds)) status.details = { ...status.details, retryAfterSeconds: Math.max(seconds, 0) };
  return new ApiError(status);
}

/** The first words of a body, without the tags of a proxy's error page. */
function excerpt(text: string): string {
  return text.slice(0, 2000).replace(/(<[^<>]*>|\s)+/g, " ").trim().slice(0, 200);
}
