// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { isTransient, type ApiError } from "./client-error.js";
import { follow, type Feed } from "./client-feed.js";
import type { Informer, InformerOptions, Snapshot, WatchEvent } from "./client-types.js";
import { difference, keyOf, type Collection, type Item } from "./client-watch.js";

/** Subscribers hear of the changes within this time at once, so that a burst leaves a page time to breathe. */
const batchMs = 50;

export function createInformer(from: Collection, options: InformerOptions<Item> = {}): Informer<Item> {
  const cache = new Map<string, Item>();
  const subscribers = new Set<{ listener: () => void }>();
  let synced = false;
  let live = false;
  let error: ApiError | undefined;
  // These two are built when asked for, so that a change costs nothing if nobody looks.
  let items: Item[] | undefined;
  let snapshot: Snapshot<Item> | undefined;
  let batch: ReturnType<typeof setTimeout> | undefined;
  let leaveFeed: (() => void) | undefined;
  let started: { ready: Promise<void>; release(): void } | undefined;

  function getSnapshot(): Snapshot<Item> {
    items ??= Array.from(cache).sort(([a], [b]) => (a < b ? -1 : 1)).map(([, object]) => object);
    return (snapshot ??= { items, synced, live, error });
  }

  function publish(): void {
    clearTimeout(batch);
    batch = snapshot = undefined;
    for (const { listener } of Array.from(subscribers)) notify(listener);
  }

  function record({ type, object }: WatchEvent<Item>): void {
    const key = keyOf(object.metadata);
    const previous = cache.get(key);
    items = snapshot = undefined;
    if (type === "DELETED") {
      if (cache.delete(key)) notify(() => options.onDelete?.(object));
    } else {
      cache.set(key, object);
      notify(() => (previous ? options.onUpdate?.(object, previous) : options.onAdd?.(object)));
    }
  }

  function onEvent(event: WatchEvent<Item>): void {
    if (!synced) return; // the feed's whole state is on its way
    record(event);
    batch ??= setTimeout(publish, batchMs);
  }

  function onState({ objects, delayed, error: feedError }: Feed, failure?: ApiError): void {
    // Any handler may stop the informer.
    const run = leaveFeed;
    if (objects) for (const event of difference(cache, objects)) if (run === leaveFeed) record(event);
    if (failure) notify(() => options.onError?.(failure));
    if (run !== leaveFeed) return;
    error = feedError;
    synced = !!objects;
    live = synced && !error && !delayed;
    publish();
  }

  function subscribe(listener: () => void): () => void {
    const subscriber = { listener };
    subscribers.add(subscriber);
    if (!leaveFeed && !options.signal?.aborted) {
      if (synced || error) snapshot = error = undefined;
      synced = false;
      options.signal?.addEventListener("abort", halt);
      leaveFeed = follow(from, options, { onEvent, onState });
    }
    return () => {
      if (subscribers.delete(subscriber) && subscribers.size === 0) halt();
    };
  }

  function halt(): void {
    options.signal?.removeEventListener("abort", halt);
    leaveFeed?.();
    leaveFeed = undefined;
    live = false;
    stop();
    publish();
  }

  function start(): Promise<void> {
    if (options.signal?.aborted) return Promise.reject(options.signal.reason as Error);
    if (started) return started.ready;
    let resolve: () => void;
    let reject: (reason: unknown) => void;
    const ready = new Promise<void>((...settle) => ([resolve, reject] = settle));
    const check = () => {
      if (synced) return resolve();
      if (!error || isTransient(error)) return;
      reject(error);
      started = undefined;
      unsubscribe();
    };
    const unsubscribe = subscribe(check);
    const release = () => {
      ready.catch(() => undefined); // stopping is no failure to a caller who did not wait
      reject(options.signal?.reason ?? new DOMException("the informer was stopped", "AbortError"));
      unsubscribe();
    };
    started = { ready, release };
    check();
    return ready;
  }

  function stop(): void {
    const held = started;
    started = undefined;
    held?.release();
  }

  const get = (name: string, namespace = from.namespace) => cache.get(keyOf({ namespace, name }));
  return { start, stop, get, subscribe, getSnapshot };
}

/** Calls the user's code, whose faults must not stop the cache. */
function notify(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    console.error(error);
  }
}
