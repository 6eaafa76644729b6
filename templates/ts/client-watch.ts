// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError, isTransient, type Status } from "./client-error.js";
import { parse, receive, request, type Call, type Connection, type Transport } from "./client-http.js";
import type { List, ListOptions, Stored, StreamOptions, WatchEvent, WatchOptions } from "./client-types.js";
import { backOff } from "./client-wait.js";
import type { Manifest, Resource } from "./meta.js";

export type Item = Stored<Manifest>;

/** The objects of one resource, in one namespace or in all. */
export interface Collection {
  connection: Connection;
  resource: Resource;
  namespace?: string;
  /** Throws if the namespace cannot be part of a path. */
  path(): string;
}

type WireEvent = WatchEvent<Item> | { type: "BOOKMARK"; object: Item } | { type: "ERROR"; object: Status };

type Patience = Pick<Call, "idleTimeoutMs" | "onStall">;

const defaultIdleTimeoutMs = 90_000;
/** How long a watch over HTTP lasts at first, and behind a proxy that holds its answer back until it ends. */
const shortSeconds = 4;
/** How long it lasts until a change has shown that no proxy does so. */
const unprovenSeconds = 15;

export async function list(from: Collection, options: ListOptions = {}, patience?: Patience): Promise<List<Item>> {
  const { signal, labelSelector, fieldSelector, limit, resourceVersion, resourceVersionMatch } = options;
  // A continue token holds its own version, and the server refuses a second one.
  const position = options.continue ? { continue: options.continue } : { resourceVersion, resourceVersionMatch };
  const query = { labelSelector, fieldSelector, limit, ...position };
  const page = await request<List<Item>>(from.connection, { method: "GET", path: from.path(), query, signal, ...patience });
  if (!page.metadata) throw new ApiError({ code: 200, reason: "InvalidResponse", message: "the answer is not a list" });
  return { ...page, items: itemsOf(page, from.resource) };
}

/** The objects in a list. For built-in kinds, the server leaves out their `apiVersion` and `kind`. */
export function itemsOf(page: { items?: Item[] }, { apiVersion, kind }: Resource): Item[] {
  return (page.items ?? []).map((item) => ({ ...item, apiVersion, kind }));
}

export async function* pages(from: Collection, options: ListOptions = {}, patience?: Patience): AsyncGenerator<List<Item>, void> {
  let next = options.continue;
  do {
    const page = await list(from, { ...options, limit: options.limit ?? 500, continue: next }, patience);
    next = page.metadata.continue;
    yield page;
  } while (next);
}

export function keyOf({ namespace = "", name }: { namespace?: string | undefined; name: string }): string {
  return `${namespace} ${name}`;
}

function patienceOf({ idleTimeoutMs = defaultIdleTimeoutMs, onError }: StreamOptions) {
  return { idleTimeoutMs, onStall: onError };
}

/** Lists everything. Returns the objects by key, and the version from which to watch. */
export async function listAll(from: Collection, options: StreamOptions): Promise<{ objects: Map<string, Item>; resourceVersion: string }> {
  const { signal, labelSelector, fieldSelector } = options;
  const objects = new Map<string, Item>();
  let resourceVersion = "";
  for await (const page of pages(from, { signal, labelSelector, fieldSelector }, patienceOf(options))) {
    resourceVersion = page.metadata.resourceVersion;
    for (const object of page.items) objects.set(keyOf(object.metadata), object);
  }
  return { objects, resourceVersion };
}

/** The events that lead from `known` to `current`. */
export function difference(known: ReadonlyMap<string, Item>, current: ReadonlyMap<string, Item>): WatchEvent<Item>[] {
  // An object with an old name and a new uid was deleted and made again.
  const events: WatchEvent<Item>[] = [];
  known.forEach((object, key) => {
    if (current.get(key)?.metadata.uid !== object.metadata.uid) events.push({ type: "DELETED", object });
  });
  current.forEach((object, key) => {
    const before = known.get(key)?.metadata;
    if (!before || before.uid !== object.metadata.uid) events.push({ type: "ADDED", object });
    else if (before.resourceVersion !== object.metadata.resourceVersion) events.push({ type: "MODIFIED", object });
  });
  return events;
}

/**
 * Yields changes across any number of connections. An informer passes `onHealth`, which hears of each connection that
 * opens or ends well, and whether a proxy delays changes.
 */
