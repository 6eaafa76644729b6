// How the functions of client-more.ts get from their first argument to the server.
import { ApiError } from "./client-error.js";
import { collectionKey, connectionKey } from "./client-handle.js";
import { receive, request, type Call, type Connection, type Transport } from "./client-http.js";
import type { WriteOptions } from "./client-types.js";
import type { Collection } from "./client-watch.js";

/** The calls on a resource, in one namespace or in all. */
export interface Listable<Read> {
  list(): Promise<{ items: Read[] }>;
}

/** The calls on a resource whose objects a name identifies: a cluster-scoped one, or one in a namespace. */
export interface Addressable<Read> extends Listable<Read> {
  get(name: string): Promise<unknown>;
}

export function connectionOf(client: object): Connection {
  const connection = (client as { [connectionKey]?: Connection })[connectionKey];
  if (!connection) throw new TypeError("the first argument must be what createClient returns");
  return connection;
}

export function collectionOf(calls: object): Collection {
  const collection = (calls as { [collectionKey]?: Collection })[collectionKey];
  if (!collection) throw new TypeError("the first argument must be what a client's resource or namespace returns");
  return collection;
}

/** The path of an object, or of one of its subresources. */
export function objectPath(from: Collection, name: string, subresource?: string): string {
  return `${from.path()}/${segment("name", name)}${subresource === undefined ? "" : `/${segment("subresource", subresource)}`}`;
}

function segment(what: string, name: string): string {
  if (name && !/^\.\.?$|[/%]/.test(name)) return encodeURIComponent(name);
  throw new ApiError({ code: 400, message: name ? `${JSON.stringify(name)} is not a valid ${what}` : `the ${what} is missing` });
}

/** Sends a change, with the options that every write has. */
export function write<T>(connection: Connection, call: Call, options: WriteOptions = {}): Promise<T> {
  const { dryRun, fieldManager, fieldValidation, signal } = options;
  return request(connection, { ...call, query: { dryRun: dryRun ? "All" : undefined, fieldManager, fieldValidation }, signal });
}

/** Yields the text of an answer as it arrives. It tries again as `request` does, until the server accepts the call. */
export async function* stream(connection: Connection, call: Call): AsyncGenerator<string, void> {
  const controller = new AbortController();
  let body: Response["body"] = null;
  // `request` gets to see refusals and headers, while the body of an accepted call is kept back.
  const open: Transport = async (path, init) => {
    const response = await connection.transport(path, { ...init, signal: controller.signal });
    if (!response.ok) return response;
    body = response.body;
    return new Response("{}", { headers: response.headers });
  };
  try {
    await request({ ...connection, transport: open }, call);
    yield* receive({ ...connection, transport: () => Promise.resolve(new Response(body)) }, call);
  } finally {
    controller.abort();
  }
}
