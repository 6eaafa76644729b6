// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { notify } from "./client-error.js";
import { handle } from "./client-handle.js";
import type { Connection, Transport } from "./client-http.js";
import { resourceClient } from "./client-resource.js";
import { browser, socketTransport } from "./client-socket.js";
import type { ClientFor, ClientForAny, ResourceClient, WatchSettings, WriteOptions } from "./client-types.js";
import type { Manifest, Resource, Scope, Subresource, Verb } from "./meta.js";

export { ApiError, type Reason, type Status } from "./client-error.js";
export type { Transport, TransportInit } from "./client-http.js";
export * from "./client-more.js";
export type * from "./client-types.js";

/** Resource descriptors by name, such as `kinds` or `resources` from the index. */
export type Kinds = Readonly<Record<string, Resource>>;

export type ClientOptions<K extends Kinds = Record<never, never>> = (
  | {
      /** Where `fetch` finds the API server, such as `/k8s` or `https://example.com/clusters/a`. */
      baseUrl: string;
      transport?: never;
    }
  | {
      /** Sends the requests in place of `fetch`. */
      transport: Transport;
      baseUrl?: never;
    }
) & WatchSettings & {
  /** Lets `resource` take a name. They are passed in so that a bundle holds only the descriptors that it uses. */
  kinds?: K;
  /**
   * How often to try again when the server asks for that, with 429 or Retry-After.
   * @default 5
   */
  retries?: number | undefined;
  /**
   * Hears each warning, such as the server's about an unknown field or a deprecated version.
   * @default console.warn
   */
  onWarning?: ((message: string) => void) | undefined;
  /** For each write that does not set its own. */
  fieldValidation?: WriteOptions["fieldValidation"];
};

export interface Client<K extends Kinds = Record<never, never>> {
  /** The calls on the resource that a descriptor stands for. */
  resource<T extends Manifest, S extends Scope, Sub extends Subresource, V extends Verb>(
    descriptor: Resource<T, S, Sub, V>,
  ): ResourceClient<T, S, Sub, V>;
  /** The calls that several resources share, as in a loop over descriptors. */
  resource<R extends Resource>(descriptor: R): ClientForAny<R>;
  /** The calls on one of the `kinds` that the client was given. */
  resource<Name extends keyof K & string>(name: Name): ClientFor<K[Name]>;
}

/**
 * Makes a client for the Kubernetes API.
 *
 * @example
 * const vms = createClient({ baseUrl: "/k8s" }).resource(Vm).namespace("team-a");
 * const { items } = await vms.list({ labelSelector: "tier=web" });
 */
export function createClient<K extends Kinds = Record<never, never>>(options: ClientOptions<K>): Client<K> {
  const { baseUrl, watchOver, onWarning = console.warn } = options;
  const base = baseUrl?.replace(/\/+$/, "");
  const wantsSocket = watchOver ? watchOver === "websocket" : browser.location;
  const connection: Connection = {
    ...options,
    transport: options.transport ?? ((path, init) => fetch(`${base}${path}`, init)),
    retries: options.retries ?? 5,
    socket: wantsSocket && base !== undefined ? socketTransport(base) : undefined,
    feeds: new Map(),
    warn: (message) => notify(() => onWarning(message)),
  };
  const resource = (which: Resource | string) => {
    const descriptor = typeof which === "string" ? options.kinds?.[which] : which;
    if (descriptor?.plural) return resourceClient(connection, descriptor);
    const name = typeof which === "string" ? which : JSON.stringify(which);
    throw new TypeError(`unknown kind ${name}: add it to the kinds option of createClient`);
  };
  return { resource, [handle]: connection } as object as Client<K>;
}
