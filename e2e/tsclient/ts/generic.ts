// Compiled and never run: code that serves many kinds needs no cast.
import { createClient, type Stored } from "./gen/client.js";
import type { Manifest, Resource } from "./gen/meta.js";
import { Memo } from "./gen/notes.example.com/v1.js";
import { Cactus, Vm } from "./gen/vm.example.com/v1.js";

const k8s = createClient({ baseUrl: "/k8s" });
const labels = { tier: "web" };
const patch = { metadata: { labels: { ...labels, old: null } } };

export async function namespaced<T extends Manifest>(descriptor: Resource<T, "Namespaced">, manifest: T): Promise<Stored<T>> {
  const objects = k8s.resource(descriptor).namespace("a");
  const object = await objects.patch("a", { metadata: { labels: { old: null }, finalizers: [] } });
  await Promise.all([objects.create(manifest), objects.replace(manifest), objects.status.replace(object)]);
  await objects.replace({ ...object, metadata: { ...object.metadata, labels } });
  await objects.modify("a", (current) => ({ ...current, metadata: { ...current.metadata, labels } }));
  // @ts-expect-error: not every kind has this field
  await objects.patch("a", { spec: { cpu: 1 } });
  // @ts-expect-error: a misspelt field in metadata
  await objects.patch("a", { metadata: { label: {} } });
  return objects.replace(object);
}

export async function clusterScoped<T extends Manifest>(descriptor: Resource<T, "Cluster">, manifest: T, stored: Stored<T>): Promise<T> {
  const objects = k8s.resource(descriptor);
  await Promise.all([objects.replace(manifest), objects.replace(stored)]);
  return objects.replace(await objects.patch("a", patch));
}

export async function loop(readOnly: Resource<Memo, "Namespaced", never, "get" | "list">) {
  for (const descriptor of [Vm, Memo, Cactus]) {
    const resource = k8s.resource(descriptor);
    for (const { kind } of (await resource.list()).items) kind satisfies "Vm" | "Memo" | "Cactus";
    const objects = "namespace" in resource ? resource.namespace("a") : resource;
    await objects.replace(await objects.patch("a", patch));
  }
  for (const descriptor of [Vm, Memo]) {
    const objects = k8s.resource(descriptor).namespace("a");
    await objects.replace(await objects.get("a"));
    // @ts-expect-error: a Memo has no such subresource
    await objects.status.get("a");
  }
  for (const descriptor of [Vm, readOnly]) {
    // @ts-expect-error: one of them lacks the verb
    await k8s.resource(descriptor).namespace("a").delete("a");
  }
}

export async function metadataExcusesNothing() {
  const wrong = { ...patch, spec: { cpu: "8" } };
  // @ts-expect-error: a wrong type
  await k8s.resource(Vm).namespace("a").patch("a", wrong);
  // @ts-expect-error: a misspelt field
  await k8s.resource(Vm).namespace("a").patch("a", { metadata: { labels }, sepc: {} });
}

export async function review(descriptor: Resource<Vm, "Cluster", never, "create">): Promise<string> {
  const answer = await k8s.resource(descriptor).create({ spec: { cpu: 1 } });
  // @ts-expect-error: nothing was stored, so there is no uid
  return answer.metadata.uid;
}
