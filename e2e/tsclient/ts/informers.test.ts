import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { setImmediate } from "node:timers/promises";

import { fails, take, until } from "./expect.js";
import { event, hang, listOf, refuse, scripted, serverAt, stream, vm } from "./fake.js";
import type { Informer } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";

const names = (informer: Informer<{ metadata: { name: string } }>) => informer.getSnapshot().items.map(({ metadata }) => metadata.name);

/** A watch that stays open, and to which the test writes. */
function openWatch() {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writer = writable.getWriter();
  return { answer: () => new Response(readable), send: (text: string) => writer.write(new TextEncoder().encode(text)), end: () => writer.close() };
}

/** Takes over the clock, and returns a function that lets time pass. */
function mockClock(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"], now: Date.now() });
  return async (ms: number) => {
    for (let passed = 0; passed < ms; passed += 10) {
      await setImmediate();
      t.mock.timers.tick(10);
    }
  };
}

test("a watch throws once the server has gone back in time", async () => {
  const { vms } = scripted(stream(""), serverAt("4"), serverAt("4"));
  await fails(take(1, vms.watch({ resourceVersion: "10" })), 410, "Expired");
});

test("an informer follows a server that has gone back in time", async (t) => {
  const restored = serverAt("4", vm("old", "3"));
  const informer = scripted(listOf("10", vm("dead", "9")), stream(""), restored, restored, restored).vms.informer();
  t.after(informer.stop);
  await informer.start();
  await until(() => informer.get("old"));
  assert.deepEqual(names(informer), ["old"]);
});

test("an informer keeps out the lost objects that a server replays from memory", async (t) => {
  const restored = listOf("4", vm("new", "3"));
  const replay = () => stream(event("ADDED", vm("dead", "9")), "stall");
  const added: string[] = [];
  const { vms, requests } = scripted(listOf("10"), stream(""), restored, restored, replay(), restored, restored, stream("", "stall"));
  const informer = vms.informer({ onAdd: ({ metadata }) => added.push(metadata.name) });
  t.after(informer.stop);
  await informer.start();
  await until(() => requests.length === 8);
  await setImmediate();
  const { live, error } = informer.getSnapshot();
  assert.deepEqual([added, live, error?.code], [["new"], false, 410]);
});

test("an informer lists again after an outage, since a restored server may have passed its version", async (t) => {
  const restored = serverAt("20", vm("old", "3"));
  const informer = scripted(listOf("10", vm("dead", "9")), stream(""), refuse(502), restored, restored).vms.informer();
  t.after(informer.stop);
  await informer.start();
  await until(() => informer.get("old") && informer.getSnapshot().live);
  assert.deepEqual(names(informer), ["old"]);
});

test("informers on one query share a watch, which ends with the last of them", async () => {
  const watch = openWatch();
  const { k8s, vms, requests } = scripted(listOf("1", vm("a", "1")), watch.answer);
  const first = vms.informer();
  await first.start();
  await watch.send(event("ADDED", vm("b", "2")));
  await until(() => first.get("b"));
  const added: string[] = [];
  const second = k8s.resource(Vm).namespace("a").informer({ onAdd: ({ metadata }) => added.push(metadata.name) });
  await second.start();
  first.stop();
  await watch.send(event("ADDED", vm("c", "3")));
  await until(() => second.get("c"));
  assert.deepEqual([added, names(first), requests.length], [["a", "b", "c"], ["a", "b"], 2]);
  assert.deepEqual([first.getSnapshot().live, second.getSnapshot().live], [false, true]);

  const others = [vms.informer({ labelSelector: "a=b" }), vms.informer({ fieldSelector: "a=b" }), k8s.resource(Vm).informer()];
  for (const leave of others.map((other) => other.subscribe(() => undefined))) leave();
  assert.equal(requests.length, 5);
  assert.equal(requests[1]?.signal.aborted, false);
  second.stop();
  assert.equal(requests[1]?.signal.aborted, true);
});

