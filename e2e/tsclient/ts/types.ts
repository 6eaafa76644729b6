// Compiled and never run. Each expected error is a mistake that the types must catch.
import { createClient, type ClientFor, type NamespaceClient, type Stored } from "./gen/client.js";
import { kinds, resources } from "./gen/index.js";
import type { Manifest, Resource } from "./gen/meta.js";
import { Memo } from "./gen/notes.example.com/v1.js";
import { Cactus, Vm } from "./gen/vm.example.com/v1.js";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Compiles only if the value's type is exactly `Want`, which rules out `any`. */
declare function is<Want>(): <Got>(value: Got, ...proof: Same<Got, Want> extends true ? [] : [never]) => void;

const k8s = createClient({ baseUrl: "/k8s" });
const vms = k8s.resource(Vm).namespace("a");
const cacti = k8s.resource(Cactus);
const memos = k8s.resource(Memo).namespace("a");
const metadata = { name: "a" };
const owner = { fieldManager: "test" };

export function options() {
  createClient({ transport: (path: string, init: RequestInit) => fetch(path, init) });
  createClient({ transport: (path, init) => fetch(path, { ...init, headers: { ...init.headers, Authorization: "x" } }) });
  // @ts-expect-error: neither a base URL nor a transport
  createClient({});
  // @ts-expect-error: both at once
  createClient({ baseUrl: "/", transport: fetch });
}

export async function scope() {
  // @ts-expect-error: a cluster-scoped kind has no namespace
  cacti.namespace("a");
  // @ts-expect-error: nor has its metadata
  await cacti.create({ metadata: { name: "a", namespace: "a" } });
  // @ts-expect-error: nor in an apply
  await cacti.apply({ metadata: { name: "a", namespace: "a" } }, owner);
  const everywhere = k8s.resource(Vm);
  for (const vm of (await everywhere.list()).items) is<string>()(vm.metadata.namespace);
  // @ts-expect-error: a write needs a namespace
  await everywhere.create({ metadata, spec: { cpu: 1 } });
  // @ts-expect-error: a write needs a namespace
  await everywhere.patch("a", {});
  // @ts-expect-error: a write needs a namespace
  await everywhere.deleteCollection();
  // @ts-expect-error: so does a get
  await everywhere.get("a");
}

export async function reading() {
  const vm = await vms.get("a");
  is<string>()(vm.metadata.name);
  is<string>()(vm.metadata.namespace);
  is<string>()(vm.metadata.uid);
  is<string>()(vm.metadata.resourceVersion);
  is<string>()(vm.metadata.creationTimestamp);
  is<"Vm">()(vm.kind);
  is<string>()((await cacti.get("a")).metadata.uid);
  for await (const { object } of vms.watch()) is<number>()(object.spec.cpu);
  for await (const object of vms.iterate()) is<number>()(object.spec.cpu);
  vms.informer({ onUpdate: (object, previous) => is<number[]>()([object.spec.cpu, previous.spec.cpu]) });
  const stored: Stored<Vm> = vm;
  return stored satisfies Vm;
}

export async function writing(vm: Vm, cactus: Cactus) {
  await Promise.all([vms.create(vm), vms.replace(vm), vms.apply(vm, owner), vms.status.replace(vm)]);
  await Promise.all([cacti.create(cactus), cacti.apply(cactus, owner), cacti.replace(await cacti.get("a"))]);
  await vms.create({ metadata: { generateName: "a-" }, spec: { cpu: 1, default: true } });
  // @ts-expect-error: a required field is missing
  await vms.create({ metadata, spec: {} });
  // @ts-expect-error: another kind
  await vms.create({ kind: "Cactus", metadata, spec: { cpu: 1 } });
  // @ts-expect-error: a misspelt field
  await vms.create({ metadata, spec: { cpu: 1, nte: "" } });
  await vms.modify("a", (object) => void object.spec.cpu++);
  await vms.modify("a", async (object) => ({ ...object, spec: { cpu: 1 } }));
  // @ts-expect-error: what is returned gets written, so it must be a Vm
  await vms.modify("a", (object) => object.spec);
}

export async function patching() {
  await vms.patch("a", { metadata: { labels: { old: null } }, spec: { note: null, extra: { any: [1] } } });
  // @ts-expect-error: a misspelt field
  await vms.patch("a", { spec: { cpus: 8 } });
  // @ts-expect-error: a misspelt field at the top
  await vms.patch("a", { sepc: {} });
  // @ts-expect-error: a misspelt field in metadata
  await vms.patch("a", { metadata: { label: {} } });
  // @ts-expect-error: a wrong type
  await vms.patch("a", { spec: { cpu: "8" } });
  // @ts-expect-error: a required field cannot be deleted
  await vms.patch("a", { spec: { cpu: null } });
  // @ts-expect-error: a list is replaced, so its items must be whole
  await vms.patch("a", { spec: { disks: [{ name: "a" }] } });
  // @ts-expect-error: add needs a value
  await vms.jsonPatch("a", [{ op: "add", path: "/spec/note" }]);
}

