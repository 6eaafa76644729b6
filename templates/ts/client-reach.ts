// How the functions of client-more.ts get from their first argument to the server.
import { handle } from "./client-handle.js";
import { receive, request, type Call, type Connection, type Transport } from "./client-http.js";
import { objectPath, segment } from "./client-resource.js";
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
  const connection = (client as { [handle]?: Connection })[handle];
  if (!connection?.transport) throw new TypeError("the first argument must be what createClient returns");
  return connection;
}

export function collectionOf(calls: object): Collection {
  const collection = (calls as { [handle]?: Collection })[handle];
  if (!collection?.resource) throw new TypeError("the first argument must be what a client's resource or namespace returns");
  return collection;
}

/** The path of a subresource of an object, or without one, of the object. */
export function subresourcePath(from: Collection, name: string, subresource: string | undefined): string {
  return objectPath(from, name) + (subresource === undefined ? "" : `/${segment("subresource", subresource)}`);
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