test("a burst reaches handlers one by one, and subscribers in batches", async (t) => {
  const pass = mockClock(t);
  const watch = openWatch();
  let added = 0;
  const informer = scripted(listOf("1"), watch.answer).vms.informer({ onAdd: () => added++ });
  await informer.start();
  const sizes: number[] = [];
  informer.subscribe(() => sizes.push(informer.getSnapshot().items.length));
  for (let i = 2; i < 102; i++) await watch.send(event("ADDED", vm(`vm-${i}`, String(i))));
  await pass(100);
  assert.deepEqual([added, sizes], [100, [100]]);
});

test("an informer is not live while a proxy holds changes back until the watch ends", async (t) => {
  const pass = mockClock(t);
  const [held, prompt] = [openWatch(), openWatch()];
  const { vms, requests } = scripted(listOf("1"), held.answer, serverAt("2"), prompt.answer, serverAt("3"), serverAt("3"));
  const informer = vms.informer();
  await informer.start();
  await pass(4000);
  await held.send(event("ADDED", vm("a", "2")));
  await held.end();
  await pass(1000);
  assert.deepEqual([names(informer), informer.getSnapshot().live], [["a"], false]);
  await prompt.send(event("ADDED", vm("b", "3")));
  await pass(3200);
  await prompt.end();
  await pass(1000);
  assert.equal(informer.getSnapshot().live, true);
  assert.deepEqual(requests.flatMap(({ query }) => query.timeoutSeconds ?? []), ["4", "4", "8"]);
});

test("a bookmark that comes as a quiet watch ends is no sign of a delay", async (t) => {
  const pass = mockClock(t);
  const watch = openWatch();
  const informer = scripted(listOf("1"), watch.answer).vms.informer();
  await informer.start();
  await pass(4000);
  await watch.send(event("BOOKMARK", { metadata: { resourceVersion: "2" } }));
  await watch.end();
  await pass(1000);
  assert.equal(informer.getSnapshot().live, true);
});

test("a quiet watch stays live and reconnects at once, although its headers only come at its end", async (t) => {
  const pass = mockClock(t);
  const quiet = (_: unknown, query: Record<string, string>) =>
    new Promise<Response>((resolve) => setTimeout(() => resolve(new Response("")), Number(query.timeoutSeconds) * 1000));
  const { vms, requests } = scripted(...Array.from({ length: 8 }, () => [listOf("1"), quiet]).flat());
  const errors: unknown[] = [];
  const informer = vms.informer({ onError: (error) => errors.push(error) });
  await informer.start();
  await pass(100_000);
  assert.deepEqual([errors, informer.getSnapshot().live, requests.length], [[], true, 16]);
});

test("a watch asks for no compression, and ends before a proxy's idle minute", async (t) => {
  t.mock.method(Math, "random", () => 0.999);
  const pass = mockClock(t);
  const rounds = [2, 3, 4, 5, 6, 7].flatMap((version) => [stream(event("ADDED", vm("a", String(version)))), serverAt("9")]);
  const { vms, requests } = scripted(...rounds);
  await Promise.all([take(6, vms.watch({ resourceVersion: "1", idleTimeoutMs: 600_000 })), pass(2000)]);
  assert.deepEqual(requests.flatMap(({ query }) => query.timeoutSeconds ?? []), ["4", "8", "16", "32", "52", "52"]);
  assert.equal(requests[0]?.headers.Range, "bytes=0-");
});

test("a request or watch that does not open is reported", async (t) => {
  const pass = mockClock(t);
  const warned = t.mock.method(console, "warn", () => undefined);
  const { vms } = scripted(listOf("1"), hang, hang);
  const informer = vms.informer();
  await informer.start();
  await pass(100);
  void vms.get("a");
  await pass(10_100);
  const { live, error } = informer.getSnapshot();
  assert.deepEqual([live, error?.message], [false, "no answer from /apis/vm.example.com/v1/namespaces/a/vms after 10 s"]);
  assert.equal(warned.mock.callCount(), 1);
  assert.match(String(warned.mock.calls[0]?.arguments[0]), /no answer from \S+\/vms\/a after 10 s/);
});
