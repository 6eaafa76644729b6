// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { ApiError } from "./client-error.js";
import { collectionKey } from "./client-handle.js";
import { request, type Call, type Connection } from "./client-http.js";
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
function segment(what: string, name: string | undefined): string {
  if (name && !/^\.\.?$|[/%]/.test(name)) return encodeURIComponent(name);
  const message = name ? `${JSON.stringify(name)} is not a valid ${what}` : `the ${what} is missing`;
  throw new ApiError({ code: 400, message });
}

function collectionOperations(from: Collection): CollectionOperations<Item> & { [collectionKey]: Collection } {
  return {
    [collectionKey]: from,
    list: (options) => list(from, options),
    pages: (options) => pages(from, options),
    async *iterate(options) {
      for await (const page of pages(from, options)) yield* page.items;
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
    create: async (object, options = {}) =>
      request(connection, {
        method: "POST",
        path: from.path(),
        query: writeQuery(options),
        body: { apiVersion, kind, ...object },
        signal: options.signal,
      }),
    delete: async (name, options = {}) => request(connection, deletion(`${from.path()}/${segment("name", name)}`, options)),
    deleteCollection: async (options = {}) => itemsOf(await request(connection, deletion(from.path(), options)), resource),
  };
}

function objectOperations(from: Collection, subresource?: Subresource): ObjectOperations<Item, Manifest> {
  const { apiVersion, kind } = subresource === "scale" ? { apiVersion: "autoscaling/v1", kind: "Scale" } : from.resource;
  const send = async (name: string | undefined, call: Omit<Call, "path">) => {
    const path = `${from.path()}/${segment("name", name)}${subresource ? `/${subresource}` : ""}`;
    return request<Item>(from.connection, { ...call, path });
  };
  const patch = (format: string, name: string | undefined, body: object, options: WriteOptions = {}, force?: boolean) =>
    send(name, {
      method: "PATCH",
      query: { ...writeQuery(options), force },
      contentType: `application/${format}`,
      body,
      signal: options.signal,
    });
  const put = (object: Draft<Manifest>, options: WriteOptions = {}) =>
    send(object.metadata.name, {
      method: "PUT",
      query: writeQuery(options),
      body: { apiVersion, kind, ...object },
      signal: options.signal,
    });

  const calls: ObjectOperations<Item, Manifest> = {
    get: (name, options) => send(name, { method: "GET", signal: options?.signal }),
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

function writeQuery({ dryRun, fieldManager, fieldValidation }: WriteOptions) {
  return { dryRun: dryRun ? "All" : undefined, fieldManager, fieldValidation };
}

function deletion(path: string, options: DeleteOptions & SelectOptions): Call {
  const { signal, labelSelector, fieldSelector, gracePeriodSeconds, propagationPolicy, preconditions } = options;
  const { dryRun } = writeQuery(options);
  return {
    method: "DELETE",
    path,
    query: { labelSelector, fieldSelector, gracePeriodSeconds, propagationPolicy, dryRun },
    // Only preconditions need a body, which some proxies refuse. Given one, the server reads all options from it.
    body: preconditions && { preconditions, gracePeriodSeconds, propagationPolicy, dryRun: dryRun && [dryRun] },
    signal,
  };
}
