// Every operation against a real API server. This file runs in Node and in a browser.
import { equal, fails, take, until } from "./expect.js";
import type { Client, NamespaceClient, ResourceClient } from "./gen/client.js";
import type { Manifest, Resource, Subresource } from "./gen/meta.js";
import { Cactus, Vm } from "./gen/vm.example.com/v1.js";

/** What Vm, Cactus and Deployment have in common. */
interface Scalable extends Manifest {
  spec?: { replicas?: number };
  status?: { replicas?: number };
}
type Objects = NamespaceClient<Scalable, Subresource> | ResourceClient<Scalable, "Cluster", Subresource>;

const names = (objects: readonly Manifest[]) => objects.map((object) => object.metadata.name);

export async function exerciseCustomResources(k8s: Client): Promise<void> {
  await outline(k8s);
  await exerciseNamespaced(k8s, Vm, { cpu: 1 });
  const clusterScoped: Resource<Scalable, "Cluster"> = Cactus;
  await exercise(k8s.resource(clusterScoped), {});
}

/** The example that the manual opens with. */
async function outline(k8s: Client): Promise<void> {
  const vms = k8s.resource(Vm).namespace("team-a");
  const vm = await vms.create({ metadata: { name: "a" }, spec: { cpu: 4 } });
  equal(vm.metadata.uid.length, 36);
  await vms.patch("a", { spec: { cpu: 8, note: null } });
  await vms.apply({ metadata: { name: "a" }, spec: { cpu: 2 } }, { fieldManager: "ui", force: true });
  equal((await vms.list({ labelSelector: "tier=web" })).items, []);
  const controller = new AbortController();
  for await (const { type, object } of vms.watch({ signal: controller.signal })) {
    equal([type, object.metadata.name], ["ADDED", "a"]);
    if (object.spec.cpu === 2) controller.abort();
  }
  equal((await vms.get("a")).spec, { cpu: 2 });
  await vms.delete("a");
}

/** `required` is the rest of a valid spec. */
export async function exerciseNamespaced(k8s: Client, resource: Resource<Scalable, "Namespaced">, required: object): Promise<void> {
  const everywhere = k8s.resource(resource);
  await exercise(everywhere.namespace("team-a"), required);

  const informer = everywhere.informer({ fieldSelector: "metadata.name=twin" });
  await informer.start();
  for (const namespace of ["team-a", "team-b"]) await everywhere.namespace(namespace).create({ metadata: { name: "twin" }, spec: required });
  await until(() => informer.get("twin", "team-a") && informer.get("twin", "team-b"));
  informer.stop();
  const { items } = await everywhere.list();
  equal(items.map(({ metadata }) => metadata.namespace), ["team-a", "team-b"]);
  for (const { metadata } of items) await everywhere.namespace(metadata.namespace).delete(metadata.name);
}

async function exercise(objects: Objects, required: object): Promise<void> {
  const draft = (name: string, labels = {}) => ({ metadata: { name, labels }, spec: { ...required, replicas: 1 } });
  for (const step of [creating, changing, applying, subresources, listing, watching, deleting]) {
    await step(objects, draft);
    await objects.deleteCollection();
  }
}
type Drafter = (name: string, labels?: Record<string, string>) => Pick<Scalable, "metadata"> & { spec: { replicas: number } };

async function creating(objects: Objects, draft: Drafter): Promise<void> {
  equal((await objects.create(draft("a"), { dryRun: true })).metadata.name, "a");
  equal((await fails(objects.get("a"), 404, "NotFound")).status.details?.name, "a");
  const { metadata } = await objects.create(draft("a"));
  equal([metadata.uid, metadata.resourceVersion, metadata.creationTimestamp].map((field) => typeof field), ["string", "string", "string"]);
  equal((await objects.get("a")).metadata.uid, metadata.uid);
  await fails(objects.create(draft("a")), 409, "AlreadyExists");
  equal((await fails(objects.create(draft("Not Valid")), 422, "Invalid")).status.details?.causes?.[0]?.field, "metadata.name");
  equal((await fails(objects.get("a?watch=1#é"), 404, "NotFound")).status.details?.name, "a?watch=1#é");
  const unknownField = { ...draft("b"), surplus: 1 };
  await fails(objects.create(unknownField, { fieldValidation: "Strict" }), 400, "BadRequest");
}

async function changing(objects: Objects, draft: Drafter): Promise<void> {
  const first = await objects.create(draft("a", { old: "a" }));
  equal((await objects.replace({ ...first, spec: { ...first.spec, replicas: 2 } })).spec?.replicas, 2);
  await fails(objects.replace(first), 409, "Conflict");
  equal((await objects.patch("a", { metadata: { labels: { old: null, fresh: "a" } } })).metadata.labels, { fresh: "a" });
  equal((await objects.patch("a", { spec: { replicas: 9 } }, { dryRun: true })).spec?.replicas, 9);
  const path = "/spec/replicas";
  equal((await objects.jsonPatch("a", [{ op: "test", path, value: 2 }, { op: "replace", path, value: 3 }])).spec?.replicas, 3);

  let tries = 0;
  const modified = await objects.modify("a", async (object) => {
    if (tries++ === 0) await objects.patch("a", { spec: { replicas: 10 } });
    object.spec = { ...object.spec, replicas: (object.spec?.replicas ?? 0) + 1 };
  });
  equal([tries, modified.spec?.replicas], [2, 11]);
}

