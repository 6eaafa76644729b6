import { copy, valueAt, withValueAt } from "./fake-json.js";
import type { Call } from "./fake-request.js";
import { badRequest, invalid, invalidValue } from "./fake-status.js";
import type { Item } from "./fake-store.js";

/** An object as its scale subresource shows it. */
export function toScale({ kind }: Call, item: Item): Item {
  const { name, namespace, uid, resourceVersion, creationTimestamp } = item.metadata;
  const at = (path: string | undefined) => (path && valueAt(item, path)) || undefined;
  return copy({
    apiVersion: "autoscaling/v1",
    kind: "Scale",
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: { replicas: at(kind.scale?.spec) },
    status: { replicas: at(kind.scale?.status) ?? 0, selector: at(kind.scale?.selector) },
  }) as Item;
}

/** The object that writing a Scale asks for. */
export function fromScale({ kind, name }: Call, scale: unknown, current: Item): Item {
  const replicas = valueAt(scale, ".spec.replicas") ?? 0;
  const path = kind.scale?.spec ?? "";
  if (typeof replicas !== "number" || !Number.isInteger(replicas)) throw badRequest("spec.replicas must be an integer");
  if (replicas < 0) throw invalid(kind.resource, name, [invalidValue(path, replicas, "should be a non-negative integer")]);
  const version = valueAt(scale, ".metadata.resourceVersion") ?? current.metadata.resourceVersion;
  return withValueAt(withValueAt(current, path, replicas), ".metadata.resourceVersion", version) as Item;
}
