import assert from "node:assert/strict";
import { test } from "node:test";

import { fails, take } from "./expect.js";
import { createClient, findCondition, listMetadata, listTable, metadataPages, rawRequest, rawText, subresource, tablePages, type Scale } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";
import { setting } from "./setting.js";

const baseUrl = setting("PROXY_URL");
const k8s = createClient({ baseUrl });
const vms = k8s.resource(Vm).namespace("default");
const path = "/apis/vm.example.com/v1/namespaces/default/vms";
for (const name of ["a", "b", "c", "d"]) await vms.create({ metadata: { name, labels: { odd: String(name === "b") } }, spec: { cpu: 1, replicas: 2 } });

test("tables and metadata take selectors and come in pages", async () => {
  const options = { labelSelector: "odd=false", limit: 2 };
  const tables = await take(9, tablePages(k8s.resource(Vm), options));
  assert.deepEqual(tables.map(({ rows }) => rows.map(({ object }) => object.metadata.name)), [["a", "c"], ["d"]]);
  assert.deepEqual(tables[1]?.columnDefinitions.map(({ name }) => name), ["Name", "Age"]);
  const lists = await take(9, metadataPages(vms, options));
  assert.deepEqual(lists.map(({ items }) => items.map(({ metadata }) => metadata.name)), [["a", "c"], ["d"]]);
  assert.deepEqual(Object.keys(lists[0]?.items[0] ?? {}).sort(), ["apiVersion", "kind", "metadata"]);

  assert.equal((await listTable(vms, { includeObject: "Object" })).rows[0]?.object.spec.cpu, 1);
  assert.equal((await listTable(vms, { includeObject: "None" })).rows[0]?.object, null);
  const none = { fieldSelector: "metadata.name=z" };
  assert.deepEqual([(await listTable(vms, none)).rows, (await listMetadata(vms, none)).items], [[], []]);
});

test("whole objects are not passed off as metadata when a proxy drops Accept", async () => {
  const behindProxy = createClient({ transport: (path) => fetch(baseUrl + path) }).resource(Vm);
  await fails(listMetadata(behindProxy), 200, "InvalidResponse");
  await fails(listTable(behindProxy), 200, "InvalidResponse");
});

test("a raw request has the client's errors and retries", async () => {
  const patch = { method: "PATCH", contentType: "application/merge-patch+json", body: { spec: { cpu: 3 } }, query: { dryRun: "All" } } as const;
  assert.equal((await rawRequest<Vm>(k8s, `${path}/a`, patch)).spec.cpu, 3);
  assert.equal((await vms.get("a")).spec.cpu, 1);
  assert.equal(await rawText(k8s, "/livez/ping"), "ok");

  for (const raw of [rawRequest, rawText]) {
    await fails(raw(k8s, `${path}/z`), 404, "NotFound");
    let calls = 0;
    const busy = () => new Response("Too many requests, please try again later.", { status: 429, headers: { "Retry-After": "0" } });
    await raw(createClient({ transport: async (path, init) => (++calls === 1 ? busy() : fetch(baseUrl + path, init)) }), path);
    assert.equal(calls, 2);
  }
});

test("a path or name that would lead elsewhere is not sent", async () => {
  const unsent = createClient({ transport: () => assert.fail("it was sent") });
  for (const bad of ["", "version", "//a", "/\\a", "/\t/a", "/api/../..", "/api/%2E%2e/a", "/api?a=b"]) await fails(rawRequest(unsent, bad), 400, "BadRequest");
  const unsentVms = unsent.resource(Vm).namespace("default");
  await fails(subresource(unsentVms, "status").get(".."), 400, "BadRequest");
  await fails(subresource(unsentVms, "../b").get("a"), 400, "BadRequest");
});

test("a subresource has the type that it is given", async () => {
  assert.equal((await subresource<Scale>(vms, "scale").patch("b", { spec: { replicas: 5 } })).spec.replicas, 5);
  assert.equal((await subresource(vms, "status").get("b")).spec.cpu, 1);
});

test("a condition has its kind's own type", () => {
  interface Disk {
    status?: { conditions?: { type: "Ready" | "Full"; free: number }[] };
  }
  interface Route {
    status?: { conditions?: { type: string; reason: string }[] | null };
  }
  const disk: Disk = { status: { conditions: [{ type: "Full", free: 0 }, { type: "Ready", free: 7 }] } };
  const several: (Disk | Route)[] = [disk, {}, { status: { conditions: null } }];
  const inAnyKind = <T extends { status?: { conditions?: { type: string }[] } }>(object: T) => findCondition(object, "Full")?.type;
  assert.equal(findCondition(disk, "Ready")?.free, 7);
  assert.equal(findCondition(disk.status, "Ready")?.free, 7);
  assert.equal(inAnyKind(disk), "Full");
  assert.deepEqual(several.map((object) => findCondition(object, "Ready")?.type), ["Ready", undefined, undefined]);
  // @ts-expect-error a Disk has no such condition
  assert.equal(findCondition(disk, "Redy"), undefined);
  // @ts-expect-error a Vm has no conditions
  assert.equal(findCondition({ status: {} } as Vm, "Ready"), undefined);
});
