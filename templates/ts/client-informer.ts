// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { isTransient, notify, type ApiError } from "./client-error.js";
import { feedOf } from "./client-feed.js";
import type { Informer, InformerOptions, Snapshot, WatchEvent } from "./client-types.js";
import { difference, keyOf, type Collection, type Item } from "./client-watch.js";

export function createInformer(from: Collection, options: InformerOptions<Item> = {}): Informer<Item> {
  /** Subscribers hear of the changes within this time at once, so that a burst leaves a page time to breathe. */
  const batchMs = 50;
  const cache = new Map<string, Item>();
  const subscribers = new Set<() => void>();
  let synced = false;
  let live = false;
  let error: ApiError | undefined;
  // These two are built when asked for, so that a change costs nothing if nobody looks.
  let items: Item[] | undefined;
  let snapshot: Snapshot<Item> | undefined;
  let batch: ReturnType<typeof setTimeout> | undefined;
  let leaveFeed: (() => void) | undefined;
  // What `start` returns, and how to undo it.
  let ready: Promise<void> | undefined;
  let release: ((reason: Error) => void) | undefined;

  function getSnapshot(): Snapshot<Item> {
    items ??= Array.from(cache.keys()).sort().map((key) => cache.get(key) as Item);
    return (snapshot ??= { items, synced, live, error });
  }

  function publish(): void {
    clearTimeout(batch);
    batch = snapshot = undefined;
    for (const subscriber of Array.from(subscribers)) subscriber();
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

  function onState(objects: Map<string, Item> | undefined, feedError: ApiError | undefined, delayed: boolean, failure?: ApiError): void {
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
    const subscriber = () => notify(listener);
    subscribers.add(subscriber);
    if (!leaveFeed && !options.signal?.aborted) {
      if (synced || error) snapshot = error = undefined;
      synced = false;
      options.signal?.addEventListener("abort", halt);
      leaveFeed = feedOf(from, options)(onState, onEvent);
    }
    return () => {
      if (subscribers.delete(subscriber) && !subscribers.size) halt();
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
    if (ready) return ready;
    let resolve: () => void;
    const check = () => {
      if (synced) resolve();
      else if (error && !isTransient(error)) release?.(error);
    };
    const started = new Promise<void>((onSynced, reject) => {
      const unsubscribe = subscribe(check);
      resolve = onSynced;
      release = (reason) => {
        ready = release = undefined;
        reject(reason);
        unsubscribe();
      };
    });
    ready = started;
    check();
    return started;
  }

  function stop(): void {
    ready?.catch((): void => undefined); // stopping is no failure to a caller who did not wait
    release?.((options.signal?.reason ?? AbortSignal.abort().reason) as Error);
  }

  const get = (name: string, namespace = from.namespace) => cache.get(keyOf({ namespace, name }));
  return { start, stop, get, subscribe, getSnapshot };
}
