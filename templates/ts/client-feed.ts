import { ApiError, networkError } from "./client-error.js";
import type { StreamOptions, WatchEvent } from "./client-types.js";
import { backOff } from "./client-wait.js";
import { keyOf, listAll, watch, type Collection, type Item } from "./client-watch.js";

/** One list and watch, shared by all the informers of a client that have the same query. */
export interface Feed {
  /** What the server holds, from the first list on. */
  objects?: Map<string, Item>;
  error?: ApiError | undefined;
  /** Whether a proxy holds changes back. */
  delayed?: boolean;
  followers: Set<Follower>;
  running: AbortController;
}

export interface Follower {
  onEvent(event: WatchEvent<Item>): void;
  /** Hears that the feed has listed or changed its state. `failure` is set if that is the news. */
  onState(feed: Feed, failure?: ApiError): void;
}

/** Adds a follower to the feed of a query, until the function that it returns is called. The last to leave ends the feed. */
export function follow(from: Collection, { labelSelector, fieldSelector, idleTimeoutMs }: StreamOptions, follower: Follower): () => void {
  const { feeds } = from.connection.streams;
  const query = { labelSelector, fieldSelector, idleTimeoutMs };
  const key = JSON.stringify([from.resource, from.namespace, query]);
  const shared = feeds.get(key);
  const feed: Feed = shared ?? { followers: new Set(), running: new AbortController() };
  feeds.set(key, feed);
  feed.followers.add(follower);
  // A latecomer's handlers must not run before its caller has returned.
  if (shared) queueMicrotask(() => feed.followers.has(follower) && follower.onState(feed));
  else void run(from, { ...query, signal: feed.running.signal }, feed);
  return () => {
    feed.followers.delete(follower);
    if (feed.followers.size > 0) return;
    feeds.delete(key);
    feed.running.abort();
  };
}

async function run(from: Collection, query: StreamOptions & { signal: AbortSignal }, feed: Feed): Promise<void> {
  const { signal } = query;
  const announce = (failure?: ApiError) => feed.followers.forEach((follower) => follower.onState(feed, failure));
  const onError = (failure: ApiError) => {
    feed.error = failure;
    announce(failure);
  };
  const onHealth = (delayed: boolean) => {
    if (!feed.error && delayed === !!feed.delayed) return;
    feed.error = undefined;
    feed.delayed = delayed;
    announce();
  };

  for (let failures = 0; !signal.aborted; failures++) {
    let failure: ApiError | undefined;
    let listedAt = Infinity;
    try {
      const { objects, resourceVersion } = await listAll(from, { ...query, onError });
      listedAt = Date.now();
      // A later failure may be the watch's, so only an open watch clears it.
      if (!feed.objects) feed.error = undefined;
      feed.objects = objects;
      announce();
      for await (const event of watch(from, { ...query, onError, resourceVersion }, onHealth)) {
        failures = 0;
        const key = keyOf(event.object.metadata);
        if (event.type === "DELETED") objects.delete(key);
        else objects.set(key, event.object);
        feed.followers.forEach((follower) => follower.onEvent(event));
      }
    } catch (thrown) {
      failure = thrown instanceof ApiError ? thrown : networkError(thrown);
      // An expired version is routine: the next list mends it.
      if (failure.code !== 410) onError(failure);
    }
    if (Date.now() - listedAt >= 60_000) failures = 0;
    await backOff(failures, signal, failure);
  }
}
