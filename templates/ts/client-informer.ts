// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError, isTransient, networkError } from "./client-error.js";
import type { Informer, InformerOptions, Snapshot, WatchEvent } from "./client-types.js";
import { backOff } from "./client-wait.js";
import { catchUp, keyOf, watch, type Collection, type Item } from "./client-watch.js";

export function createInformer(from: Collection, options: InformerOptions<Item> = {}): Informer<Item> {
  const cache = new Map<string, Item>();
  const subscribers = new Set<{ listener: () => void }>();
  let synced = false;
  let error: ApiError | undefined;
  // These two are built when asked for, so that a change costs nothing if nobody looks.
  let items: Item[] | undefined;
  let snapshot: Snapshot<Item> | undefined;
  let running: AbortController | undefined;
  let started: { ready: Promise<void>; release(): void } | undefined;

  function getSnapshot(): Snapshot<Item> {
    items ??= Array.from(cache).sort(([a], [b]) => (a < b ? -1 : 1)).map(([, object]) => object);
    return (snapshot ??= { items, synced, live: synced && !error, error });
  }

  function publish(failure?: ApiError): void {
    error = failure;
    snapshot = undefined;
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

  function report(failure: ApiError): void {
    notify(() => options.onError?.(failure));
    publish(failure);
  }

  async function run(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      let failure: ApiError | undefined;
      let listedAt = Infinity;
      try {
        const { events, resourceVersion } = await catchUp(from, cache, { ...options, signal });
        for (const event of events) if (!signal.aborted) record(event);
        if (signal.aborted) return;
        listedAt = Date.now();
        synced = true;
        publish();
        const onOpen = () => error && publish();
        for await (const event of watch(from, { ...options, signal, resourceVersion, onError: report }, onOpen)) {
          failures = 0;
          record(event);
          publish();
        }
      } catch (thrown) {
        if (signal.aborted) return;
        failure = thrown instanceof ApiError ? thrown : networkError(thrown);
        // An expired version is routine: the next list mends it.
        if (failure.code !== 410) report(failure);
      }
      if (Date.now() - listedAt >= 60_000) failures = 0;
      await backOff(failures, signal, failure);
    }
  }

  function subscribe(listener: () => void): () => void {
    const subscriber = { listener };
    subscribers.add(subscriber);
    if (!running && !options.signal?.aborted) {
      if (synced || error) snapshot = error = undefined;
      synced = false;
      running = new AbortController();
      options.signal?.addEventListener("abort", halt);
      void run(running.signal);
    }
    return () => {
      if (subscribers.delete(subscriber) && subscribers.size === 0) halt();
    };
  }

  function halt(): void {
    options.signal?.removeEventListener("abort", halt);
    running?.abort();
    running = undefined;
    stop();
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
