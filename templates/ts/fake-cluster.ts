import type { Status, Stored, Transport } from "./client.js";
import { decode } from "./fake-decode.js";
import { copy } from "./fake-json.js";
import { find } from "./fake-read.js";
import { readRequest, route, type Call, type FakeRequest } from "./fake-request.js";
import { shapeOf, type Kind, type Schemas } from "./fake-schema.js";
import { respond, serve } from "./fake-server.js";
import { Refusal } from "./fake-status.js";
import { inVersion, keyOf, Store } from "./fake-store.js";
import { seed } from "./fake-write.js";
import type { Manifest, Resource } from "./meta.js";

export type { FakeRequest };

export interface ClusterOptions<Known> {
  /** What the cluster starts with, stored as by `put`. */
  objects?: readonly Known[] | undefined;
}

/** Chooses requests by a function, or by the values that they must have. `{}` chooses all. */
export type RequestFilter = Partial<Omit<FakeRequest, "body">> | ((request: FakeRequest) => boolean);

/** The Status to answer with, or an Error to fail with as the network would. */
export type Failure = (Partial<Status> & { code: number }) | Error;

export interface Hold {
  /** Resolves when the first request is waiting. */
  readonly reached: Promise<FakeRequest>;
  /** Lets the waiting requests go on, and holds no more. */
  release(): void;
}

export interface Cluster<Known> {
  /** Goes to `createClient`. */
  readonly transport: Transport;
  /** Every request so far. */
  readonly requests: readonly FakeRequest[];
  /** Creates or overwrites objects, status included, and tells the watches. The namespace is `default` unless set. */
  put(...objects: Known[]): void;
  /** A copy of an object. The namespace is `default` unless given. */
  get<T extends Manifest>(resource: Resource<T>, name: string, namespace?: string): Stored<T> | undefined;
  /** Copies of the objects in one namespace, or in all. */
  list<T extends Manifest>(resource: Resource<T>, namespace?: string): Stored<T>[];
  /** Fails the next matching request, or the next `times`, which may be Infinity. Returns a function that ends it. */
  fail(filter: RequestFilter, failure: Failure, options?: { times?: number }): () => void;
  /** Makes matching requests wait before they take effect. */
  hold(filter: RequestFilter): Hold;
  /** Ends every open watch, as a restart of the server does. */
  disconnect(): void;
  /** Forgets the history, so that resuming a watch or a paged list fails with 410. */
  compact(): void;
}

function matches(filter: RequestFilter, request: FakeRequest): boolean {
  if (typeof filter === "function") return filter(request);
  return Object.entries(filter).every(([key, value]) => request[key as keyof FakeRequest] === value);
}

function refuse(status: Partial<Status> & { code: number }): Response {
  const message = `the fake cluster was told to fail with ${status.code}`;
  const response = respond(status.code, JSON.stringify({ apiVersion: "v1", kind: "Status", status: "Failure", message, ...status }));
  const seconds = status.details?.retryAfterSeconds;
  if (seconds !== undefined) response.headers.set("Retry-After", String(seconds));
  return response;
}

export function createCluster<Known extends Manifest>(kinds: Kind[], schemas: Schemas, options: ClusterOptions<Known>): Cluster<Known> {
  const store = new Store();
  const requests: FakeRequest[] = [];
  const watches = new Set<() => void>();
  const failures = new Set<{ filter: RequestFilter; failure: Failure; times: number }>();
  const holds = new Set<{ filter: RequestFilter; reach(request: FakeRequest): void; released: Promise<void> }>();

  const transport: Transport = async (path, init) => {
    const request = readRequest(kinds, path, init);
    requests.push(request);
    for (const hold of holds) {
      if (!matches(hold.filter, request)) continue;
      hold.reach(request);
      await hold.released;
    }
    init.signal.throwIfAborted();
    const planned = [...failures].find(({ filter, times }) => times > 0 && matches(filter, request));
    if (planned) {
      planned.times--;
      if (planned.failure instanceof Error) throw planned.failure;
      return refuse(planned.failure);
    }
    try {
      return serve(request.verb, route(store, kinds, schemas, request), init, watches);
    } catch (error) {
      if (error instanceof Refusal) return refuse(error.status);
      throw error;
    }
  };

  function put(object: Known): void {
    const kind = kinds.find(({ resource }) => resource.apiVersion === object.apiVersion && resource.kind === object.kind);
    if (!kind) throw new TypeError(`the fake cluster was not generated with the kind ${object.kind} of ${object.apiVersion}`);
    const { name = "", namespace = "default" } = object.metadata;
    const call: Call = {
      store,
      kind,
      shape: shapeOf(schemas, { ref: kind.schema }),
      namespace: kind.resource.scope === "Namespaced" ? namespace : undefined,
      name,
      subresource: undefined,
      query: new URLSearchParams({ fieldManager: "seed", fieldValidation: "Strict" }),
      body: copy(object),
      warnings: [],
    };
    seed(call, decode(call, call.body), find(call));
  }

  options.objects?.forEach(put);
  return {
    transport,
    requests,
    put: (...objects) => objects.forEach(put),
    get<T extends Manifest>(resource: Resource<T>, name: string, namespace = "default") {
      const item = store.get(resource, keyOf(resource.scope === "Cluster" ? { name } : { name, namespace }));
      return copy<unknown>(item && inVersion(resource, item)) as Stored<T> | undefined;
    },
    list<T extends Manifest>(resource: Resource<T>, namespace?: string) {
      const items = store.list(resource).filter(({ metadata }) => !namespace || metadata.namespace === namespace);
      return copy<unknown>(items.map((item) => inVersion(resource, item))) as Stored<T>[];
    },
    fail(filter, failure, { times = 1 } = {}) {
      const planned = { filter, failure, times };
      failures.add(planned);
      return () => void failures.delete(planned);
    },
    hold(filter) {
      const reached = deferred<FakeRequest>();
      const released = deferred<undefined>();
      const hold = { filter, reach: reached.resolve, released: released.promise };
      holds.add(hold);
      return {
        reached: reached.promise,
        release() {
          holds.delete(hold);
          released.resolve(undefined);
        },
      };
    },
    disconnect: () => watches.forEach((end) => end()),
    compact: () => store.compact(),
  };
}

function deferred<T>(): { promise: Promise<T>; resolve: (value: T) => void } {
  let resolve: (value: T) => void = () => undefined;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