async function applying(objects: Objects, draft: Drafter): Promise<void> {
  const annotations = { text: "é😀 \x7f\x85\u2028\ufeff\uffff\t\n\"/\\" };
  const applied = await objects.apply({ ...draft("a"), metadata: { name: "a", annotations } }, { fieldManager: "one" });
  equal(applied.metadata.annotations, annotations);
  const rival = { metadata: { name: "a" }, spec: { replicas: 2 } };
  await fails(objects.apply(rival, { fieldManager: "two" }), 409, "Conflict");
  const forced = await objects.apply(rival, { fieldManager: "two", force: true });
  equal([forced.spec?.replicas, forced.metadata.managedFields?.map((entry) => entry.manager).sort()], [2, ["one", "two"]]);
}

async function subresources(objects: Objects, draft: Drafter): Promise<void> {
  await objects.create(draft("a"));
  const { status, scale } = objects;
  const force = { fieldManager: "one", force: true };
  equal((await status.patch("a", { status: { replicas: 1 } })).status?.replicas, 1);
  equal((await status.replace({ ...(await status.get("a")), status: { replicas: 2 } })).status?.replicas, 2);
  equal((await status.apply({ metadata: { name: "a" }, status: { replicas: 3 } }, force)).status?.replicas, 3);
  equal((await scale.get("a")).status?.replicas, 3);
  await scale.patch("a", { spec: { replicas: 4 } });
  equal((await scale.modify("a", ({ spec }) => void (spec.replicas = (spec.replicas ?? 0) + 1))).spec.replicas, 5);
  await scale.jsonPatch("a", [{ op: "replace", path: "/spec/replicas", value: 6 }]);
  equal((await objects.get("a")).spec?.replicas, 6);
}

async function listing(objects: Objects, draft: Drafter): Promise<void> {
  const { kind, apiVersion, metadata } = await objects.create(draft("a", { tier: "web" }));
  for (const name of ["b", "c"]) await objects.create(draft(name, { tier: "db" }));
  const { items } = await objects.list({ labelSelector: "tier in (web, edge)" });
  equal(items.map((item) => [item.apiVersion, item.kind, item.metadata.name]), [[apiVersion, kind, "a"]]);
  equal(names((await objects.list({ fieldSelector: "metadata.name=b" })).items), ["b"]);
  const pages = await take(9, objects.pages({ limit: 2, resourceVersion: (await objects.list()).metadata.resourceVersion }));
  equal(pages.map((page) => names(page.items)), [["a", "b"], ["c"]]);
  equal(names(await take(9, objects.iterate({ limit: 1, labelSelector: "tier=db" }))), ["b", "c"]);
  equal(names((await objects.list({ resourceVersion: metadata.resourceVersion, resourceVersionMatch: "Exact" })).items), ["a"]);
}

async function watching(objects: Objects, draft: Drafter): Promise<void> {
  const { resourceVersion } = (await objects.list()).metadata;
  const calls: string[] = [];
  const informer = objects.informer({
    onAdd: () => calls.push("ADDED"),
    onUpdate: () => calls.push("MODIFIED"),
    onDelete: () => calls.push("DELETED"),
  });
  await informer.start();
  await objects.create(draft("a"));
  await objects.patch("a", { spec: { replicas: 2 } });
  await until(() => informer.get("a")?.spec?.replicas === 2);
  await objects.delete("a");
  await until(() => !informer.get("a"));
  informer.stop();
  equal(calls, ["ADDED", "MODIFIED", "DELETED"]);
  equal((await take(3, objects.watch({ resourceVersion }))).map((event) => event.type), calls);
}

async function deleting(objects: Objects, draft: Drafter): Promise<void> {
  const { uid } = (await objects.create(draft("a"))).metadata;
  for (const name of ["b", "c"]) await objects.create(draft(name, { name }));
  await objects.delete("a", { dryRun: true });
  await objects.delete("a", { dryRun: true, preconditions: { uid } });
  await objects.deleteCollection({ dryRun: true });
  await fails(objects.delete("a", { preconditions: { uid: "another" } }), 409, "Conflict");
  await objects.delete("a", { preconditions: { uid }, propagationPolicy: "Background" });
  equal(names(await objects.deleteCollection({ labelSelector: "name=b" })), ["b"]);
  equal(names((await objects.list()).items), ["c"]);
}
