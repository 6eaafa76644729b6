import { equal, field, isList, isObject, withField } from "./fake-json.js";
import { fieldShape, identity, itemShape, type Shape } from "./fake-schema.js";
import { Refusal } from "./fake-status.js";

/** The paths that each manager owns. Its applies and its other writes count as two managers, as do its subresources. */
export type Owners = ReadonlyMap<string, ReadonlySet<string>>;

/** Stands for the value of an object or list whose parts have owners of their own. */
const container = Symbol("container");

/** Names of fields are escaped, so that a dot in one is not taken for a step of the path. */
function fieldPath(path: string, key: string): string {
  return `${path}.${key.replace(/[.[\\]/g, "\\$&")}`;
}

const unowned = /^\.(apiVersion|kind|metadata|metadata\.(name|namespace|uid|resourceVersion|generation|creationTimestamp|deletion\w+))?$/;

/** Everything in a value that can have an owner, by path. */
function parts(value: unknown, shape: Shape, path = "", found = new Map<string, unknown>()): Map<string, unknown> {
  const isContainer = isObject(value) ? !shape.atomic : isList(value) && shape.keys !== undefined;
  if (!unowned.test(path || ".")) found.set(path, isContainer ? container : value);
  if (isContainer && isList(value)) {
    for (const item of value) parts(item, itemShape(shape), `${path}[${identity(shape, item)}]`, found);
  } else if (isContainer && isObject(value)) {
    for (const [key, inner] of Object.entries(value)) parts(inner, fieldShape(shape, key), fieldPath(path, key), found);
  }
  return found;
}

function changedPaths(before: unknown, after: unknown, shape: Shape): Set<string> {
  const old = parts(before, shape);
  return new Set([...parts(after, shape)].filter(([path, value]) => !old.has(path) || !equal(old.get(path), value)).map(([path]) => path));
}

/** After a write, the manager alone owns what it changed. After an apply, it owns just what it `applied`. */
export function transfer(owners: Owners, manager: string, before: unknown, after: unknown, shape: Shape, applied?: unknown): Owners {
  const present = parts(after, shape);
  const changed = changedPaths(before, after, shape);
  const next = new Map([...owners].map(([owner, paths]) => [owner, new Set([...paths].filter((path) => present.has(path) && !changed.has(path)))]));
  return next.set(manager, new Set(applied ? parts(applied, shape).keys() : [...(next.get(manager) ?? []), ...changed]));
}

/** Merges what a manager applies into the object, and removes what it alone applied before and now leaves out. */
export function apply(live: unknown, applied: unknown, shape: Shape, owners: Owners, manager: string, force: boolean): unknown {
  const others = [...owners].filter(([owner]) => owner !== manager);
  const changed = [...changedPaths(live, applied, shape)];
  const causes = others.flatMap(([owner, paths]) =>
    changed.filter((path) => paths.has(path)).map((path) => ({ reason: "FieldManagerConflict", message: `conflict with ${owner}`, field: path })),
  );
  if (causes.length > 0 && !force) {
    const conflicts = causes.map((cause) => `${cause.message}: ${cause.field}`).join(", ");
    throw new Refusal(409, "Conflict", `Apply failed with ${causes.length} conflict${causes.length > 1 ? "s" : ""}: ${conflicts}`, { causes });
  }
  const kept = [...parts(applied, shape).keys(), ...others.flatMap(([, paths]) => [...paths])];
  // An object stays while a part of it has an owner, but a list's item goes with its own last owner.
  const isKept = (path: string) => kept.some((other) => other === path || (!path.endsWith("]") && (other.startsWith(`${path}.`) || other.startsWith(`${path}[`))));
  const dropped = new Set([...(owners.get(manager) ?? [])].filter((path) => !isKept(path)));
  return without(merge(live, applied, shape), shape, dropped, "");
}

function merge(live: unknown, applied: unknown, shape: Shape): unknown {
  if (isList(live) && isList(applied) && shape.keys) return mergeItems(live, applied, shape);
  if (!isObject(live) || !isObject(applied) || shape.atomic) return applied;
  return Object.entries(applied).reduce((merged, [key, inner]) => withField(merged, key, merge(field(live, key), inner, fieldShape(shape, key))), live);
}

/** The applied items come in their own order, and the others keep their places between them. */
function mergeItems(live: unknown[], applied: unknown[], shape: Shape): unknown[] {
  const liveByKey = new Map(live.map((item) => [identity(shape, item), item]));
  const appliedKeys = new Set(applied.map((item) => identity(shape, item)));
  const waiting = applied.map((item) => merge(liveByKey.get(identity(shape, item)), item, itemShape(shape)));
  const merged: unknown[] = [];
  for (const [key, item] of liveByKey) {
    const nextShared = waiting.findIndex((other) => liveByKey.has(identity(shape, other)));
    if (!appliedKeys.has(key)) merged.push(item);
    else if (nextShared >= 0 && identity(shape, waiting[nextShared]) === key) merged.push(...waiting.splice(0, nextShared + 1));
  }
  return [...merged, ...waiting];
}

function without(value: unknown, shape: Shape, dropped: Set<string>, path: string): unknown {
  if (dropped.has(path)) return undefined;
  if (isList(value) && shape.keys) {
    return value.map((item) => without(item, itemShape(shape), dropped, `${path}[${identity(shape, item)}]`)).filter((item) => item !== undefined);
  }
  if (!isObject(value)) return value;
  return Object.entries(value).reduce((rest, [key, inner]) => withField(rest, key, without(inner, fieldShape(shape, key), dropped, fieldPath(path, key))), value);
}
