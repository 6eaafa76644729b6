import { askedVersion } from "./fake-read.js";
import type { Call } from "./fake-request.js";
import { selection } from "./fake-select.js";
import { notFaked, Refusal } from "./fake-status.js";
import { atVersion, collectionOf, inVersion, type Change, type Item } from "./fake-store.js";

/** Streams a watch's events, each object through `present`. While it lasts, `open` holds a function that ends it. */
export function watch(call: Call, present: (item: Item) => Item, signal: AbortSignal, open: Set<() => void>): ReadableStream<Uint8Array> {
  const { store, query } = call;
  const { resource } = call.kind;
  if (query.has("sendInitialEvents")) throw notFaked("sendInitialEvents");
  const isSelected = selection(call);
  const since = askedVersion(call);
  const seconds = Number(query.get("timeoutSeconds"));
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function write(type: string, object: object): void {
    controller.enqueue(new TextEncoder().encode(`${JSON.stringify({ type, object })}\n`));
  }

  function send(type: string, item: Item): void {
    write(type, present(inVersion(resource, item)));
  }

  /** An object that starts or stops to match is added or deleted, as far as this watch can tell. */
  function sendChange({ version, collection, before, after }: Change): void {
    if (collection !== collectionOf(resource) || version <= since) return;
    const matched = before && isSelected(before);
    if (after && isSelected(after)) send(matched ? "MODIFIED" : "ADDED", after);
    else if (before && matched) send("DELETED", atVersion(before, version));
  }

  /** Once the stream is open, a refusal can only be its last event. */
  function reporting(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      write("ERROR", error.status);
      end();
    }
  }

  function listener(change: Change): void {
    reporting(() => sendChange(change));
  }

  function release(): void {
    clearTimeout(timer);
    store.listeners.delete(listener);
    open.delete(end);
    signal.removeEventListener("abort", end);
  }

  function end(): void {
    release();
    controller.close();
  }

  function timeOut(): void {
    if (query.get("allowWatchBookmarks") === "true" && store.version >= since) {
      send("BOOKMARK", atVersion({ apiVersion: resource.apiVersion, kind: resource.kind, metadata: {} }, store.version));
    }
    end();
  }

  return new ReadableStream<Uint8Array>({
    start(started) {
      controller = started;
      store.listeners.add(listener);
      open.add(end);
      signal.addEventListener("abort", end);
      if (seconds > 0) timer = setTimeout(timeOut, seconds * 1000);
      reporting(() => {
        if (since > 0) store.changesSince(since).forEach(sendChange);
        else for (const item of store.list(resource).filter(isSelected)) send("ADDED", item);
      });
    },
    cancel: release,
  });
}
