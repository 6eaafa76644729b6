import { ApiError } from "./client-error.js";
import { request, type Call, type Connection } from "./client-http.js";
import { connectionOf, stream } from "./client-reach.js";
import type { CallOptions } from "./client-types.js";
import type { Client } from "./client.js";

export interface RawOptions extends CallOptions {
  /** @default "GET" */
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | undefined;
  /** Values that are `undefined` or empty are left out. */
  query?: Record<string, string | number | boolean | undefined> | undefined;
  /** It is sent as JSON. */
  body?: object | undefined;
  /**
   * A PATCH needs one, such as `application/merge-patch+json`.
   * @default "application/json"
   */
  contentType?: string | undefined;
  headers?: Record<string, string> | undefined;
}

/**
 * Calls any path of the API server, with the client's errors and retries, and returns the JSON answer. Nothing checks `T`.
 *
 * @example
 * const { gitVersion } = await rawRequest<{ gitVersion: string }>(k8s, "/version");
 */
export async function rawRequest<T = unknown>(client: Client, path: string, options: RawOptions = {}): Promise<T> {
  const connection = connectionOf(client);
  return request<T>(connection, rawCall(connection, path, options));
}

/** Like `rawRequest`, for an answer that is not JSON, such as that of `/readyz`. */
export async function rawText(client: Client, path: string, options: RawOptions = {}): Promise<string> {
  const connection = connectionOf(client);
  const call = rawCall(connection, path, { ...options, headers: { Accept: "*/*", ...options.headers } });
  let text = "";
  for await (const chunk of stream(connection, call)) text += chunk;
  return text;
}

function rawCall(connection: Connection, path: string, options: RawOptions): Call {
  const { method = "GET", query, body, contentType, headers, signal } = options;
  // The path is appended to the server's URL. Any other form could take the credentials to another host, or out of a prefix.
  if (!/^\/(?!\/)/.test(path) || /[\p{Cc} \\?#]|\/(\.|%2e){1,2}(\/|$)/iu.test(path)) {
    const message = `${JSON.stringify(path)} is not a valid path: start with one "/", leave out "..", encode names, and pass the query as an option`;
    throw new ApiError({ code: 400, message });
  }
  const fieldValidation = query?.["fieldValidation"] ?? (body && method !== "DELETE" ? connection.fieldValidation : undefined);
  const typed = body && contentType ? { "Content-Type": contentType, ...headers } : headers;
  return { method, path, query: { ...query, fieldValidation }, headers: typed, body, signal };
}
