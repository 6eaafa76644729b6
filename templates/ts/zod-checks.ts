import * as z from "zod";
import { $constructor } from "zod/v4/core"; // through z.core, a bundler would keep all of Zod

type Fields = { [key: string]: unknown };

/** A CEL rule of the API. */
export interface Rule {
  /** The fields that it reads. A schema that `pick` or `omit` has cut down keeps the rule only if it has them all. */
  reads: string[];
  holds: (field: (key: string) => unknown) => boolean;
  message: string;
  path?: string[];
}

/** Rules stand beside Zod's checks, since Zod refuses `pick` and `omit` on an object that has any of those. */
type FormDefinition = z.core.$ZodObjectDef & { rules: Rule[] };

/** `z.compile` would bypass the parsing below. It leaves alone a schema that says it changes its input, as these do. */
const notCompiled = { coerce: true };

const FormObject = /* @__PURE__ */ $constructor<z.ZodObject, FormDefinition>("FormObject", (schema, definition) => {
  const base: typeof z.ZodObject = z.ZodObject; // the compiler calls init, an assertion, only through a name with a stated type
  base.init(schema, definition);
  skipBlanks(schema);
  const parse = schema._zod.parse.bind(schema._zod);
  schema._zod.parse = (payload, context) => {
    const result = parse(payload, context);
    return result instanceof Promise ? result.then((done) => applyRules(definition, done)) : applyRules(definition, result);
  };
});

const FormRecord = /* @__PURE__ */ $constructor<z.ZodRecord, z.core.$ZodRecordDef>("FormRecord", (schema, definition) => {
  const base: typeof z.ZodRecord = z.ZodRecord;
  base.init(schema, definition);
  skipBlanks(schema);
});

/** Makes an object take a field that is `undefined` as missing, as JSON does, and adds rules to it. */
export function form<S extends z.ZodObject>(schema: S, rules?: Rule[]): S;
export function form(schema: z.ZodObject, rules: Rule[] = []): z.ZodObject {
  const fields = Object.entries<z.core.$ZodType>(schema.shape).map(([key, field]) => [key, allowingBlank(field)] as const);
  return new FormObject({ ...schema.def, ...notCompiled, shape: Object.fromEntries(fields), rules });
}

/** A map that takes a value that is `undefined` as missing. */
export function record<S extends z.ZodType>(values: S): z.ZodRecord<z.ZodString, S>;
export function record(values: z.ZodType): z.ZodRecord {
  return new FormRecord({ ...notCompiled, type: "record", keyType: z.string(), valueType: values });
}

/** Lets a form also check an optional field on its own, through `shape`. */
function allowingBlank(field: z.core.$ZodType): z.core.$ZodType {
  if (!(field instanceof z.ZodExactOptional)) return field;
  const optional = z.optional(field.unwrap());
  const metadata = field.meta();
  return metadata ? optional.meta(metadata) : optional;
}

function skipBlanks(schema: z.core.$ZodType): void {
  const parse = schema._zod.parse.bind(schema._zod);
  schema._zod.parse = (payload, context) => {
    if (isObject(payload.value) && Object.values(payload.value).includes(undefined)) {
      const filled = Object.fromEntries(Object.entries(payload.value).filter(([, value]) => value !== undefined));
      Object.setPrototypeOf(filled, Object.getPrototypeOf(payload.value) as object | null);
      payload.value = filled;
    }
    return parse(payload, context);
  };
}

function applyRules({ shape, rules }: FormDefinition, payload: z.core.ParsePayload): z.core.ParsePayload {
  const { value, issues } = payload;
  if (rules.length === 0 || !isObject(value)) return payload;
  const unreadable = issues.filter((issue) => !issue.continue).map((issue) => issue.path?.[0]);
  const applicable = rules.filter(({ reads }) => reads.every((key) => key in shape && !unreadable.includes(key)));
  for (const { message, path = [] } of broken(applicable, value)) {
    issues.push({ code: "custom", input: value, message, path: [...path], continue: true });
  }
  return payload;
}

/** The rules that one use of an object adds to those of its type. */
export function rules(all: Rule[]): z.core.$ZodCheck<unknown> {
  return z.superRefine((value, context) => {
    if (!isObject(value)) return;
    for (const { message, path = [] } of broken(all, value)) {
      context.addIssue({ code: "custom", message, path: [...path] });
    }
  });
}

function broken(all: Rule[], value: Fields): Rule[] {
  const own = new Map(Object.entries(value)); // an inherited `constructor` is no field
  return all.filter(({ holds }) => !holds((key) => own.get(key)));
}

/** The fields of a union, each with what any member allows. */
type Shape<T> = { [K in keyof T & string]-?: z.ZodType<T[K], T[K]> };

/** The schema of a union of the combinations of fields that an object's rules allow. */
export type Narrowed<T> = z.ZodType<T, T> & Pick<z.ZodObject<Shape<T>, z.core.$strict>, "shape" | "pick" | "omit">;

export function narrowed<T>(schema: z.ZodType<{ [K in keyof T & string]?: unknown }>): Narrowed<T>;
export function narrowed(schema: object): object {
  return schema;
}

/** For a field whose own rules make it a union with no name. The object that has the field states its type. */
export function narrowedUse(schema: z.ZodType): z.ZodType<never, never> {
  return schema as z.ZodType<never, never>;
}

/** Refuses an item that has the same keys as an earlier one, once their defaults are filled in. */
export function uniqueWithDefaults(keys: string[], defaults: Fields): z.core.$ZodCheck<unknown[] | null> {
  return z.superRefine((items, context) => {
    const seen = new Set<string>();
    items?.forEach((item, index) => {
      const filled = { ...defaults, ...(isObject(item) ? item : {}) };
      const identity = JSON.stringify(keys.map((key) => filled[key]));
      if (seen.has(identity)) {
        context.addIssue({ code: "custom", message: `An earlier item has the same ${keys.join(" and ")}`, path: [index] });
      }
      seen.add(identity);
    });
  });
}

/** Holds a value to a second schema, and leaves the first its class: an enum keeps its `options`. */
export function also(schema: z.ZodType): z.core.$ZodCheck<unknown> {
  return z.superRefine((value, context) => {
    schema.safeParse(value).error?.issues.forEach((issue) => context.addIssue({ ...issue }));
  });
}

/** For a pattern with control or combining characters, which linters take for a mistake in a literal. */
export function regExp(source: string): RegExp {
  return new RegExp(source, "u");
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
