// Writes that must not go wrong in silence, against a real API server.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fails, take } from "./expect.js";
import { createClient, type ClientOptions } from "./gen/client.js";
import type { Manifest, Resource } from "./gen/meta.js";
import { setting } from "./setting.js";

interface Ledger extends Manifest {
  spec: { id?: number; next?: number; ids?: number[]; note?: string };
  status?: { id?: number };
}
const Ledger: Resource<Ledger, "Cluster", "status"> = {
  apiVersion: "writes.example.com/v1", group: "writes.example.com", version: "v1", kind: "Ledger", listKind: "LedgerList",
  plural: "ledgers", singular: "ledger", shortNames: [], scope: "Cluster", subresources: ["status"], printerColumns: [],
};

const baseUrl = setting("PROXY_URL");
const url = `${baseUrl}/apis/writes.example.com/v1/ledgers`;
// These two round to the same number.
const [first, second] = ["1700000000123456789", "1700000000123456790"];
const labels = { tier: "web" };

function connect(options: Pick<ClientOptions, "fieldValidation"> = {}) {
  const warnings: string[] = [];
  const k8s = createClient({ baseUrl, onWarning: (message) => warnings.push(message), ...options });
  return { k8s, ledgers: k8s.resource(Ledger), warnings };
}

/** Stores a spec, and returns a function that reads it back. Both bypass the client and JavaScript's numbers. */
async function store(name: string, spec: string) {
  const body = `{"apiVersion":"${Ledger.apiVersion}","kind":"Ledger","metadata":{"name":"${name}"},"spec":${spec}}`;
  assert.equal((await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body })).status, 201);
  return async () => /"spec":(\{.*?\})/.exec(await (await fetch(`${url}/${name}`)).text())?.[1];
}

test("an int64 survives, however its object was read and copied", async () => {
  const { ledgers, warnings } = connect();
  const spec = `{"id":${first},"ids":[${second},${first},9223372036854775807,-9007199254740993],"next":${second},"note":"\\" 1700000000123456800"}`;
  const stored = await store("kept", spec);
  const only = { fieldSelector: "metadata.name=kept" };
  const cached = async () => {
    const informer = ledgers.informer(only);
    await informer.start();
    const object = informer.get("kept");
    informer.stop();
    return object;
  };
  const readers = [
    () => ledgers.get("kept"),
    async () => (await ledgers.list(only)).items[0],
    cached,
    async () => (await take(1, ledgers.watch(only)))[0]?.object,
  ];
  for (const read of readers) {
    const object = await read();
    assert.ok(object);
    await ledgers.replace({ ...object, spec: { ...object.spec } });
    assert.equal(await stored(), spec);
  }
  const modified = await ledgers.modify("kept", (object) => void (object.metadata.labels = labels));
  assert.deepEqual([modified.metadata.labels, await stored()], [labels, spec]);
  await ledgers.replace({ metadata: { name: "kept" }, spec: structuredClone(modified.spec) });
  await ledgers.patch("kept", { spec: modified.spec });
  await ledgers.apply({ metadata: { name: "kept" }, spec: modified.spec }, { fieldManager: "test" });
  assert.deepEqual([await stored(), warnings], [spec, []]);
});

test("an int64 that moves keeps its digits, unless it could be either of two", async () => {
  const { ledgers, warnings } = connect();
  const moved = await store("moved", `{"ids":[1,${first}]}`);
  await ledgers.modify("moved", ({ spec }) => void spec.ids?.shift());
  assert.deepEqual([await moved(), warnings], [`{"ids":[${first}]}`, []]);

  const twins = await store("twins", `{"ids":[${first},${second}]}`);
  await fails(ledgers.modify("twins", ({ spec }) => void spec.ids?.shift()), 400, "BadRequest");
  assert.equal(await twins(), `{"ids":[${first},${second}]}`);
});

test("a large number that the object does not hold brings a warning", async () => {
  const { ledgers, warnings } = connect();
  const spec = { id: Number(first), next: Number.MAX_SAFE_INTEGER };
  await ledgers.create({ metadata: { name: "created" }, spec });
  await ledgers.apply({ metadata: { name: "applied" }, spec }, { fieldManager: "test" });
  assert.deepEqual(warnings, Array(2).fill("1700000000123456800 may have been rounded"));
});

test("replace needs no resourceVersion, but heeds one", async () => {
  const { ledgers } = connect();
  const metadata = { name: "replaced" };
  await fails(ledgers.replace({ metadata, spec: {} }), 404, "NotFound");
  const created = await ledgers.create({ metadata, spec: { id: 1 } });
  assert.deepEqual((await ledgers.replace({ metadata, spec: { next: 2 } })).spec, { next: 2 });
  await ledgers.replace({ metadata, spec: {} }, { dryRun: true });
  const { spec, status } = await ledgers.status.replace({ metadata, spec: {}, status: { id: 3 } });
  assert.deepEqual([spec, status], [{ next: 2 }, { id: 3 }]);
  await fails(ledgers.replace(created), 409, "Conflict");
  assert.match((await fails(ledgers.replace({ metadata, spec: { id: 0.5 } }), 422, "Invalid")).message, /spec\.id/);
});

const surplus = (name: string) => ({ metadata: { name }, spec: { id: 1, "a, b": 1, größe: 1 } });
const unknownFields = ['unknown field "spec.a, b"', 'unknown field "spec.größe"'];

test("each warning is heard, also with a refusal", async () => {
  const { k8s, ledgers, warnings } = connect();
  await ledgers.create(surplus("warned"));
  assert.deepEqual(warnings.splice(0), unknownFields);
  await fails(k8s.resource({ ...Ledger, version: "v1beta1" }).get("missing"), 404, "NotFound");
  assert.deepEqual(warnings, ['use "v1", not C:\\old']);
});

test("warnings go to the console, and a handler that throws fails no call", async (t) => {
  const warn = t.mock.method(console, "warn", () => undefined);
  const error = t.mock.method(console, "error", () => undefined);
  await createClient({ baseUrl }).resource(Ledger).create(surplus("logged"));
  assert.deepEqual(warn.mock.calls.flatMap((call) => call.arguments), unknownFields);
  await createClient({ baseUrl, onWarning: assert.fail }).resource(Ledger).create(surplus("thrown"));
  assert.equal(error.mock.callCount(), 2);
});

test("the client's fieldValidation holds unless a call has its own", async () => {
  const { ledgers, warnings } = connect({ fieldValidation: "Strict" });
  await fails(ledgers.create(surplus("strict")), 400, "BadRequest");
  await ledgers.create(surplus("strict"), { fieldValidation: "Ignore" });
  await fails(ledgers.patch("strict", surplus("strict")), 422, "Invalid");
  assert.deepEqual(warnings, []);
});
