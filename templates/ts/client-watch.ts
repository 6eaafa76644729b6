// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError, invalidResponse, isTransient, toApiError, type Status } from "./client-error.js";
import { parse, receive, request, type Call, type Connection, type Transport } from "./client-http.js";
import type { List, ListOptions, SelectOptions, Stored, WatchEvent, WatchOptions } from "./client-types.js";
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

type Patience = Pick<Call, "idleTimeoutMs" | "onError">;

/** What all the requests of one watch have in common. */
type Watched = SelectOptions & Patience & { idleTimeoutMs: number };

/** The call that gets one page of a list. */
export function listCall(from: Collection, options: ListOptions & Patience): Call {
  const { signal, labelSelector, fieldSelector, idleTimeoutMs, onError, limit, resourceVersion, resourceVersionMatch } = options;
  // A continue token holds its own version, and the server refuses a second one.
  const position = options.continue ? { continue: options.continue } : { resourceVersion, resourceVersionMatch };
  return { path: from.path(), query: { labelSelector, fieldSelector, limit, ...position }, signal, idleTimeoutMs, onError };
}

export async function list(from: Collection, options: ListOptions & Patience = {}): Promise<List<Item>> {
  const page = await request<List<Item>>(from.connection, listCall(from, options));
  if (!page.metadata) throw invalidResponse("a list");
  return { ...page, items: itemsOf(page, from.resource) };
}

/** The objects in a list. For built-in kinds, the server leaves out their `apiVersion` and `kind`. */
export function itemsOf(page: { items?: Item[] }, { apiVersion, kind }: Resource): Item[] {
  return (page.items ?? []).map((item) => ({ ...item, apiVersion, kind }));
}

/** Yields each page that `getPage` gets from `source`. */
export async function* pages<Source, Options extends ListOptions, Page extends Pick<List<Item>, "metadata">>(
  getPage: (source: Source, options: Options) => Promise<Page>,
  source: Source,
  options = {} as Options,
): AsyncGenerator<Page, void> {
  let next = options.continue;
  do {
    const page = await getPage(source, { ...options, limit: options.limit ?? 500, continue: next });
    next = page.metadata.continue;
    yield page;
  } while (next);
}

export function keyOf({ namespace = "", name }: { namespace?: string | undefined; name: string }): string {
  return `${namespace} ${name}`;
}

/** The events that lead from `known` to `current`. */
export function* difference(known: ReadonlyMap<string, Item>, current: ReadonlyMap<string, Item>): Generator<WatchEvent<Item>, void> {
  // An object with an old name and a new uid was deleted and made again.
  for (const [key, object] of known) {
    if (current.get(key)?.metadata.uid !== object.metadata.uid) yield { type: "DELETED", object };
  }
  for (const [key, object] of current) {
    const before = known.get(key)?.metadata;
    if (!before || before.uid !== object.metadata.uid) yield { type: "ADDED", object };
    else if (before.resourceVersion !== object.metadata.resourceVersion) yield { type: "MODIFIED", object };
  }
}

/**
 * Yields changes across any number of connections. A feed passes `onList`: the watch then starts with a list, and lists again
 * where it would otherwise throw. `onHealth` hears of each connection that opens or ends well, and whether a proxy delays changes.
 */
