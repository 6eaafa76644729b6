import type { ApiError } from "./client-error.js";
import type { StreamOptions, WatchEvent } from "./client-types.js";
import { keyOf, watch, type Collection, type Item } from "./client-watch.js";

/**
 * One list and watch, shared by all the informers of a client that have the same query.
 * A call follows it, until the function that it returns is called. The last to leave ends the feed.
 */
export type Feed = (onState: OnState, onEvent: OnEvent) => () => void;

/** Hears that the feed has listed or changed its state. `items` is set from the first list on, and `failure` if that is the news. */
type OnState = (items: Map<string, Item> | undefined, error: ApiError | undefined, delayed: boolean, failure?: ApiError) => void;
type OnEvent = (event: WatchEvent<Item>) => void;

/** Finds the feed of a query, or makes it. */
export function feedOf(from: Collection, { labelSelector, fieldSelector, idleTimeoutMs }: StreamOptions): Feed {
  const { feeds } = from.connection;
  const query = { labelSelector, fieldSelector, idleTimeoutMs };
  const key = JSON.stringify([from.resource, from.namespace, query]);
  const shared = feeds.get(key);
  if (shared) return shared;

  const followers = new Map<OnState, OnEvent>();
  const controller = new AbortController();
  let items: Map<string, Item> | undefined;
  let error: ApiError | undefined;
  let delayed = false;

  function announce(failure?: ApiError): void {
    for (const [onState] of followers) onState(items, error, delayed, failure);
  }

  function onError(failure: ApiError): void {
    error = failure;
    announce(failure);
  }

  function onList(listed: Map<string, Item>): void {
    // A later failure may be the watch's, so only an open watch clears it.
    if (!items) error = undefined;
    items = listed;
    announce();
  }

  function onHealth(isDelayed: boolean): void {
    if (!error && delayed === isDelayed) return;
    error = undefined;
    delayed = isDelayed;
    announce();
  }

  async function run(): Promise<void> {
    for await (const event of watch(from, { ...query, signal: controller.signal, onError }, onList, onHealth)) {
      const objectKey = keyOf(event.object.metadata);
      if (event.type === "DELETED") items?.delete(objectKey);
      else items?.set(objectKey, event.object);
      for (const [, onEvent] of followers) onEvent(event);
    }
  }

  const feed: Feed = (onState, onEvent) => {
    // A latecomer's handlers must not run before its caller has returned.
    if (followers.size) queueMicrotask(() => followers.has(onState) && onState(items, error, delayed));
    else void run();
    followers.set(onState, onEvent);
    return () => {
      followers.delete(onState);
      if (followers.size) return;
      feeds.delete(key);
      controller.abort();
    };
  };
  feeds.set(key, feed);
  return feed;
}
