// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import type { WithDefaults } from "./client-defaults.js";
import type { Status } from "./client-error.js";
import type { Informer, InformerOptions, WatchEvent, WatchOptions } from "./client-watch-types.js";
import type { Manifest, ObjectMeta, Resource, Scope, Subresource, Verb } from "./meta.js";

export type * from "./client-watch-types.js";

/** A manifest as the server returns it. */
export type Stored<T> = WithDefaults<T> & {
  metadata: { name: string; uid: string; resourceVersion: string; creationTimestamp: string };
};

/** A manifest to write. The client fills in `apiVersion` and `kind`. */
export type Draft<T> = T extends { apiVersion: infer Version; kind: infer Kind }
  ? Without<T, "apiVersion" | "kind"> & { apiVersion?: Version; kind?: Kind }
  : never;

/** A JSON merge patch: what is left out stays, `null` deletes an optional field, and a list is replaced whole. */
export type MergePatch<T> = T extends Scalar | readonly unknown[]
  ? T
  : T extends object
    ? { [K in keyof T]?: MergePatch<T[K]> | (Record<never, never> extends Pick<T, K> ? null : never) }
    : T;

/** A merge patch of nothing but metadata. It fits every kind, even one that is a type parameter. */
export interface MetadataPatch {
  metadata: MergePatch<Without<ObjectMeta, "namespace">>;
  spec?: never;
  status?: never;
}

/** The fields that one manager owns. Any may be left out, even a required one, since another manager may own it. */
export type ApplyConfiguration<T> = T extends Scalar
  ? T
  : T extends readonly (infer Item)[]
    ? ApplyConfiguration<Item>[]
    : T extends object
      ? { [K in keyof T]?: ApplyConfiguration<T[K]> }
      : T;

/** One step of a JSON patch. In a path, `~1` stands for `/` and `~0` for `~`. */
export type JsonPatchOperation =
  | { op: "add" | "replace" | "test"; path: string; value: unknown }
  | { op: "remove"; path: string }
  | { op: "move" | "copy"; from: string; path: string };

export interface List<T> {
  apiVersion: string;
  kind: string;
  metadata: { resourceVersion: string; continue?: string; remainingItemCount?: number };
  items: T[];
}

