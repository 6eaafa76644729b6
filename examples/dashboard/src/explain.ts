import { ApiError } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";

/** Puts a failed call into words for the person at the page. */
export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) return String(error);
  const { details } = error.status;
  if (error.reason === "NetworkError") return "The cluster cannot be reached.";
  // A 404 for a missing object or namespace names it. One for a missing resource names nothing.
  if (error.code === 404 && !details?.name) {
    return `The cluster does not serve ${Vm.plural}.${Vm.group}.\nInstall the CRD with: kubectl apply -f crd.yaml`;
  }
  return details?.causes?.map((cause) => plainCause(cause.message ?? "")).join("; ") || error.message;
}

/** Says which call on which machine failed, and why. A name can have 253 characters, which would fill a phone. */
export function explainFailure(verb: string, name: string, error: unknown): string {
  return `Could not ${verb} ${name.length > 40 ? `${name.slice(0, 40)}…` : name}. ${explain(error)}`;
}

/** Drops what the server puts before a rule's own message. */
export function plainCause(message: string): string {
  return message.replace(/^Invalid value: ("object": |-?\d+: )?/, "");
}
