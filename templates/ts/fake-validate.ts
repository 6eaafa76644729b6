import { equal, field, isList, isObject } from "./fake-json.js";
import { childPath, fieldShape, identity, itemShape, type Shape } from "./fake-schema.js";
import { invalidValue, type Cause } from "./fake-status.js";
import type { ObjectMeta } from "./meta.js";

/** Checks a value against its schema. As on the server, a part that an update leaves as it was always passes. */
export function validate(value: unknown, before: unknown, shape: Shape, path = ""): Cause[] {
  if (!shape.type || equal(value, before) || (value === null && shape.nullable)) return [];
  const types = shape.type === "intOrString" ? ["integer", "string"] : [shape.type];
  const type = typeOf(value);
  if (!types.includes(type) && !(type === "integer" && shape.type === "number")) {
    return [{ ...invalidValue(path, type, `${path} in body must be of type ${types.join(",")}: "${type}"`), reason: "FieldValueTypeInvalid" }];
  }
  const causes = [...checkBounds(value, shape, path), ...checkSize(value, shape, path)];
  if (shape.enum && !shape.enum.some((allowed) => equal(allowed, value))) {
    const supported = shape.enum.map((allowed) => JSON.stringify(allowed)).join(", ");
    causes.push({ reason: "FieldValueNotSupported", message: `Unsupported value: ${JSON.stringify(value)}: supported values: ${supported}`, field: path });
  }
  if (isList(value)) causes.push(...checkItems(value, isList(before) ? before : [], shape, path));
  if (!isObject(value)) return causes;
  for (const [key, inner] of Object.entries(value)) {
    causes.push(...validate(inner, field(before, key), fieldShape(shape, key), childPath(path, key)));
  }
  for (const [key, { required }] of Object.entries(shape.fields ?? {})) {
    if (required && field(value, key) === undefined) causes.push({ reason: "FieldValueRequired", message: "Required value", field: childPath(path, key) });
  }
  return causes;
}

function typeOf(value: unknown): string {
  if (value === null) return "null";
  if (isList(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

function checkBounds(value: unknown, shape: Shape, path: string): Cause[] {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum } = shape;
  if (typeof value !== "number") return [];
  if (value < minimum || (exclusiveMinimum && value === minimum)) {
    return [invalidValue(path, value, `${path} in body should be greater than ${exclusiveMinimum ? "" : "or equal to "}${minimum}`)];
  }
  if (value > maximum || (exclusiveMaximum && value === maximum)) {
    return [invalidValue(path, value, `${path} in body should be less than ${exclusiveMaximum ? "" : "or equal to "}${maximum}`)];
  }
  return [];
}

function checkSize(value: unknown, { minSize = 0, maxSize = Infinity }: Shape, path: string): Cause[] {
  if (typeof value === "string") {
    const { length } = Array.from(value);
    if (length > maxSize) return [{ reason: "FieldValueTooLong", message: `Too long: may not be more than ${maxSize} bytes`, field: path }];
    return length < minSize ? [invalidValue(path, value, `${path} in body should be at least ${minSize} chars long`)] : [];
  }
  if (!isList(value) && !isObject(value)) return [];
  const { length } = Object.keys(value);
  if (length > maxSize) return [{ reason: "FieldValueTooMany", message: `Too many: ${length}: must have at most ${maxSize} items`, field: path }];
  return length < minSize ? [invalidValue(path, length, `${path} in body should have at least ${minSize} ${isList(value) ? "items" : "properties"}`)] : [];
}

function checkItems(items: unknown[], before: unknown[], shape: Shape, path: string): Cause[] {
  const earlier = new Map(shape.keys?.length ? before.map((item) => [identity(shape, item), item]) : []);
  const seen = new Set<string>();
  return items.flatMap((item, i) => {
    const key = identity(shape, item);
    const causes = validate(item, earlier.get(key), itemShape(shape), `${path}[${i}]`);
    if (shape.keys && seen.has(key)) causes.push({ reason: "FieldValueDuplicate", message: `Duplicate value: ${key}`, field: `${path}[${i}]` });
    seen.add(key);
    return causes;
  });
}

function isSubdomain(text: string): boolean {
  return text.length <= 253 && text.split(".").every((part) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(part));
}

export function isLabelValue(text: string): boolean {
  return /^([a-z0-9]([-\w.]{0,61}[a-z0-9])?)?$/i.test(text);
}

export function isLabelKey(text: string): boolean {
  const slash = text.indexOf("/");
  const name = text.slice(slash + 1);
  return name !== "" && isLabelValue(name) && (slash < 0 || isSubdomain(text.slice(0, slash)));
}

/** Built-in kinds each have their own rule for names, so theirs are not checked. */
export function validateMetadata(metadata: ObjectMeta, before: ObjectMeta | undefined, isBuiltIn: boolean): Cause[] {
  const { name, labels = {}, annotations = {}, finalizers = [] } = metadata;
  const causes: Cause[] = [];
  const labelRule = "must be at most 63 alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character";
  if (!name) {
    causes.push({ reason: "FieldValueRequired", message: "Required value: name or generateName is required", field: "metadata.name" });
  } else if (!isBuiltIn && !isSubdomain(name)) {
    const rule = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character";
    causes.push(invalidValue("metadata.name", name, rule));
  }
  for (const [key, value] of Object.entries(labels)) {
    if (!isLabelKey(key)) causes.push(invalidValue("metadata.labels", key, `name part ${labelRule}`));
    if (!isLabelValue(value)) causes.push(invalidValue("metadata.labels", value, `a valid label ${labelRule}`));
  }
  for (const key of Object.keys(annotations)) {
    if (!isLabelKey(key.toLowerCase())) causes.push(invalidValue("metadata.annotations", key, `name part ${labelRule}`));
  }
  if (before?.deletionTimestamp && finalizers.some((finalizer) => !before.finalizers?.includes(finalizer))) {
    causes.push({ reason: "FieldValueForbidden", message: "Forbidden: no new finalizers can be added if the object is being deleted", field: "metadata.finalizers" });
  }
  if (before && metadata.uid !== before.uid) causes.push(invalidValue("metadata.uid", metadata.uid, "field is immutable"));
  return causes;
}
