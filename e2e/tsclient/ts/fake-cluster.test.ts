// What a test can do with the fake cluster that it cannot do with a server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fails, take, until } from "./expect.js";
import { createClient } from "./gen/client.js";
import { createFakeCluster } from "./gen/fake.js";
import { Vm } from "./gen/vm.example.com/v1.js";

function vm(name: string, cpu = 1): Vm {
  return { apiVersion: "vm.example.com/v1", kind: "Vm", metadata: { name }, spec: { cpu }, status: { phase: "Running" } };
}

function setUp() {
  const cluster = createFakeCluster({ objects: [vm("a")] });
  return { cluster, vms: createClient({ transport: cluster.transport }).resource(Vm).namespace("default") };
}

void test("seeds keep their status, are checked, and are copies", async () => {
  const { cluster, vms } = setUp();
  assert.equal((await vms.get("a")).status?.phase, "Running");
  assert.throws(() => cluster.put(vm("b", 0)), /spec.cpu in body should be greater than or equal to 1/);
  for (const { spec } of cluster.list(Vm)) spec.cpu = 9;
  assert.equal(cluster.get(Vm, "a")?.spec.cpu, 1);
  assert.equal(cluster.get(Vm, "a", "other"), undefined);
  assert.deepEqual(createFakeCluster().list(Vm), []);
});

void test("a call fails as often as asked, and changes nothing", async () => {
  const { cluster, vms } = setUp();
  cluster.fail({ verb: "delete", resource: Vm, name: "a" }, { code: 403 }, { times: 2 });
  await fails(vms.delete("a"), 403, "Forbidden");
  await fails(vms.delete("a"), 403, "Forbidden");
  const recover = cluster.fail({}, new Error("offline"), { times: Infinity });
  await fails(vms.get("a"), 0, "NetworkError");
  recover();
  await vms.delete("a");
  assert.deepEqual(cluster.requests.map(({ verb }) => verb), ["delete", "delete", "get", "delete"]);
});

void test("a held call takes effect on release, unless it was aborted", async () => {
  const { cluster, vms } = setUp();
  const hold = cluster.hold({ verb: "create" });
  const controller = new AbortController();
  const created = vms.create(vm("b"));
  const aborted = vms.create(vm("c"), { signal: controller.signal });
  assert.equal((await hold.reached).name, "b");
  assert.equal(cluster.get(Vm, "b"), undefined);
  controller.abort();
  hold.release();
  await Promise.all([created, assert.rejects(aborted)]);
  assert.deepEqual(cluster.list(Vm).map(({ metadata }) => metadata.name), ["a", "b"]);
});

void test("an informer follows the cluster across a lost history", async (t) => {
  const { cluster, vms } = setUp();
  const informer = vms.informer();
  t.after(informer.stop);
  await informer.start();
  const { resourceVersion } = (await vms.list()).metadata;
  cluster.put(vm("a", 2));
  await until(() => informer.get("a")?.spec.cpu === 2);
  cluster.disconnect();
  cluster.put(vm("b"));
  cluster.compact();
  await until(() => informer.get("b"));
  await fails(take(1, vms.watch({ resourceVersion })), 410, "Expired");
});

void test("a watch that asks for bookmarks ends with one, and a Table is refused", async () => {
  const { cluster, vms } = setUp();
  const get = (query: string, Accept: string) => cluster.transport(`/apis/vm.example.com/v1/vms?${query}`, { method: "GET", headers: { Accept }, signal: new AbortController().signal });
  const stream = await get("watch=true&allowWatchBookmarks=true&timeoutSeconds=1&labelSelector=none", "application/json");
  const { resourceVersion } = (await vms.list()).metadata;
  assert.deepEqual(await stream.json(), { type: "BOOKMARK", object: { apiVersion: Vm.apiVersion, kind: "Vm", metadata: { resourceVersion } } });
  assert.match(await (await get("", "application/json;as=Table;g=meta.k8s.io;v=v1,application/json")).text(), /NotFaked/);
});
