export type JsonObject = { [key: string]: unknown };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

/** A deep copy, without the fields that are undefined. */
export function copy<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

export function equal(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}

/** Reads a field, but nothing that every object inherits, such as `constructor`. */
export function field(value: unknown, key: string): unknown {
  return isObject(value) && Object.prototype.hasOwnProperty.call(value, key) ? value[key] : undefined;
}

/** A copy of an object with one field set, or removed if `inner` is undefined. */
export function withField(value: unknown, key: string, inner: unknown): JsonObject {
  const changed = { ...(isObject(value) ? value : {}), [key]: inner };
  if (inner === undefined) Reflect.deleteProperty(changed, key);
  return changed;
}

/** Reads a path such as `.spec.replicas`. */
export function valueAt(value: unknown, path: string): unknown {
  return path.split(".").filter(Boolean).reduce(field, value);
}

export function withValueAt(value: unknown, path: string, inner: unknown): JsonObject {
  const [key = "", ...rest] = path.split(".").filter(Boolean);
  return withField(value, key, rest.length > 0 ? withValueAt(field(value, key), rest.join("."), inner) : inner);
}
