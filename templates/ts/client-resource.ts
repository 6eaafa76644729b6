// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError } from "./client-error.js";
import { handle } from "./client-handle.js";
import { request, write, type Connection } from "./client-http.js";
import { createInformer } from "./client-informer.js";
import type { CollectionOperations, DeleteOptions, Draft, ObjectOperations, Operations, SelectOptions, WriteOptions } from "./client-types.js";
import { backOff } from "./client-wait.js";
import { itemsOf, list, pages, watch, type Collection, type Item } from "./client-watch.js";
import type { Manifest, Resource, Subresource } from "./meta.js";

/** Builds the calls that `ResourceClient` describes. */
export function resourceClient(connection: Connection, resource: Resource): object {
  const { group, version, plural } = resource;
  const root = group ? `/apis/${group}/${version}` : `/api/${version}`;
  const everywhere: Collection = { connection, resource, path: () => `${root}/${plural}` };
  if (resource.scope === "Cluster") return operations(everywhere);
  return {
    ...collectionOperations(everywhere),
    namespace: (namespace: string) =>
      operations({ connection, resource, namespace, path: () => `${root}/namespaces/${segment("namespace", namespace)}/${plural}` }),
  };
}

/**
 * Encodes a name for a path. Encoding cannot make every name safe: `..` is resolved either way, and the server
 * decodes `%2F` before it routes. No object can have such a name, so these are refused.
 */
export function segment(what: string, name: string | undefined): string {
  if (name && !/^\.\.?$|[/%]/.test(name)) return encodeURIComponent(name);
  const message = name ? `${JSON.stringify(name)} is not a valid ${what}` : `the ${what} is missing`;
  throw new ApiError({ code: 400, message });
}

export function objectPath(from: Collection, name: string | undefined): string {
  return `${from.path()}/${segment("name", name)}`;
}

function collectionOperations(from: Collection): CollectionOperations<Item> & { [handle]: Collection } {
  return {
    [handle]: from,
    list: (options) => list(from, options),
    pages: (options) => pages(list, from, options),
    async *iterate(options) {
      for await (const page of pages(list, from, options)) yield* page.items;
    },
    watch: (options) => watch(from, options),
    informer: (options) => createInformer(from, options),
  };
}

function operations(from: Collection): Omit<Operations<Item, Manifest>, Subresource> {
  const { connection, resource } = from;
  const { apiVersion, kind } = resource;
  return {
    ...collectionOperations(from),
    ...objectOperations(from),
    ...Object.fromEntries(resource.subresources.map((name) => [name, objectOperations(from, name)])),
    create: async (object, options) => write(connection, { method: "POST", path: from.path(), body: { apiVersion, kind, ...object } }, options),
    delete: async (name, options) => remove(connection, objectPath(from, name), options),
    deleteCollection: async (options) => itemsOf(await remove(connection, from.path(), options), resource),
  };
}

function objectOperations(from: Collection, subresource?: Subresource): ObjectOperations<Item, Manifest> {
  const { connection, resource } = from;
  const { apiVersion, kind } = subresource === "scale" ? { apiVersion: "autoscaling/v1", kind: "Scale" } : resource;
  const pathOf = (name: string | undefined) => objectPath(from, name) + (subresource ? `/${subresource}` : "");
  const patch = async (format: string, name: string | undefined, body: object, options?: WriteOptions, force?: boolean) =>
    write<Item>(connection, { method: "PATCH", path: pathOf(name), query: { force }, headers: { "Content-Type": `application/${format}` }, body }, options);
  const put = async (object: Draft<Manifest>, options?: WriteOptions) =>
    write<Item>(connection, { method: "PUT", path: pathOf(object.metadata.name), body: { apiVersion, kind, ...object } }, options);

  const calls: ObjectOperations<Item, Manifest> = {
    get: async (name, options) => request(connection, { path: pathOf(name), signal: options?.signal }),
    replace: (object, options) =>
      put(object, options).catch((error: unknown) => {
        // Most built-in kinds are overwritten without a version. The others, and custom resources, need the latest.
        const needsVersion = error instanceof ApiError && error.code === 422 && error.message.includes("metadata.resourceVersion");
        if (!needsVersion || object.metadata.resourceVersion) throw error;
        return calls.modify(object.metadata.name ?? "", () => object, options);
      }),
    patch: (name, body, options) => patch("merge-patch+json", name, body, options),
    jsonPatch: (name, body, options) => patch("json-patch+json", name, body, options),
    apply: (object, options) =>
      patch("apply-patch+yaml", object.metadata.name, { apiVersion, kind, ...object }, options, options.force),
    async modify(name, change, options = {}) {
      for (let conflicts = 0; ; conflicts++) {
        const current = await calls.get(name, options);
        const { resourceVersion } = current.metadata;
        const returned: unknown = await change(current);
        const changed = (returned ?? current) as Draft<Manifest>;
        try {
          // Whatever `change` returned, the write must fail if the object has moved on since it was read.
          return await put({ ...changed, metadata: { ...changed.metadata, name, resourceVersion } }, options);
        } catch (error) {
          if (!(error instanceof ApiError && error.code === 409) || conflicts >= (options.retries ?? 8)) throw error;
          await backOff(Math.min(conflicts - 3, 2), options.signal); // from 25 ms to 800 ms
        }
      }
    },
  };
  return calls;
}

function remove<T>(connection: Connection, path: string, options: DeleteOptions & SelectOptions = {}): Promise<T> {
  const { signal, labelSelector, fieldSelector, gracePeriodSeconds, propagationPolicy, preconditions } = options;
  const dryRun = options.dryRun ? "All" : undefined;
  return request(connection, {
    method: "DELETE",
    path,
    query: { labelSelector, fieldSelector, gracePeriodSeconds, propagationPolicy, dryRun },
    // Only preconditions need a body, which some proxies refuse. Given one, the server reads all options from it.
    body: preconditions && { preconditions, gracePeriodSeconds, propagationPolicy, dryRun: dryRun && [dryRun] },
    signal,
  });
}
