import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test, type TestContext } from "node:test";
import { setImmediate } from "node:timers/promises";

import { fails } from "./expect.js";
import { hang, json, listOf, refuse, scripted, status, vm } from "./fake.js";
import { createClient } from "./gen/client.js";
import { kinds } from "./gen/index.js";
import { Memo } from "./gen/notes.example.com/v1.js";
import { Cactus } from "./gen/vm.example.com/v1.js";

const ok = json(vm("a", "1"));

/** Takes over the clock, and returns a function that moves it on. */
function stopClock(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  return async (ms: number) => {
    await setImmediate();
    t.mock.timers.tick(ms);
    await setImmediate();
  };
}

test("a base URL may have a path, and a name picks one of the kinds", async (t) => {
  const fetch = t.mock.method(globalThis, "fetch", async () => Response.json({}));
  const k8s = createClient({ baseUrl: "/clusters/a/", kinds });
  await k8s.resource("Cactus").get("b");
  assert.equal(fetch.mock.calls[0]?.arguments[0], "/clusters/a/apis/vm.example.com/v1/cacti/b");
  assert.throws(() => k8s.resource("toString" as "Vm"), /unknown kind toString/);
});

test("the core group is under /api", async () => {
  const { k8s, requests } = scripted(ok);
  await k8s.resource({ ...Cactus, group: "" }).get("a");
  assert.equal(requests[0]?.path, "/api/v1/cacti/a");
});

test("names and selectors are encoded", async () => {
  const { k8s, requests } = scripted(ok, listOf("1"));
  await k8s.resource(Memo).namespace("a?b").get("c#d e\\é&");
  await k8s.resource(Memo).list({ labelSelector: "a in (b)&watch=1" });
  assert.deepEqual(requests.map((r) => r.path), [
    "/apis/notes.example.com/v1/namespaces/a%3Fb/memos/c%23d%20e%5C%C3%A9%26",
    "/apis/notes.example.com/v1/memos?labelSelector=a%20in%20(b)%26watch%3D1",
  ]);
});

test("a name that would lead to another path is never sent", async () => {
  const { k8s, vms, requests } = scripted();
  for (const name of ["", ".", "..", "a/status", "%2e%2e", undefined as unknown as string]) {
    await fails(vms.delete(name), 400, "BadRequest");
    await fails(vms.status.get(name), 400, "BadRequest");
    await fails(k8s.resource(Memo).namespace(name).deleteCollection(), 400, "BadRequest");
  }
  await fails(vms.apply({ metadata: {} }, { fieldManager: "a" }), 400, "BadRequest");
  assert.equal(requests.length, 0);
});

test("what a resource lacks is absent at run time too", () => {
  const { k8s } = scripted();
  assert.equal("status" in k8s.resource(Memo).namespace("a"), false);
  assert.equal("create" in k8s.resource(Memo), false);
  assert.equal("namespace" in k8s.resource(Cactus), false);
});

test("every failure is an ApiError", async () => {
  const page = "<html><body><h1>Bad   gateway</h1></body></html>";
  const cause = new TypeError("fetch failed");
  const { vms } = scripted(
    () => new Response(page, { status: 502 }),
    () => new Response(page),
    json({ error: "no" }, { status: 403 }),
    json({ hello: "world" }),
    () => Promise.reject(cause),
    () => new Response('{"metadata":'),
  );
  assert.deepEqual((await fails(vms.get("a"), 502, "Unknown")).status, {
    apiVersion: "v1", kind: "Status", status: "Failure", code: 502, reason: "Unknown", message: "HTTP 502: Bad gateway",
  });
  await fails(vms.get("a"), 200, "InvalidResponse");
  await fails(vms.get("a"), 403, "Forbidden");
  await fails(vms.list(), 200, "InvalidResponse");
  assert.equal((await fails(vms.get("a"), 0, "NetworkError")).cause, cause);
  await fails(vms.get("a"), 0, "NetworkError");
});

for (const [form, answer] of Object.entries({
  seconds: refuse(429, { "Retry-After": "7" }),
  "a date": refuse(503, { "Retry-After": new Date(7000).toUTCString() }),
  "part of the Status": json({ ...status(429), details: { retryAfterSeconds: 7 } }, { status: 429 }),
})) {
  test(`Retry-After is honoured as ${form}`, async (t) => {
    const advance = stopClock(t);
    const { vms, requests } = scripted(answer, ok);
    const created = vms.create({ metadata: { name: "a" }, spec: { cpu: 1 } });
    await advance(6999);
    assert.equal(requests.length, 1);
    await advance(1);
    assert.equal((await created).metadata.name, "a");
    assert.equal(requests[1]?.body, requests[0]?.body);
  });
}

test("retries end, and need an invitation", async () => {
  const { vms, requests } = scripted(refuse(429), refuse(429), refuse(429), refuse(500), refuse(429, { "Retry-After": "3600" }));
  await fails(vms.get("a"), 429, "TooManyRequests");
  assert.equal(requests.length, 3);
  await fails(vms.get("a"), 500, "InternalError");
  assert.equal((await fails(vms.get("a"), 429, "TooManyRequests")).status.details?.retryAfterSeconds, 3600);
});

test("an abort ends a request, or the wait for a retry, with the signal's reason", async () => {
  for (const answer of [hang, refuse(429, { "Retry-After": "60" })]) {
    const { vms, requests } = scripted(answer);
    const controller = new AbortController();
    const call = vms.get("a", { signal: controller.signal });
    await setImmediate();
    controller.abort(new RangeError("enough"));
    await assert.rejects(call, RangeError);
    assert.equal(requests.length, 1);
    assert.equal(getEventListeners(controller.signal, "abort").length, 0);
  }
});

test("modify writes with the version that it read, and gives up in the end", async () => {
  const { vms, requests } = scripted(ok, refuse(409), json(vm("a", "2")), refuse(409));
  await fails(vms.modify("a", () => ({ metadata: {}, spec: { cpu: 2 } }), { retries: 1 }), 409, "Conflict");
  assert.deepEqual(requests.flatMap(({ body }) => (body ? JSON.parse(body).metadata : [])), [
    { name: "a", resourceVersion: "1" },
    { name: "a", resourceVersion: "2" },
  ]);
});
