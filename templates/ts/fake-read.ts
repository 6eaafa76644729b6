import type { Call } from "./fake-request.js";
import { selection } from "./fake-select.js";
import { badRequest, notFaked, notFound, Refusal } from "./fake-status.js";
import { inVersion, keyOf, type Item } from "./fake-store.js";

export interface ItemList {
  apiVersion: string;
  kind: string;
  metadata: { resourceVersion: string; continue?: string; remainingItemCount?: number };
  items: Item[];
}

export function find({ store, kind, namespace, name }: Call): Item | undefined {
  const item = store.get(kind.resource, keyOf({ namespace, name }));
  return item && inVersion(kind.resource, item);
}

export function get(call: Call): Item {
  const item = find(call);
  if (!item) throw notFound(call.kind.resource, call.name);
  return item;
}

/** The resourceVersion in the query, or 0 if any will do. */
export function askedVersion({ query }: Call): number {
  const text = query.get("resourceVersion") ?? "";
  if (!/^\d*$/.test(text)) throw badRequest(`invalid resource version: ${JSON.stringify(text)}`);
  return Number(text);
}

export function list(call: Call): ItemList {
  const { store, query } = call;
  const { resource } = call.kind;
  const isSelected = selection(call);
  const limit = Number(query.get("limit"));
  const { version, after } = position(call, limit);
  const matches = store.list(resource, version).filter((item) => keyOf(item.metadata) > after && isSelected(item));
  const items = (limit > 0 ? matches.slice(0, limit) : matches).map((item) => inVersion(resource, item));
  const metadata: ItemList["metadata"] = { resourceVersion: String(version) };
  const last = items[items.length - 1];
  if (last && items.length < matches.length) {
    metadata.continue = `${version}:${keyOf(last.metadata)}`;
    if (!query.get("labelSelector") && !query.get("fieldSelector")) metadata.remainingItemCount = matches.length - items.length;
  }
  return { apiVersion: resource.apiVersion, kind: resource.listKind, metadata, items };
}

/** The version that a page shows, and the key after which it starts. */
function position(call: Call, limit: number): { version: number; after: string } {
  const { store, query } = call;
  const asked = askedVersion(call);
  const match = query.get("resourceVersionMatch");
  const token = query.get("continue");
  const isMatchValid = match === "NotOlderThan" ? query.get("resourceVersion") : match === "Exact" && asked > 0;
  if (match && (token || !isMatchValid)) {
    throw new Refusal(422, "Invalid", "resourceVersionMatch must be Exact or NotOlderThan, with a resourceVersion and without continue");
  }
  if (token) {
    const [, version, after = ""] = /^(\d+):(.*)$/.exec(token) ?? [];
    if (!version) throw badRequest("invalid continue token");
    if (asked) throw badRequest("specifying resource version is not allowed when using continue");
    return { version: Number(version), after };
  }
  if (asked > store.version) {
    const causes = [{ reason: "ResourceVersionTooLarge", message: "Too large resource version" }];
    throw new Refusal(504, "Timeout", `Timeout: Too large resource version: ${asked}, current: ${store.version}`, { causes, retryAfterSeconds: 1 });
  }
  const isExact = match === "Exact" || (!match && asked > 0 && limit > 0);
  return { version: isExact ? asked : store.version, after: "" };
}

/** Reads an Accept header. It is true if the answer is to have only metadata. */
export function wantsMetadata(accept: string, isList: boolean): boolean {
  for (const offer of accept.split(",")) {
    const form = /;\s*as=(\w+)/.exec(offer)?.[1];
    if (!/^\s*(application\/(json|\*)|\*\/\*|$)/.test(offer)) continue;
    // Falling back to plain JSON would show a test what no real server sends.
    if (form === "Table") throw notFaked("Table answers");
    if (!form) return false;
    if (form === (isList ? "PartialObjectMetadataList" : "PartialObjectMetadata")) return true;
  }
  throw new Refusal(406, "NotAcceptable", "the fake cluster answers only in application/json, whole or as metadata");
}

export function metadataOnly({ metadata }: Item): Item {
  return { apiVersion: "meta.k8s.io/v1", kind: "PartialObjectMetadata", metadata };
}