/** The scale subresource. The server leaves `spec.replicas` out when it is 0. */
export interface Scale {
  apiVersion: "autoscaling/v1";
  kind: "Scale";
  metadata: ObjectMeta;
  spec: { replicas?: number };
  status?: { replicas: number; selector?: string };
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

export interface SelectOptions extends CallOptions {
  /** As for `kubectl -l`, such as `tier=web,env in (test,live)`. */
  labelSelector?: string | undefined;
  /** Such as `metadata.name=a`. */
  fieldSelector?: string | undefined;
}

export interface ListOptions extends SelectOptions {
  /** The most objects in one answer. */
  limit?: number | undefined;
  /** The `metadata.continue` of the page before. */
  continue?: string | undefined;
  resourceVersion?: string | undefined;
  resourceVersionMatch?: "Exact" | "NotOlderThan" | undefined;
}

export interface WriteOptions extends CallOptions {
  /** Has the server check and answer, but store nothing. A new object then has no `resourceVersion`. */
  dryRun?: boolean | undefined;
  /** The name under which the server records who set each field. */
  fieldManager?: string | undefined;
  /** What the server does about an unknown field: `Warn`, its default, and `Ignore` drop it, and `Strict` refuses the write. */
  fieldValidation?: "Ignore" | "Warn" | "Strict" | undefined;
}

export interface ApplyOptions extends WriteOptions {
  fieldManager: string;
  /** Takes fields over from other managers, instead of failing with a conflict. */
  force?: boolean | undefined;
}

export interface ModifyOptions extends WriteOptions {
  /**
   * How often to start again after a conflict.
   * @default 8
   */
  retries?: number | undefined;
}

export interface DeleteOptions extends CallOptions {
  /** Has the server check and answer, but delete nothing. */
  dryRun?: boolean | undefined;
  gracePeriodSeconds?: number | undefined;
  propagationPolicy?: "Background" | "Foreground" | "Orphan" | undefined;
  /** Fails with a conflict unless the object still has these values. */
  preconditions?: { uid?: string; resourceVersion?: string } | undefined;
}

/** The calls on many objects. */
export interface CollectionOperations<Read> {
  /** Gets every match in one answer, or one page if `limit` is set. */
  list(options?: ListOptions): Promise<List<Read>>;
  /** Gets every match a page at a time. `limit` is the size of a page, 500 unless set. */
  pages(options?: ListOptions): AsyncGenerator<List<Read>, void>;
  /** Yields the objects of `pages` one by one. */
  iterate(options?: ListOptions): AsyncGenerator<Read, void>;
  /**
   * Yields changes, and reconnects as needed, until the signal aborts or the loop is left.
   * It throws if the server refuses, as with code 410 once the version to resume from is too old.
   */
  watch(options?: WatchOptions): AsyncGenerator<WatchEvent<Read>, void>;
  /** Makes a cache that lists and then watches, and recovers from any failure. */
  informer(options?: InformerOptions<Read>): Informer<Read>;
}

// `Draft` and `MergePatch` take no value while the kind is a type parameter, so the calls also name types that do.

/** The calls on one object, or on one of its subresources. `Part` is what a change through them can reach, and `Whole` is the manifest. */
export interface ObjectOperations<Read, Write, Part = Write, Whole = Write> {
  get(name: string, options?: CallOptions): Promise<Read>;
  /** Overwrites the object. It fails with a conflict if `metadata.resourceVersion` is set and no longer the latest. */
  replace(object: Draft<Write> | Read | Whole, options?: WriteOptions): Promise<Read>;
  /** Sends a JSON merge patch. */
  patch(name: string, patch: MergePatch<Part> | MetadataPatch, options?: WriteOptions): Promise<Read>;
  jsonPatch(name: string, operations: readonly JsonPatchOperation[], options?: WriteOptions): Promise<Read>;
  /** Server-side apply: creates the object if need be, and sets the fields that `fieldManager` owns. */
  apply(object: ApplyConfiguration<Part> & { metadata: object }, options: ApplyOptions): Promise<Read>;
  /**
   * Reads the object, lets `change` edit it or return another, and writes that back.
   * After a conflict it starts again, so `change` may run several times.
   */
  modify(
    name: string,
    change: (object: Read) => Awaitable<Draft<Write> | Read> | Awaitable<void>,
    options?: ModifyOptions,
  ): Promise<Read>;
}

/** Every call that a resource can have. */
export interface Operations<Read, Write, Part = Write, Whole = Write>
  extends CollectionOperations<Read>,
    ObjectOperations<Read, Write, Part, Whole> {
  create(object: Draft<Write> | Write, options?: WriteOptions): Promise<Read>;
  /** Returns a Status or the object's last state, as the server chooses. Finalizers can keep the object for a while. */
  delete(name: string, options?: DeleteOptions): Promise<Read | Status>;
  /** Deletes every match, or everything if no selector is set, and returns those objects. */
  deleteCollection(options?: DeleteOptions & SelectOptions): Promise<Read[]>;
  readonly status: ObjectOperations<Read, Write, Without<Write, "spec">, Whole>;
  /** It has no `apply`, which the server fails for custom resources. */
  readonly scale: Omit<ObjectOperations<Stored<Scale>, Scale, Without<Scale, "status">>, "apply">;
}

/** The calls on a namespaced resource in one namespace. */
export type NamespaceClient<T, Sub extends Subresource = never, V extends Verb = Verb> = Offered<InNamespace<T>, T, T, Sub, V>;

/** The calls on a resource. A namespaced one can be read across all namespaces, and needs `namespace` for the rest. */
export type ResourceClient<T, S extends Scope, Sub extends Subresource = never, V extends Verb = Verb> = S extends "Cluster"
  ? Offered<Stored<T>, WithoutNamespace<T>, T, Sub, V>
  : Pick<CollectionOperations<InNamespace<T>>, CallsByVerb[V & ("list" | "watch")]> & {
      namespace(name: string): NamespaceClient<T, Sub, V>;
    };

/** The calls on the resource that `R` describes, as in `ClientFor<typeof Vm>`. */
export type ClientFor<R> =
  R extends Resource<infer T extends Manifest, infer S, infer Sub, infer V> ? ResourceClient<T, S, Sub, V> : never;

/** The calls that all the resources in the union `R` have, on the objects of any of them. */
export type ClientForAny<R extends Resource> = ResourceClient<
  NonNullable<R["manifest"]>,
  R["scope"],
  Exclude<Subresource, Lacking<R, "subresources", Subresource>>,
  Exclude<Verb, Lacking<R, "verbs", Verb>>
>;

type Lacking<R extends Resource, Key extends "subresources" | "verbs", All> = R extends unknown
  ? Exclude<All, NonNullable<R[Key]>[number]>
  : never;

/** The call on a resource that can only be created, such as an access review. The server answers, and stores nothing. */
export interface ReviewOperations<Answer, Write> {
  create(object: Draft<OptionalMetadata<Write>> | Write, options?: WriteOptions): Promise<Answer>;
}

interface CallsByVerb {
  create: "create";
  delete: "delete";
  deletecollection: "deleteCollection";
  get: "get";
  list: "list" | "pages" | "iterate";
  patch: "patch" | "jsonPatch" | "apply";
  update: "replace" | "modify";
  watch: "watch" | "informer";
}

// Where status is a subresource, the server ignores it in a change to the object itself.
type Offered<Read, Write, Whole, Sub extends Subresource, V extends Verb> = [V, "create"] extends ["create", V]
  ? ReviewOperations<WithDefaults<Whole>, Write>
  : Pick<Operations<Read, Write, "status" extends Sub ? Without<Write, "status"> : Write, Whole>, CallsByVerb[V] | Sub>;

type InNamespace<T> = Stored<T> & { metadata: { namespace: string } };
type WithoutNamespace<T> = { [K in keyof T]: K extends "metadata" ? Without<T[K], "namespace"> : T[K] };
type OptionalMetadata<T> = T extends { metadata: infer Metadata } ? Without<T, "metadata"> & { metadata?: Metadata } : never;
// Unlike Omit, this keeps the members of a union apart, and the named keys beside an index signature.
type Without<T, Key> = { [K in keyof T as Exclude<K, Key>]: T[K] };
type Scalar = string | number | boolean | null | undefined;
type Awaitable<T> = T | Promise<T>;
