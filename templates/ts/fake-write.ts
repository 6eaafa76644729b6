import type { Status } from "./client.js";
import { transfer, type Owners } from "./fake-apply.js";
import { wholeShape } from "./fake-decode.js";
import { copy, equal, field, valueAt, withField } from "./fake-json.js";
import type { Call } from "./fake-request.js";
import { normalize } from "./fake-schema.js";
import { alreadyExists, conflict, detailsOf, invalid, invalidValue, Refusal } from "./fake-status.js";
import { keyOf, type Item } from "./fake-store.js";
import { validate, validateMetadata } from "./fake-validate.js";

/** Takes the place of managedFields. */
const ownersByItem = new WeakMap<Item, Owners>();

export function ownersOf(item: Item | undefined): Owners {
  return (item && ownersByItem.get(item)) ?? new Map<string, Set<string>>();
}

export function managerOf({ query, subresource }: Call, isApply: boolean): string {
  const name = JSON.stringify(query.get("fieldManager") ?? "unknown");
  return `${name}${subresource ? ` with subresource "${subresource}"` : ""}${isApply ? "" : " using an update"}`;
}

function now(): string {
  return new Date().toISOString().replace(/\.\d+/, "");
}

function hasStatus({ kind }: Call): boolean {
  return kind.resource.subresources.includes("status");
}

/** The part of `item` that a call may write, with the rest from `current`. */
export function writablePart(call: Call, item: Item, current: Item): Item {
  if (call.subresource === "status") return withField(current, "status", item["status"]) as Item;
  return hasStatus(call) ? (withField(item, "status", current["status"]) as Item) : item;
}

/** The metadata that the server gives to a new object. */
function newMetadata({ store, kind }: Call, { name, generateName }: Item["metadata"]): Item["metadata"] {
  const serial = store.nextSerial();
  const chosen = name ?? (generateName && generateName.slice(0, 58) + serial.toString(36).padStart(5, "0"));
  const hasGeneration = !kind.builtIn || ["apps", "batch"].includes(kind.resource.group);
  const uid = `00000000-0000-4000-8000-${String(serial).padStart(12, "0")}`;
  return { ...(chosen ? { name: chosen } : {}), uid, creationTimestamp: now(), ...(hasGeneration ? { generation: 1 } : {}) };
}

/** `applied` is the configuration, if the object comes from an apply. */
export function create(call: Call, draft: Item, applied?: Item): Item {
  const { resource } = call.kind;
  const metadata = { ...draft.metadata, ...newMetadata(call, draft.metadata) };
  delete metadata.deletionTimestamp;
  delete metadata.deletionGracePeriodSeconds;
  const item = normalize({ ...draft, metadata, ...(hasStatus(call) && { status: undefined }) }, call.shape, []) as Item;
  check(call, item, undefined);
  if (metadata.resourceVersion) throw new Refusal(500, "", "resourceVersion should not be set on objects to be created");
  if (call.store.get(resource, keyOf(metadata))) throw alreadyExists(resource, metadata.name ?? "");
  return commit(call, item, undefined, applied);
}

export function update(call: Call, draft: Item, current: Item, applied?: Item): Item {
  const { resourceVersion } = draft.metadata;
  if (!resourceVersion && !call.kind.builtIn) {
    throw invalid(call.kind.resource, call.name, [invalidValue("metadata.resourceVersion", 0, "must be specified for an update")]);
  }
  if (resourceVersion && resourceVersion !== current.metadata.resourceVersion) {
    throw conflict(call.kind.resource, call.name, "the object has been modified; please apply your changes to the latest version and try again");
  }
  const item = succeed(call, normalize(writablePart(call, draft, current), call.shape, []) as Item, current);
  check(call, item, current);
  if (!item.metadata.deletionTimestamp || item.metadata.finalizers) return commit(call, item, current, applied);
  if (!call.query.has("dryRun")) call.store.remove(call.kind.resource, current);
  return item;
}

/** Gives a changed object the metadata that only the server sets. */
function succeed(call: Call, item: Item, current: Item): Item {
  const { uid, resourceVersion, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds, generation } = current.metadata;
  const desired = (object: Item): object => ({ ...object, metadata: undefined, ...(hasStatus(call) && { status: undefined }) });
  const next = generation && generation + Number(!equal(desired(item), desired(current)));
  const metadata = { uid, ...item.metadata, resourceVersion, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds, generation: next };
  return copy({ ...item, metadata }) as Item;
}

function check(call: Call, item: Item, current: Item | undefined): void {
  const { resource, builtIn = false } = call.kind;
  const causes = [...validateMetadata(item.metadata, current?.metadata, builtIn), ...(builtIn ? [] : validate(item, current, call.shape))];
  if (causes.length > 0) throw invalid(resource, item.metadata.name ?? "", causes);
}

function commit(call: Call, item: Item, current: Item | undefined, applied?: Item): Item {
  if (call.query.has("dryRun")) return item;
  const stored = current && equal(item, current) ? current : call.store.put(call.kind.resource, item);
  ownersByItem.set(stored, transfer(ownersOf(current), managerOf(call, applied !== undefined), current, stored, wholeShape(call), applied));
  return stored;
}

/** Stores an object for a test: with its status and any metadata that it has, whatever was there before. */
export function seed(call: Call, draft: Item, current: Item | undefined): Item {
  const metadata = current ? succeed(call, draft, current).metadata : { ...newMetadata(call, draft.metadata), ...draft.metadata };
  const item = { ...draft, metadata };
  check(call, item, undefined);
  return commit(call, item, current);
}

export function checkPreconditions(call: Call, current: Item, preconditions: unknown): void {
  for (const [key, label] of [["uid", "UID"], ["resourceVersion", "ResourceVersion"]] as const) {
    const wanted = field(preconditions, key);
    if (typeof wanted === "string" && wanted !== current.metadata[key]) {
      throw conflict(call.kind.resource, call.name, `Precondition failed: ${label} in precondition: ${wanted}, ${label} in object meta: ${current.metadata[key]}`);
    }
  }
}

const finalizerByPolicy = { Foreground: "foregroundDeletion", Orphan: "orphan" };

/** Deletes an object, or marks it if it has finalizers. */
export function remove(call: Call, current: Item): Item | Status {
  const { store, kind, query, body } = call;
  // Given a body, the server reads all options from it.
  const isDryRun = body ? valueAt(body, "dryRun") !== undefined : query.has("dryRun");
  const policy = body ? field(body, "propagationPolicy") : query.get("propagationPolicy");
  checkPreconditions(call, current, field(body, "preconditions"));
  const { name = "", uid = "", deletionTimestamp, generation } = current.metadata;
  const added = Object.entries(finalizerByPolicy).filter(([key]) => key === policy).map(([, finalizer]) => finalizer);
  const kept = (current.metadata.finalizers ?? []).filter((finalizer) => !policy || !Object.values(finalizerByPolicy).includes(finalizer));
  const finalizers = [...kept, ...added];
  if (finalizers.length === 0) {
    if (!isDryRun) store.remove(kind.resource, current);
    return { apiVersion: "v1", kind: "Status", status: "Success", details: { ...detailsOf(kind.resource, name), uid } };
  }
  const mark = { deletionTimestamp: now(), deletionGracePeriodSeconds: 0, ...(generation ? { generation: generation + 1 } : {}) };
  const marked = { ...current, metadata: { ...current.metadata, finalizers, ...(deletionTimestamp ? {} : mark) } };
  if (isDryRun || equal(marked, current)) return marked;
  const stored = store.put(kind.resource, marked);
  ownersByItem.set(stored, ownersOf(current));
  return stored;
}
