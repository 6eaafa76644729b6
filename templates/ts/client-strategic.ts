import { write } from "./client-http.js";
import { collectionOf, subresourcePath, type Addressable } from "./client-reach.js";
import type { WriteOptions } from "./client-types.js";

/** The API versions that Kubernetes itself serves. A suffix would not tell: Gateway API's CRDs end in `k8s.io` too. */
export type BuiltInApiVersion = "v1" | `${"apps" | "autoscaling" | "batch" | "policy" | `${BuiltInGroup}.k8s.io`}/${string}`;

type BuiltInGroup =
  | "admissionregistration"
  | "apiextensions"
  | "apiregistration"
  | "certificates"
  | "coordination"
  | "discovery"
  | "events"
  | "flowcontrol.apiserver"
  | "internal.apiserver"
  | "networking"
  | "node"
  | "rbac.authorization"
  | "resource"
  | "scheduling"
  | "storage"
  | "storagemigration";

/** Like a JSON merge patch, but a list such as `containers` is merged item by item, and `$patch` can delete or replace. */
export type StrategicMergePatch<T> = T extends string | number | boolean | null | undefined
  ? T
  : T extends readonly (infer Item)[]
    ? ItemPatch<Item>[]
    : T extends object
      ? { [K in keyof T]?: StrategicMergePatch<T[K]> | (K extends RequiredKeys<T> ? never : null) } & Directives<T>
      : T;

// A list whose items have nothing to be matched by is replaced, so its items must be whole.
type ItemPatch<Item> = Item extends object
  ? [keyof Item & MergeKeys[number]] extends [never]
    ? Item
    : (StrategicMergePatch<Item> & Pick<Item, MergeKey<Item> & keyof Item>) | ({ $patch: "replace" } & { [K in keyof Item]?: never })
  : Item;

/** The fields by which Kubernetes matches items. Where an item requires several, it goes by the first. */
type MergeKeys = ["mountPath", "devicePath", "containerPort", "port", "uid", "topologyKey", "ip", "name", "type"];
type MergeKey<Item, Keys = MergeKeys> = Keys extends [infer Key, ...infer Rest]
  ? Key extends RequiredKeys<Item>
    ? Key
    : MergeKey<Item, Rest>
  : never;

type Directives<T> = string extends keyof T
  ? unknown
  : {
      /** `delete` removes this item or empties this object. `replace` drops the fields that the patch leaves out. */
      $patch?: "delete" | "replace";
      /** Drops every field but these. */
      $retainKeys?: (keyof T)[];
    } & {
      [K in keyof T & string as NonNullable<T[K]> extends string[] ? `$deleteFromPrimitiveList/${K}` : never]?: string[];
    } & {
      [K in keyof T & string as NonNullable<T[K]> extends unknown[] ? `$setElementOrder/${K}` : never]?: StrategicMergePatch<T[K]>;
    };

type RequiredKeys<T> = keyof { [K in keyof T as Record<never, never> extends Pick<T, K> ? never : K]: unknown };

export interface StrategicPatchOptions<Sub extends string = string> extends WriteOptions {
  /** Such as `status`, `ephemeralcontainers` or `resize`. */
  subresource?: Sub | undefined;
}

/**
 * Sends a strategic merge patch, as `kubectl patch` does. Only built-in kinds take one.
 *
 * @example
 * await strategicPatch(deployments, "web", { spec: { template: { spec: { containers: [{ name: "app", image: "app:2" }] } } } });
 */
export async function strategicPatch<Read extends { apiVersion: BuiltInApiVersion }, Sub extends string = "">(
  calls: Addressable<Read>,
  name: string,
  // The server ignores status in a change to the object itself.
  patch: StrategicMergePatch<Omit<Read, Sub extends "status" ? "spec" : "status">>,
  options: StrategicPatchOptions<Sub> = {},
): Promise<Read> {
  const from = collectionOf(calls);
  const path = subresourcePath(from, name, options.subresource);
  return write(from.connection, { method: "PATCH", path, body: patch, headers: { "Content-Type": "application/strategic-merge-patch+json" } }, options);
}
