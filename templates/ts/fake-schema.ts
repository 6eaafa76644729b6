import { canonical, copy, field, isList, isObject } from "./fake-json.js";
import type { Resource } from "./meta.js";

/** What the server knows of one version of a kind. */
export interface Kind {
  resource: Resource;
  /** A key of `Schemas`. */
  schema: string;
  builtIn?: boolean;
  selectableFields?: string[];
  scale?: { spec: string; status: string; selector?: string };
  warning?: string;
}

/** A schema without a `type` takes any value. */
export interface Schema {
  /** The name of a schema that this one adds to. */
  ref?: string;
  type?: "object" | "array" | "string" | "integer" | "number" | "boolean" | "intOrString";
  fields?: Record<string, Schema>;
  /** The items of a list, or the values of a map. */
  items?: Schema;
  /** Keeps unknown fields. */
  open?: boolean;
  nullable?: boolean;
  required?: boolean;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  /** Bounds on the number of characters, items or keys. */
  minSize?: number;
  maxSize?: number;
  /** The fields that tell a list's items apart. A set has none, since its items are their own keys. */
  keys?: string[];
  atomic?: boolean;
}

export type Schemas = Record<string, Schema>;

/** A schema that can find the schemas of its parts. */
export interface Shape extends Schema {
  schemas: Schemas;
}

export function shapeOf(schemas: Schemas, schema: Schema = {}): Shape {
  const base = schema.ref ? shapeOf(schemas, schemas[schema.ref]) : {};
  return { ...base, ...schema, schemas };
}

function fieldSchema(shape: Shape, key: string): Schema | undefined {
  return (field(shape.fields, key) as Schema | undefined) ?? shape.items;
}

export function fieldShape(shape: Shape, key: string): Shape {
  return shapeOf(shape.schemas, fieldSchema(shape, key));
}

export function itemShape(shape: Shape): Shape {
  return shapeOf(shape.schemas, shape.items);
}

/** What tells an item from the others in a list that has `keys`. */
export function identity(list: Shape, item: unknown): string {
  if (!list.keys?.length) return canonical(item);
  return canonical(Object.fromEntries(list.keys.map((key) => [key, field(item, key) ?? fieldShape(itemShape(list), key).default])));
}

export function childPath(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

/** Drops unknown fields, whose paths it adds to `unknown`, and nulls that are not allowed. Then it fills in defaults. */
export function normalize(value: unknown, shape: Shape, unknown: string[], path = ""): unknown {
  if (isList(value) && shape.type === "array") {
    const item = itemShape(shape);
    return value.map((inner, i) => normalize(orDefault(inner, item) ?? null, item, unknown, `${path}[${i}]`));
  }
  if (!isObject(value) || shape.type !== "object") return value;
  const entries: [string, unknown][] = [];
  for (const key of new Set([...Object.keys(value), ...Object.keys(shape.fields ?? {})])) {
    if (fieldSchema(shape, key)) {
      const inner = fieldShape(shape, key);
      entries.push([key, normalize(orDefault(field(value, key), inner), inner, unknown, childPath(path, key))]);
    } else if (shape.open) {
      entries.push([key, value[key]]);
    } else {
      unknown.push(childPath(path, key));
    }
  }
  return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
}

function orDefault(value: unknown, shape: Shape): unknown {
  return value === undefined || (value === null && !shape.nullable) ? copy(shape.default) : value;
}
