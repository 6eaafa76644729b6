import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { fails, take, until } from "./expect.js";
import { event, hang, listOf, refuse, scripted, serverAt, status, stream, vm } from "./fake.js";
import type { Stored, WatchEvent } from "./gen/client.js";
import type { Vm } from "./gen/vm.example.com/v1.js";

const brief = ({ type, object }: WatchEvent<Stored<Vm>>) => `${type} ${object.metadata.name} ${object.metadata.resourceVersion}`;

test("events survive split UTF-8 and a cut, and the watch resumes from a bookmark", async () => {
  let cancelled = false;
  const bookmark = event("BOOKMARK", { metadata: { resourceVersion: "5" } });
  const { vms, requests } = scripted(
    stream(event("ADDED", vm("a", "2")) + bookmark + event("MODIFIED", vm("a", "6")).slice(0, 40)),
    serverAt("7"),
    stream(event("MODIFIED", vm("a", "6"))),
    refuse(403), // the right to watch is enough
    stream(event("DELETED", vm("a", "7")), "stall", () => (cancelled = true)),
  );
  const events = await take(3, vms.watch({ resourceVersion: "1", labelSelector: "a=b" }));
  assert.deepEqual(events.map(brief), ["ADDED a 2", "MODIFIED a 6", "DELETED a 7"]);
  assert.equal(events[0]?.object.spec.note, "é€😀");
  const watches = requests.filter(({ query }) => query.watch);
  assert.deepEqual(watches.map((r) => r.query.resourceVersion), ["1", "5", "6"]);
  assert.ok(watches.every(({ query }) => query.allowWatchBookmarks === "true" && query.labelSelector === "a=b"));
  assert.ok(cancelled, "leaving the loop closes the stream");
});

test("a cut among the existing objects loses and repeats none", async () => {
  const { vms, requests } = scripted(
    stream(event("ADDED", vm("a", "9")) + event("ADDED", vm("b", "4"))),
    listOf("12", vm("a", "9"), vm("c", "3")),
    stream(event("MODIFIED", vm("c", "13"))),
  );
  assert.deepEqual((await take(5, vms.watch())).map(brief), ["ADDED a 9", "ADDED b 4", "DELETED b 4", "ADDED c 3", "MODIFIED c 13"]);
  assert.equal(requests[2]?.query.resourceVersion, "12");
});

test("a server that fails to send the existing objects is asked for a list", async () => {
  const { vms } = scripted(stream(event("ERROR", status(500))), listOf("2", vm("a", "1")));
  assert.deepEqual((await take(1, vms.watch())).map(brief), ["ADDED a 1"]);
});

test("a dead stream is replaced, whether or not its headers came", async () => {
  const { vms, requests } = scripted(hang, serverAt("1"), stream("", "stall"), serverAt("1"), stream(event("ADDED", vm("a", "2"))));
  const errors: string[] = [];
  await take(1, vms.watch({ resourceVersion: "1", idleTimeoutMs: 50, onError: (error) => errors.push(error.message) }));
  assert.deepEqual(errors, Array(2).fill("the server sent nothing for 50 ms"));
  assert.ok(requests[0]?.signal.aborted && requests[2]?.signal.aborted);
});

test("a slow consumer is not taken for a dead stream", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { vms, requests } = scripted(stream(event("ADDED", vm("a", "2")) + event("ADDED", vm("b", "3"))));
  const events = vms.watch({ resourceVersion: "1" });
  await events.next();
  t.mock.timers.tick(600_000);
  assert.equal((await take(1, events)).length, 1);
  assert.equal(requests.length, 1);
});

test("the pauses double up to a limit, with jitter", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(Math, "random", () => 0);
  const times: number[] = [];
  const { vms } = scripted(...Array(11).fill(() => (times.push(Date.now()), new Response("", { status: 503 }))));
  const controller = new AbortController();
  const done = take(1, vms.watch({ resourceVersion: "1", signal: controller.signal }));
  while (times.length < 11) {
    await setImmediate();
    t.mock.timers.tick(100);
  }
  controller.abort();
  assert.deepEqual(await done, []);
  assert.deepEqual(times.slice(1).map((time, i) => time - (times[i] ?? 0)), [100, 200, 400, 800, 1600, 3200, 6400, 12800, 15000, 15000]);
});