export async function applying() {
  await vms.apply({ metadata, spec: { disks: [{ name: "a" }] } }, owner);
  // @ts-expect-error: no options
  await vms.apply({ metadata });
  // @ts-expect-error: no field manager
  await vms.apply({ metadata }, { force: true });
  // @ts-expect-error: no metadata
  await vms.apply({ spec: { cpu: 1 } }, owner);
  // @ts-expect-error: a misspelt field
  await vms.apply({ metadata, spec: { cpus: 1 } }, owner);
  // @ts-expect-error: a misspelt field in metadata
  await vms.apply({ metadata: { name: "a", label: {} } }, owner);
}

export async function choices() {
  const [image, network] = ["a", { server: "a" }];
  await vms.create({ metadata, spec: { cpu: 1, boot: { image }, display: {} } });
  await vms.patch("a", { spec: { boot: { image: null, network }, display: { vnc: null, spice: true } } });
  await vms.patch("a", { spec: { boot: { network: { port: 1 } }, display: { vnc: null, spice: null } } });
  await vms.apply({ metadata, spec: { boot: { network: { port: 1 } } } }, owner);
  // @ts-expect-error: none of exactly one
  await vms.create({ metadata, spec: { cpu: 1, boot: {} } });
  // @ts-expect-error: two of exactly one
  await vms.create({ metadata, spec: { cpu: 1, boot: { image, network } } });
  // @ts-expect-error: two of at most one
  await vms.create({ metadata, spec: { cpu: 1, display: { vnc: true, spice: true } } });
  // @ts-expect-error: two of exactly one
  await vms.patch("a", { spec: { boot: { image, network } } });
  // @ts-expect-error: two of at most one
  await vms.patch("a", { spec: { display: { vnc: true, spice: true } } });
  // @ts-expect-error: a misspelt field in a choice
  await vms.patch("a", { spec: { boot: { network: { prot: 1 } } } });
  // @ts-expect-error: two of exactly one
  await vms.apply({ metadata, spec: { boot: { image, network } } }, owner);
}

export async function openRootWithChoice() {
  await memos.replace(await memos.create({ metadata, text: "a", more: 1 }));
  await memos.patch("a", { text: null, link: "a", more: null, status: "a" });
  await memos.apply({ metadata, link: "a" }, owner);
  // @ts-expect-error: two of exactly one
  await memos.create({ metadata, text: "a", link: "a" });
  // @ts-expect-error: a named field keeps its type
  await memos.patch("a", { text: 1 });
  // @ts-expect-error: no metadata
  await memos.create({ text: "a" });
}

export async function subresources() {
  await vms.status.patch("a", { status: { phase: "Running" } });
  is<number | undefined>()((await cacti.scale.patch("a", { spec: { replicas: 2 } })).spec.replicas);
  // @ts-expect-error: not one of the enum
  await vms.status.patch("a", { status: { phase: "Lost" } });
  // @ts-expect-error: the server would ignore spec here
  await vms.status.patch("a", { spec: { cpu: 1 } });
  // @ts-expect-error: and status here
  await vms.patch("a", { status: { phase: "Running" } });
  // @ts-expect-error: no such subresource
  await memos.status.get("a");
  // @ts-expect-error: no such subresource
  await memos.scale.get("a");
}

export async function verbs(readOnly: Resource<Vm, "Cluster", never, "get" | "list">, review: Resource<Vm, "Namespaced", never, "create">) {
  await k8s.resource(readOnly).list();
  // @ts-expect-error: no such verb
  k8s.resource(readOnly).watch();
  // @ts-expect-error: no such verb
  await k8s.resource(readOnly).delete("a");
  // @ts-expect-error: no such verb
  await k8s.resource(review).list();
}

export async function names() {
  const named = createClient({ baseUrl: "/k8s", kinds: { ...kinds, ...resources } });
  is<number>()((await named.resource("Vm").namespace("a").get("a")).spec.cpu);
  is<"Cactus">()((await named.resource("vm.example.com/v1/Cactus").get("a")).kind);
  is<ClientFor<typeof Memo>>()(named.resource("Memo"));
  is<NamespaceClient<Vm, "scale" | "status">>()(vms);
  // @ts-expect-error: no such kind
  named.resource("Vn");
  // @ts-expect-error: this client was given no kinds
  k8s.resource("Vm");
}

export async function generic<T extends Manifest>(descriptor: Resource<T, "Namespaced">): Promise<T[]> {
  return (await k8s.resource(descriptor).namespace("a").list()).items;
}