export async function* watch(
  from: Collection,
  options: WatchOptions = {},
  onList?: (objects: Map<string, Item>) => void,
  onHealth?: (delayed: boolean) => void,
): AsyncGenerator<WatchEvent<Item>, void> {
  /** How long a watch over HTTP lasts at first, and behind a proxy that holds its answer back until it ends. */
  const shortSeconds = 4;
  /** How long it lasts until a change has shown that no proxy does so. */
  const unprovenSeconds = 15;
  const { signal, labelSelector, fieldSelector, idleTimeoutMs = 90_000, onError } = options;
  const watched: Watched = { signal, labelSelector, fieldSelector, idleTimeoutMs, onError };
  let version = options.resourceVersion === "0" ? undefined : options.resourceVersion;
  // With no version, the server opens with the existing objects, whose versions are in no order and so are no place
  // to resume from. They are kept until a later event gives one. If the stream breaks before that, a list does.
  const opening = new Map<string, Item>();
  let httpSeconds = shortSeconds;
  let delayed = false;
  // Proxies in Node send the headers with the first change, even if they delay none. A quiet watch then seems not to open.
  let headersMayWait = true;
  // How often in a row the version was lost. After a restore, a server that kept running replays lost objects from memory.
  let losses = 0;

  for (let first = !onList, failures = 0; !signal?.aborted; first = false, failures++) {
    let failure: ApiError | undefined;
    let openedAt = Infinity;
    try {
      if (!first && version) {
        await checkHistory(from, watched, version);
      } else if (!first) {
        const objects = new Map<string, Item>();
        for await (const { items, metadata } of pages(list, from, watched)) {
          for (const object of items) objects.set(keyOf(object.metadata), object);
          if (!metadata.continue) version = metadata.resourceVersion;
        }
        if (onList) onList(objects);
        else yield* difference(opening, objects);
      }
      const askedAt = Date.now();
      const mayOpenLate = headersMayWait && httpSeconds > shortSeconds;
      const chunks = await open(from, { ...watched, onError: mayOpenLate ? (): void => undefined : onError }, version, httpSeconds);
      let firstChangeAt: number | undefined;
      openedAt = Date.now();
      if (losses < 2) onHealth?.(delayed);
      for await (const line of lines(chunks)) {
        if (signal?.aborted) return;
        if (!line.trim()) continue;
        const event = parse<WireEvent>(line);
        if (event.type === "ERROR") throw new ApiError(event.object);
        const metadata = event.object?.metadata;
        if (!metadata) throw invalidResponse("a watch");
        if (losses) await checkHistory(from, watched, metadata.resourceVersion);
        losses = 0;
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
      failure = toApiError(error);
      const canResume = failure === error && isTransient(failure);
      if (!canResume && !onList) throw error;
      // A server that was out of reach may return from a backup, and reuse versions. Only a new list is sure to mend that.
      if (!canResume || (onList && openedAt === Infinity && failure.code !== 429)) version = undefined;
      losses = failure.code === 410 ? losses + 1 : 0;
      // One expired version is routine: the next list mends it.
      if (losses !== 1) onError?.(failure);
    }
    // A quiet watch that held for a while was healthy too, unless it calls for another list.
    if (version && Date.now() - openedAt >= 1000) failures = 0;
    await backOff(failures, signal, failure);
  }
}

/**
 * Throws if the server has gone back to before `version`, as after a restore: it would accept the watch and stay silent.
 * A list with NotOlderThan cannot tell, since it also fails when the server's cache of a quiet resource is merely behind.
 */
async function checkHistory(from: Collection, watched: Watched, version: string): Promise<void> {
  const latest = await list(from, { ...watched, labelSelector: undefined, limit: 1 }).catch((error: ApiError) => {
    // The right to watch does not bring the right to list.
    if (watched.signal?.aborted || isTransient(error)) throw error;
  });
  if (latest && parseInt(latest.metadata.resourceVersion) < parseInt(version)) {
    throw new ApiError({ code: 410, message: `the server lost version ${version}` });
  }
}

/** Opens one connection. Returns its text. */
async function open(from: Collection, watched: Watched, resourceVersion: string | undefined, httpSeconds: number) {
  const { connection } = from;
  const { socket } = connection;
  const call = listCall(from, { ...watched, resourceVersion });
  // A quiet server sends no heartbeat, so it is asked to end the watch early: then only a dead stream stays silent.
  // That also comes before the 60 seconds after which nginx and many load balancers cut it.
  const seconds = Math.max(1, Math.floor((Math.min(watched.idleTimeoutMs, 70_000) / 1000) * (0.5 + Math.random() / 4)));
  const over = async (transport: Transport, timeoutSeconds: number) => {
    const chunks = receive(
      { ...connection, transport },
      {
        ...call,
        query: { ...call.query, watch: true, allowWatchBookmarks: true, timeoutSeconds },
        // With a range, fetch asks for no compression, for which a proxy would collect the events first.
        headers: { Range: "bytes=0-" },
      },
    );
    await chunks.next();
    return chunks;
  };
  const overHttp = () => over(connection.transport, Math.min(seconds, httpSeconds));
  if (!socket) return overHttp();
  // A browser does not say why an upgrade failed. If the server refused, HTTP brings the reason.
  return connection.watchOver ? over(socket, seconds) : over(socket, seconds).catch(overHttp);
}

/** Splits text that arrives in pieces at each line feed. */
export async function* lines(chunks: AsyncIterable<string>): AsyncGenerator<string, void> {
  let unfinished = "";
  for await (const chunk of chunks) {
    const parts = chunk.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
  if (unfinished) yield unfinished;
}
