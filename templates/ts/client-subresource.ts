import { request, write, type Call } from "./client-http.js";
import { collectionOf, subresourcePath, type Addressable } from "./client-reach.js";
import type { ApplyConfiguration, CallOptions, MergePatch, WriteOptions } from "./client-types.js";

/** The calls on a subresource. Each takes the name of the object that it belongs to. The server refuses those that it lacks. */
export interface SubresourceCalls<Body> {
  get(name: string, options?: CallOptions): Promise<Body>;
  create(name: string, body: ApplyConfiguration<Body> & object, options?: WriteOptions): Promise<Body>;
  replace(name: string, body: Body & object, options?: WriteOptions): Promise<Body>;
  /** Sends a JSON merge patch. */
  patch(name: string, patch: MergePatch<Body> & object, options?: WriteOptions): Promise<Body>;
}

/** The calls on a subresource that takes and returns the object itself, such as a Pod's `resize`. */
export function subresource<Read>(calls: Addressable<Read>, name: string): SubresourceCalls<Read>;
/**
 * The calls on a subresource that has a kind of its own.
 *
 * @example
 * const { status } = await subresource<{ spec: object; status?: { token: string } }>(serviceAccounts, "token").create("robot", { spec: {} });
 */
export function subresource<Body>(calls: Addressable<unknown>, name: string): SubresourceCalls<Body>;
export function subresource<Body>(calls: object, part: string): SubresourceCalls<Body> {
  const from = collectionOf(calls);
  const send = (method: NonNullable<Call["method"]>, headers?: Call["headers"]) => async (name: string, body: object, options?: WriteOptions) =>
    write<Body>(from.connection, { method, path: subresourcePath(from, name, part), body, headers }, options);
  return {
    get: async (name, options) => request(from.connection, { path: subresourcePath(from, name, part), signal: options?.signal }),
    create: send("POST"),
    replace: send("PUT"),
    patch: send("PATCH", { "Content-Type": "application/merge-patch+json" }),
  };
}
