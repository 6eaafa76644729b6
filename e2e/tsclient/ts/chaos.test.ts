import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, get, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface, type Interface } from "node:readline";
import { test } from "node:test";

import { until } from "./expect.js";
import { event, status } from "./fake.js";
import { createClient } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";
import { setting } from "./setting.js";

const changes = 500;
const changesPerFault = 25;

const halfAnEvent = '{"type":"DELETED","object":{"metadata":';

/** The ways in which the proxy ends a watch. */
const faults: ((response: ServerResponse) => void)[] = [
  (response) => response.write(halfAnEvent, () => response.destroy()), // a reset
  (response) => response.end(event("ERROR", status(410))),
  (response) => response.end(halfAnEvent), // a clean cut
  (response) => response.write(halfAnEvent), // a stall
];

/** A proxy that refuses every fifth request, and hands over the open watch when asked. */
function chaosProxy() {
  let requests = 0;
  let open: { response: ServerResponse; lines: Interface } | undefined;
  const server = createServer((request, response) => {
    if (++requests % 5 === 0) return void response.writeHead(502).end("<h1>Bad gateway</h1>");
    const upstream = get(setting("PROXY_URL") + request.url, (answer) => {
      response.writeHead(answer.statusCode ?? 500).flushHeaders();
      const lines = createInterface(answer).on("error", () => response.destroy());
      lines.on("line", (line) => response.write(`${line}\n`)).on("close", () => response.end());
      if (request.url?.includes("watch=true")) open = { response, lines };
    });
    upstream.on("error", () => response.destroy());
    response.on("close", () => upstream.destroy());
  });
  async function seizeWatch(): Promise<ServerResponse> {
    await until(() => open && !open.response.writableEnded && !open.response.destroyed);
    assert.ok(open);
    const { response, lines } = open;
    open = undefined;
    lines.removeAllListeners("line").removeAllListeners("close");
    return response;
  }
  return { server, seizeWatch, requests: () => requests };
}

test("an informer ends equal to the server although its watch is cut, stalled and expired", async (t) => {
  const { server, seizeWatch, requests } = chaosProxy();
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const vmsAt = (baseUrl: string) => createClient({ baseUrl }).resource(Vm).namespace("chaos");
  const vms = vmsAt(setting("PROXY_URL"));

  // The handlers alone must be enough to rebuild the cache, each call following from the one before.
  const replayed = new Map<string, string>();
  const outOfTurn: string[] = [];
  const replay = (uid: string, from: string | undefined, to: string | undefined) => {
    if (replayed.get(uid) !== from || Number(to) <= Number(from)) outOfTurn.push(`${uid} from ${from} to ${to}`);
    if (to) replayed.set(uid, to);
    else replayed.delete(uid);
  };
  const informer = vmsAt(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).informer({
    idleTimeoutMs: 1500,
    onAdd: ({ metadata }) => replay(metadata.uid, undefined, metadata.resourceVersion),
    onUpdate: ({ metadata }, previous) => replay(metadata.uid, previous.metadata.resourceVersion, metadata.resourceVersion),
    onDelete: ({ metadata }) => replay(metadata.uid, replayed.get(metadata.uid) ?? "unknown", undefined),
  });
  await informer.start();
  t.after(informer.stop);

  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const existing = new Set<string>();
  for (let change = 0; change < changes; change++) {
    if (change % changesPerFault === 0) faults[(change / changesPerFault) % faults.length]?.(await seizeWatch());
    const name = `vm-${random(30)}`;
    const spec = { cpu: change + 1, note: "é€😀" };
    if (!existing.has(name)) existing.add((await vms.create({ metadata: { name }, spec })).metadata.name);
    else if (random(3) > 0) await vms.patch(name, { spec });
    else if (existing.delete(name)) await vms.delete(name);
  }

  await vms.create({ metadata: { name: "last" }, spec: { cpu: 1 } });
  await until(() => informer.get("last"));
  const { items } = await vms.list();
  assert.deepEqual(informer.getSnapshot().items, items);
  assert.deepEqual(replayed, new Map(items.map(({ metadata }) => [metadata.uid, metadata.resourceVersion])));
  assert.deepEqual(outOfTurn, []);
  const faultCount = changes / changesPerFault;
  t.diagnostic(`${changes} changes, ${faultCount} faults, ${requests()} requests`);
  assert.ok(requests() <= 5 * faultCount);
  await vms.deleteCollection();
});
