import type { ApiError } from "./client-error.js";
import type { SelectOptions } from "./client-types.js";

/** The options of `createClient` that concern watches. */
export interface WatchSettings {
  baseUrl?: string | undefined;
  /**
   * How watches travel. In a browser the default is WebSocket, and HTTP where the upgrade fails. Elsewhere it is HTTP.
   * A choice turns that fallback off. WebSocket needs `baseUrl`.
   */
  watchOver?: "websocket" | "http" | undefined;
}

export interface WatchEvent<T> {
  type: "ADDED" | "MODIFIED" | "DELETED";
  object: T;
}

export interface StreamOptions extends SelectOptions {
  /**
   * The silence after which a connection counts as dead and is replaced.
   * @default 90000
   */
  idleTimeoutMs?: number | undefined;
  /** Hears of each failure that will be retried, and of a connection that has not opened after 10 seconds. */
  onError?: ((error: ApiError) => void) | undefined;
}

export interface WatchOptions extends StreamOptions {
  /** Starts after this version, which a list gives. Without one, each existing object comes first, as `ADDED`. */
  resourceVersion?: string | undefined;
}

export interface InformerOptions<T> extends StreamOptions {
  onAdd?: ((object: T) => void) | undefined;
  onUpdate?: ((object: T, previous: T) => void) | undefined;
  /** If the deletion fell in a gap of the watch, this gets the last state that was seen. */
  onDelete?: ((object: T) => void) | undefined;
}

export interface Snapshot<T> {
  /** Sorted by namespace and name. */
  readonly items: readonly T[];
  /** Whether a whole list has arrived since the informer last started. */
  readonly synced: boolean;
  /** Whether changes are arriving as they happen. If not, `items` may be behind the server. */
  readonly live: boolean;
  /** Why `items` may be out of date. It clears when the informer is back in touch. */
  readonly error: ApiError | undefined;
}

/** A cache that follows the server. It runs from `start` to `stop`, and also while it has subscribers. */
export interface Informer<T> {
  /** Resolves once the cache is filled. Rejects if the server refuses the first list, or if `stop` comes first. */
  readonly start: () => Promise<void>;
  /** Undoes `start`. The cache keeps its objects. */
  readonly stop: () => void;
  /** Looks in the cache. An informer on one namespace needs only the name. */
  readonly get: (name: string, namespace?: string) => T | undefined;
  /** Calls `listener` after each batch of changes, until the function that it returns is called. */
  readonly subscribe: (listener: () => void) => () => void;
  /** Returns the same value until something changes. */
  readonly getSnapshot: () => Snapshot<T>;
}