export async function* watch(
  from: Collection,
  options: WatchOptions = {},
  onHealth?: (delayed: boolean) => void,
): AsyncGenerator<WatchEvent<Item>, void> {
  const { signal } = options;
  let version = options.resourceVersion === "0" ? undefined : options.resourceVersion;
  // With no version, the server opens with the existing objects, whose versions are in no order and so are no place
  // to resume from. They are kept until a later event gives one. If the stream breaks before that, a list does.
  const opening = new Map<string, Item>();
  let httpSeconds = shortSeconds;
  let delayed = false;
  // Proxies in Node send the headers with the first change, even if they delay none. A quiet watch then seems not to open.
  let headersMayWait = true;

  for (let first = true, failures = 0; !signal?.aborted; first = false, failures++) {
    let failure: ApiError | undefined;
    let openedAt = Infinity;
    try {
      if (!first && version) {
        await checkHistory(from, options, version);
      } else if (!first) {
        const { objects, resourceVersion } = await listAll(from, options);
        version = resourceVersion;
        yield* difference(opening, objects);
        opening.clear();
      }
      const askedAt = Date.now();
      const opener = headersMayWait && httpSeconds > shortSeconds ? { ...options, onError: () => undefined } : options;
      const chunks = await open(from, opener, version, httpSeconds);
      let firstChangeAt: number | undefined;
      openedAt = Date.now();
      onHealth?.(delayed);
      for await (const line of lines(chunks)) {
        if (signal?.aborted) return;
        const event = parse<WireEvent>(line);
        if (event.type === "ERROR") throw new ApiError(event.object);
        const metadata = event.object?.metadata;
        if (!metadata) throw new ApiError({ code: 200, reason: "InvalidResponse", message: "the answer is not a watch" });
        if (!version && event.type === "ADDED") {
          opening.set(keyOf(metadata), event.object);
        } else if (version !== metadata.resourceVersion) {
          version = metadata.resourceVersion;
          opening.clear();
          failures = 0;
        }
        if (event.type === "BOOKMARK") continue;
        firstChangeAt ??= Date.now();
        yield event;
      }
      const endedAt = Date.now();
      const lasted = endedAt - askedAt > (shortSeconds - 1) * 1000;
      if (lasted) failures = 0;
      headersMayWait &&= (firstChangeAt ?? endedAt) - openedAt < 100;
      // Behind a proxy that buffers, changes only start to arrive when the server ends the watch.
      delayed = firstChangeAt ? lasted && endedAt - firstChangeAt < 100 : delayed && headersMayWait;
      httpSeconds = delayed ? shortSeconds : firstChangeAt ? httpSeconds * 2 : Math.max(httpSeconds, unprovenSeconds);
      onHealth?.(delayed);
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof ApiError && isTransient(error))) throw error;
      // A server that was out of reach may return from a backup, and reuse versions. Only a new list is sure to mend that.
      if (onHealth && openedAt === Infinity && error.code !== 429) throw error;
      failure = error;
      options.onError?.(error);
    }
    // A quiet watch that held for a while was healthy too.
    if (Date.now() - openedAt >= 1000) failures = 0;
    await backOff(failures, signal, failure);
  }
}

/**
 * Throws if the server has gone back to before `version`, as after a restore: it would accept the watch and stay silent.
 * A list with NotOlderThan cannot tell, since it also fails when the server's cache of a quiet resource is merely behind.
 */
async function checkHistory(from: Collection, options: StreamOptions, version: string): Promise<void> {
  const { signal, fieldSelector } = options;
  const latest = await list(from, { signal, fieldSelector, limit: 1 }, patienceOf(options)).catch((error: ApiError) => {
    // The right to watch does not bring the right to list.
    if (signal?.aborted || isTransient(error)) throw error;
  });
  if (latest && parseInt(latest.metadata.resourceVersion) < parseInt(version)) {
    throw new ApiError({ code: 410, message: `the server has gone back to before version ${version}` });
  }
}

/** Opens one connection. Returns its text. */
async function open(from: Collection, options: StreamOptions, resourceVersion: string | undefined, httpSeconds: number) {
  const { signal, labelSelector, fieldSelector } = options;
  const { connection } = from;
  const { socket, watchOver } = connection.streams;
  const patience = patienceOf(options);
  // A quiet server sends no heartbeat, so it is asked to end the watch early: then only a dead stream stays silent.
  // That also comes before the 60 seconds after which nginx and many load balancers cut it.
  const seconds = Math.max(1, Math.floor((Math.min(patience.idleTimeoutMs, 70_000) / 1000) * (0.5 + Math.random() / 4)));
  const over = async (transport: Transport, timeoutSeconds: number) => {
    const query = { watch: true, allowWatchBookmarks: true, labelSelector, fieldSelector, resourceVersion, timeoutSeconds };
    // With a range, fetch asks for no compression, for which a proxy would collect the events first.
    const headers = { Range: "bytes=0-" };
    const chunks = receive({ ...connection, transport }, { method: "GET", path: from.path(), query, headers, signal, ...patience });
    await chunks.next();
    return chunks;
  };
  const overHttp = () => over(connection.transport, Math.min(seconds, httpSeconds));
  if (!socket) return overHttp();
  // A browser does not say why an upgrade failed. If the server refused, HTTP brings the reason.
  return watchOver ? over(socket, seconds) : over(socket, seconds).catch(overHttp);
}

async function* lines(chunks: AsyncIterable<string>): AsyncGenerator<string, void> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const parts = chunk.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts.filter((line) => line.trim());
  }
  if (unfinished.trim()) yield unfinished;
}