test("what a retry cannot mend is thrown", async () => {
  const { vms } = scripted(stream(event("ERROR", status(410))), refuse(403), stream("<html>Sign in</html>"));
  await fails(take(1, vms.watch()), 410, "Expired");
  await fails(take(1, vms.watch()), 403, "Forbidden");
  await fails(take(1, vms.watch()), 200, "InvalidResponse");
});

test("an informer lists again after a 410 and reports the difference", async () => {
  const { vms, requests } = scripted(
    listOf("5", vm("same", "1"), vm("changed", "2"), vm("gone", "3"), vm("again", "4")),
    stream(event("ERROR", status(410))),
    listOf("9", vm("same", "1"), vm("changed", "6"), vm("again", "7", "another"), vm("new", "8")),
  );
  const calls: string[] = [];
  const informer = vms.informer({
    onAdd: ({ metadata }) => calls.push(`+${metadata.name}`),
    onUpdate: ({ metadata }, previous) => calls.push(`${metadata.name} ${previous.metadata.resourceVersion}>${metadata.resourceVersion}`),
    onDelete: ({ metadata }) => calls.push(`-${metadata.name}`),
    onError: (error) => calls.push(error.message),
  });
  await informer.start();
  const same = informer.get("same");
  await until(() => requests.length === 4);
  informer.stop();
  assert.deepEqual(calls.slice(4), ["-gone", "-again", "changed 2>6", "+again", "+new"]);
  assert.deepEqual(informer.getSnapshot().items.map((item) => item.metadata.name), ["again", "changed", "new", "same"]);
  assert.equal(informer.get("same"), same);
  assert.equal(requests[3]?.query.resourceVersion, "9");
  assert.ok(requests[3]?.signal.aborted);
});

test("an informer runs while it has subscribers, and its snapshot changes only with the news", async () => {
  const { vms, requests } = scripted(listOf("1", vm("a", "1")), refuse(429), serverAt("1"), stream("", "stall"));
  const { subscribe, getSnapshot } = vms.informer();
  assert.equal(getSnapshot(), getSnapshot());
  assert.equal(requests.length, 0);
  const seen = [getSnapshot()];
  const leave = [subscribe(() => seen.push(getSnapshot())), subscribe(() => undefined)];
  await until(() => seen.length === 4);
  assert.deepEqual(seen.map((s) => [s.items.length, s.synced, s.error?.code]), [[0, false, undefined], [1, true, undefined], [1, true, 429], [1, true, undefined]]);
  assert.deepEqual(seen.map((s) => s.live), [false, true, false, true]);
  assert.equal(seen[1]?.items, seen[3]?.items);
  assert.deepEqual(leave.map((unsubscribe) => (unsubscribe(), requests[3]?.signal.aborted)), [false, true]);
});

test("start waits out an outage, and rejects on a refusal, a stop or an abort", async () => {
  const controller = new AbortController();
  const informer = scripted(refuse(403), hang, refuse(503), listOf("1")).vms.informer({ signal: controller.signal });
  await fails(informer.start(), 403, "Forbidden");
  const stopped = informer.start();
  informer.stop();
  await assert.rejects(stopped, { name: "AbortError" });
  await informer.start();
  controller.abort(new RangeError("enough"));
  await assert.rejects(informer.start(), RangeError);
});

test("a handler that throws does not stop the cache", async (t) => {
  const logged = t.mock.method(console, "error", () => undefined);
  const informer = scripted(listOf("2", vm("a", "1"), vm("b", "2"))).vms.informer({ onAdd: () => assert.fail() });
  await informer.start();
  informer.stop();
  assert.deepEqual([informer.getSnapshot().items.length, logged.mock.callCount()], [2, 2]);
});
