import { field, isList, isObject } from "./fake-json.js";
import type { Call } from "./fake-request.js";
import { normalize, shapeOf, type Schema, type Shape } from "./fake-schema.js";
import { badRequest, Refusal } from "./fake-status.js";
import type { Item } from "./fake-store.js";
import { validate } from "./fake-validate.js";

const text: Schema = { type: "string" };

const metadataSchema: Schema = {
  type: "object",
  fields: {
    name: text,
    generateName: text,
    namespace: text,
    uid: text,
    resourceVersion: text,
    generation: { type: "integer" },
    creationTimestamp: text,
    deletionTimestamp: text,
    deletionGracePeriodSeconds: { type: "integer" },
    labels: { type: "object", items: text },
    annotations: { type: "object", items: text },
    finalizers: { type: "array", items: text, keys: [] },
    ownerReferences: { type: "array", items: { atomic: true }, keys: ["uid"] },
    managedFields: {},
    selfLink: text,
  },
};

/** The shape of a call's kind, with the metadata that every kind has. */
export function wholeShape({ shape }: Call): Shape {
  return { ...shape, fields: { ...shape.fields, metadata: metadataSchema } };
}

/** Reads an object as the server does: it checks that the object belongs at this path, prunes it and fills in defaults. */
export function decode(call: Call, body: unknown, isPatched = false): Item {
  const { apiVersion, kind, scope } = call.kind.resource;
  if (field(body, "apiVersion") !== apiVersion || field(body, "kind") !== kind) throw badRequest(`the object must be a ${kind} of ${apiVersion}`);
  const unknown: string[] = [];
  const item = normalize(body, wholeShape(call), unknown) as Item;
  const refuse = (message: string) => (isPatched ? new Refusal(422, "Invalid", message) : badRequest(message));
  const mistyped = validate(item.metadata ?? {}, undefined, shapeOf({}, metadataSchema), "metadata").find(({ reason }) => reason === "FieldValueTypeInvalid");
  if (mistyped) throw refuse(mistyped.message);

  const faults = unknown.sort().map((path) => `unknown field "${path}"`);
  const validation = call.query.get("fieldValidation") ?? "Warn";
  if (validation === "Strict" && faults.length > 0) throw refuse(`strict decoding error: ${faults.join(", ")}`);
  if (validation === "Warn") call.warnings.push(...faults);

  const isEmpty = (value: unknown) => value === "" || ((isList(value) || isObject(value)) && Object.keys(value).length === 0);
  const metadata: Item["metadata"] = Object.fromEntries(Object.entries(item.metadata ?? {}).filter(([, value]) => !isEmpty(value)));
  if (scope === "Namespaced" && metadata.namespace && metadata.namespace !== call.namespace) {
    throw badRequest("the namespace of the provided object does not match the namespace sent on the request");
  }
  if (call.name && metadata.name !== call.name) {
    throw badRequest(`the name of the object (${metadata.name ?? ""}) does not match the name on the URL (${call.name})`);
  }
  delete metadata.managedFields;
  delete metadata.selfLink;
  delete metadata.namespace;
  if (call.namespace) metadata.namespace = call.namespace;
  return { ...item, metadata };
}
