import type { Status } from "./client.js";
import type { Resource } from "./meta.js";

export interface Cause {
  reason: string;
  message: string;
  field: string;
}

/** Ends a request with a Status. */
export class Refusal extends Error {
  readonly status: Status & { code: number };

  constructor(code: number, reason: string, message: string, details?: Status["details"]) {
    super(message);
    this.status = { apiVersion: "v1", kind: "Status", status: "Failure", code, message, ...(reason ? { reason } : {}), ...(details && { details }) };
  }
}

export function badRequest(message: string): Refusal {
  return new Refusal(400, "BadRequest", message);
}

/** For what a real server does and the fake does not. The code is one that no client tries again. */
export function notFaked(what: string): Refusal {
  return new Refusal(400, "NotFaked", `the fake cluster does not support ${what}`);
}

export function detailsOf({ group, plural }: Resource, name: string): NonNullable<Status["details"]> {
  return { name, ...(group ? { group } : {}), kind: plural };
}

function describe({ group, plural }: Resource, name: string): string {
  return `${plural}${group && "."}${group} "${name}"`;
}

export function notFound(resource: Resource, name: string): Refusal {
  return new Refusal(404, "NotFound", `${describe(resource, name)} not found`, detailsOf(resource, name));
}

export function alreadyExists(resource: Resource, name: string): Refusal {
  return new Refusal(409, "AlreadyExists", `${describe(resource, name)} already exists`, detailsOf(resource, name));
}

export function conflict(resource: Resource, name: string, why: string): Refusal {
  return new Refusal(409, "Conflict", `Operation cannot be fulfilled on ${describe(resource, name)}: ${why}`, detailsOf(resource, name));
}

export function invalid(resource: Resource, name: string, causes: Cause[]): Refusal {
  const { group, kind } = resource;
  const faults = causes.map((cause) => `${cause.field}: ${cause.message}`).join(", ");
  const message = `${kind}${group && "."}${group} "${name}" is invalid: ${causes.length > 1 ? `[${faults}]` : faults}`;
  return new Refusal(422, "Invalid", message, { ...detailsOf(resource, name), kind, causes });
}

export function invalidValue(field: string, value: unknown, why: string): Cause {
  return { reason: "FieldValueInvalid", message: `Invalid value: ${JSON.stringify(value)}: ${why}`, field };
}
