import { equal, field, isList, isObject, withField } from "./fake-json.js";
import { fieldShape, itemShape, type Shape } from "./fake-schema.js";
import { badRequest, notFaked, Refusal } from "./fake-status.js";

export function mergePatch(value: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch ?? undefined;
  return Object.entries(patch).reduce((merged, [key, inner]) => withField(merged, key, mergePatch(field(merged, key), inner)), isObject(value) ? value : {});
}

export function jsonPatch(value: unknown, operations: unknown): unknown {
  if (!isList(operations)) throw badRequest("a JSON patch must be a list of operations");
  return operations.reduce(applyOperation, value);
}

function rejected(why: string): Refusal {
  return new Refusal(422, "Invalid", `the server rejected our request due to an error in our request: ${why}`);
}

function applyOperation(root: unknown, operation: unknown): unknown {
  const op = field(operation, "op");
  const path = pointer(field(operation, "path"));
  const value = field(operation, "value") ?? null;
  if (op === "add" || op === "replace" || op === "remove") return edit(root, path, op, value);
  if (op === "test") {
    if (!equal(path.reduce(child, root) ?? null, value)) throw rejected(`the test of /${path.join("/")} failed`);
    return root;
  }
  if (op !== "move" && op !== "copy") throw rejected(`${JSON.stringify(op)} is no operation`);
  const from = pointer(field(operation, "from"));
  const source = from.reduce(child, root);
  if (source === undefined) throw rejected(`/${from.join("/")} is missing`);
  return edit(op === "move" ? edit(root, from, "remove", null) : root, path, "add", source);
}

function pointer(text: unknown): string[] {
  if (typeof text !== "string" || !text.startsWith("/")) throw rejected(`${JSON.stringify(text)} is no path`);
  return text.split("/").slice(1).map((key) => key.replace(/~1/g, "/").replace(/~0/g, "~"));
}

function child(value: unknown, key: string): unknown {
  return isList(value) ? value[Number(key)] : field(value, key);
}

function edit(parent: unknown, [key = "", ...rest]: string[], op: "add" | "replace" | "remove", value: unknown): unknown {
  const isLast = rest.length === 0;
  const inserts = isLast && op === "add";
  const removes = isLast && op === "remove";
  const inner = isLast ? value : edit(child(parent, key), rest, op, value);
  // Unlike the standard, the server lets "replace" add a field to an object.
  if (isObject(parent) && !(removes && field(parent, key) === undefined)) return withField(parent, key, removes ? undefined : inner);
  if (!isList(parent)) throw rejected(`${key} or its parent is missing`);
  const index = key === "-" ? parent.length : /^\d+$/.test(key) ? Number(key) : Infinity;
  if (index >= parent.length + Number(inserts)) throw rejected(`the list has no index ${key}`);
  return [...parent.slice(0, index), ...(removes ? [] : [inner]), ...parent.slice(inserts ? index : index + 1)];
}

/** Lists that a strategic merge patch merges by their first key. The schemas do not say which others do. */
const mergedLists = ["conditions", "containers", "env", "ephemeralContainers", "imagePullSecrets", "initContainers", "ownerReferences", "ports", "volumeMounts", "volumes"];

export function strategicPatch(value: unknown, patch: unknown, shape: Shape, name = ""): unknown {
  if (isList(patch) && !shape.atomic) return strategicList(isList(value) ? value : [], patch, shape, name);
  if (!isObject(patch)) return patch ?? undefined;
  if (patch["$patch"] === "replace") return withField(patch, "$patch", undefined);
  return Object.entries(patch).reduce(
    (merged, [key, inner]) => {
      if (key.startsWith("$")) throw notFaked(`this use of ${key} in a strategic merge patch`);
      return withField(merged, key, strategicPatch(field(merged, key), inner, fieldShape(shape, key), key));
    },
    isObject(value) ? value : {},
  );
}

function strategicList(items: unknown[], patch: unknown[], shape: Shape, name: string): unknown[] {
  const key = shape.keys?.[0];
  if (!key || !mergedLists.includes(name)) throw notFaked(`a strategic merge patch of the list ${name}`);
  const indexOf = (item: unknown) => items.findIndex((other) => field(other, key) === field(item, key));
  const untouched = items.filter((item) => !patch.some((other) => field(other, key) === field(item, key)));
  const merged: unknown[] = [];
  // The patch's items keep their order, and come first unless the list had them after an untouched one.
  for (const item of patch) {
    if (field(item, key) === undefined) throw notFaked(`an item of ${name} without ${key} in a strategic merge patch`);
    if (field(item, "$patch") === "delete") continue;
    while (untouched.length > 0 && indexOf(untouched[0]) < indexOf(item)) merged.push(untouched.shift());
    merged.push(strategicPatch(items[indexOf(item)], item, itemShape(shape)));
  }
  return [...merged, ...untouched];
}
