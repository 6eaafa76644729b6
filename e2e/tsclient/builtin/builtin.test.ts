import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { test } from "node:test";

import { fails, take } from "./expect.js";
import { Deployment, type DeploymentCondition } from "./gen/apps/v1.js";
import { createClient, evict, findCondition, listMetadata, listTable, podLogs, rawRequest, rawText, strategicPatch, subresource } from "./gen/client.js";
import { kinds } from "./gen/index.js";
import { setting } from "./setting.js";

const k8s = createClient({ baseUrl: setting("PROXY_URL"), kinds });
const deployments = k8s.resource(Deployment).namespace("default");
const pods = k8s.resource("Pod").namespace("default");
const secrets = k8s.resource("Secret").namespace("default");
const accounts = k8s.resource("ServiceAccount").namespace("default");
const app = { name: "app", image: "app:1" };
const sidecar = { name: "sidecar", image: "sidecar:1" };
await accounts.create({ metadata: { name: "default" } });

test("a strategic patch merges lists by key, and follows directives", async () => {
  const labels = { app: "web" };
  await deployments.create({
    metadata: { name: "web", labels, finalizers: ["example.com/a", "example.com/b"] },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers: [app, sidecar] } } },
  });
  const images = ({ spec }: Deployment) => spec?.template.spec?.containers.map(({ image }) => image);
  const updated = await strategicPatch(deployments, "web", { spec: { template: { spec: { containers: [{ name: "app", image: "app:2" }] } } } });
  assert.deepEqual(images(updated), ["app:2", "sidecar:1"]);

  const replaced = await strategicPatch(deployments, "web", { spec: { template: { spec: { containers: [sidecar, { $patch: "replace" }] } } } }, { dryRun: true });
  assert.deepEqual(images(replaced), ["sidecar:1"]);
  const ordered = await strategicPatch(deployments, "web", { spec: { template: { spec: { "$setElementOrder/containers": [{ name: "sidecar" }, { name: "app" }] } } } });
  assert.deepEqual(images(ordered), ["sidecar:1", "app:2"]);

  const trimmed = await strategicPatch(deployments, "web", {
    metadata: { labels: { app: null }, "$deleteFromPrimitiveList/finalizers": ["example.com/a"] },
    spec: { strategy: { $retainKeys: ["type"], type: "Recreate" }, template: { spec: { containers: [{ name: "sidecar", $patch: "delete" }] } } },
  });
  assert.deepEqual(
    [images(trimmed), trimmed.metadata.labels, trimmed.metadata.finalizers, trimmed.spec?.strategy],
    [["app:2"], undefined, ["example.com/b"], { type: "Recreate" }],
  );

  const conditions = [{ type: "Available", status: "True" }];
  const available = await strategicPatch(deployments, "web", { status: { conditions } }, { subresource: "status" });
  const condition: DeploymentCondition | undefined = findCondition(available, "Available");
  assert.equal(condition?.status, "True");
});

test("the server refuses a strategic patch of a custom resource", async () => {
  // @ts-expect-error a Vm is not built in
  await fails(strategicPatch(k8s.resource("Vm").namespace("default"), "a", {}), 415, "UnsupportedMediaType");
});

export async function doesNotCompile(): Promise<void> {
  // @ts-expect-error the container has no name to be matched by
  await strategicPatch(pods, "a", { spec: { containers: [{ image: "a" }] } });
  // @ts-expect-error no such directive
  await strategicPatch(pods, "a", { spec: { containers: [{ name: "a", $patch: "remove" }] } });
  // @ts-expect-error no such field
  await strategicPatch(pods, "a", { spec: { containers: [{ name: "a", imago: "a" }] } });
  // @ts-expect-error tolerations are replaced whole
  await strategicPatch(pods, "a", { spec: { tolerations: [{ key: "a", $patch: "delete" }] } });
  // @ts-expect-error the server would ignore it
  await strategicPatch(pods, "a", { status: { message: "a" } });
  // @ts-expect-error the namespace is missing
  await strategicPatch(k8s.resource("Pod"), "a", {});
  // @ts-expect-error only Pods are evicted
  await evict(deployments, "a");
  // @ts-expect-error a Secret has no conditions
  findCondition(await secrets.get("a"), "Ready");
  await strategicPatch(pods, "a", { spec: { containers: [{ name: "a", volumeMounts: [{ mountPath: "/a", $patch: "delete" }] }] } });
}

test("a list of Secrets brings no values", async () => {
  const annotations = { "kubectl.kubernetes.io/last-applied-configuration": '{"stringData":{"password":"hunter2"}}', note: "kept" };
  await secrets.create({ metadata: { name: "login", annotations }, stringData: { password: "hunter2" } });
  const [list, table] = [await listMetadata(secrets), await listTable(secrets)];
  assert.doesNotMatch(JSON.stringify([list, table]), /hunter2|aHVudGVyMg/);
  assert.deepEqual(list.items[0]?.metadata.annotations, { note: "kept" });
  assert.deepEqual(table.rows[0]?.cells.slice(0, 3), ["login", "Opaque", 1]);
  const whole = (await listTable(secrets, { includeObject: "Object" })).rows[0]?.object;
  assert.deepEqual([whole?.kind, whole?.data], ["Secret", { password: "aHVudGVyMg==" }]);

  // The server does send the annotation, unless a Table includes no object.
  const headers = { Accept: "application/json;as=Table;v=v1;g=meta.k8s.io" };
  const sent = (includeObject: string) => rawText(k8s, "/api/v1/secrets", { headers, query: { includeObject } });
  assert.match(await sent("Metadata"), /hunter2/);
  assert.doesNotMatch(await sent("None"), /hunter2/);
});

test("an eviction heeds a budget, preconditions and dry runs", async () => {
  const labels = { app: "guarded" };
  const budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
  await pods.create({ metadata: { name: "guarded", labels }, spec: { containers: [app] } });
  await pods.status.patch("guarded", { status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] } });
  await rawRequest(k8s, budgets, { method: "POST", body: { metadata: { name: "all" }, spec: { minAvailable: 1, selector: { matchLabels: labels } } } });
  const refusal = await fails(evict(pods, "guarded", { retries: 0 }), 429, "TooManyRequests");
  assert.equal(refusal.status.details?.causes?.[0]?.reason, "DisruptionBudget");

  await rawRequest(k8s, `${budgets}/all`, { method: "DELETE" });
  await evict(pods, "guarded", { dryRun: true });
  await fails(evict(pods, "guarded", { preconditions: { uid: "another" } }), 409, "Conflict");
  await evict(pods, "guarded");
  await fails(pods.get("guarded"), 404, "NotFound");
});

test("other subresources", async () => {
  interface TokenRequest {
    spec: { expirationSeconds?: number };
    status: { token: string };
  }
  const { status } = await subresource<TokenRequest>(accounts, "token").create("default", { spec: { expirationSeconds: 600 } });
  assert.equal(status.token.split(".").length, 3);

  await pods.create({ metadata: { name: "debugged" }, spec: { containers: [app] } });
  const debuggers = subresource(pods, "ephemeralcontainers");
  await debuggers.patch("debugged", { spec: { ephemeralContainers: [{ name: "first", image: "shell" }] } });
  const pod = await debuggers.get("debugged");
  pod.spec?.ephemeralContainers?.push({ name: "second", image: "shell" });
  const replaced = await debuggers.replace("debugged", pod);
  assert.deepEqual(replaced.spec?.ephemeralContainers?.map(({ name }) => name), ["first", "second"]);
});

test("logs stream from a kubelet through the server", async (t) => {
  // The tests have no kubelet. This stands where the Node says that one is, and each step below writes its answer.
  const kubelet = createServer({ cert: readFileSync("local.crt"), key: readFileSync("local.key") }).listen(0, "127.0.0.1");
  t.after(() => kubelet.close().closeAllConnections());
  await once(kubelet, "listening");
  await k8s.resource("Node").create({
    metadata: { name: "local" },
    status: { addresses: [{ type: "InternalIP", address: "127.0.0.1" }], daemonEndpoints: { kubeletEndpoint: { Port: (kubelet.address() as AddressInfo).port } } },
  });
  await pods.create({ metadata: { name: "talker" }, spec: { nodeName: "local", containers: [app, sidecar] } });
  const answer = (start: string | Buffer) =>
    new Promise<ServerResponse>((resolve) =>
      kubelet.once("request", (_, response) => {
        response.write(start);
        resolve(response);
      }),
    );

  const bytes = Buffer.from("one\r\n\ncafé\nlast");
  const insideLetter = bytes.indexOf("é") + 1;
  const first = answer(bytes.subarray(0, insideLetter));
  const lines = podLogs(pods, "talker", { container: "app", follow: true, tailLines: 0 });
  assert.equal((await lines.next()).value, "one");
  assert.equal((await first).req.url, "/containerLogs/default/talker/app?follow=true&tailLines=0");
  (await first).end(bytes.subarray(insideLetter));
  assert.deepEqual(await take(9, lines), ["", "café", "last"]);

  const left = answer("one\n").then((response) => once(response, "close"));
  assert.deepEqual(await take(1, podLogs(pods, "talker", { container: "app", follow: true })), ["one"]);
  await left;

  const controller = new AbortController();
  const aborted = answer("one\n").then((response) => once(response, "close"));
  const followed = podLogs(pods, "talker", { container: "app", follow: true, signal: controller.signal });
  await followed.next();
  const waiting = followed.next();
  controller.abort();
  await assert.rejects(waiting, { name: "AbortError" });
  await aborted;

  const lost = answer("one\n");
  const cutShort = podLogs(pods, "talker", { container: "app", follow: true });
  await cutShort.next();
  (await lost).destroy();
  assert.deepEqual(await take(9, cutShort), []);

  await fails(podLogs(pods, "talker").next(), 400, "BadRequest");
  await fails(podLogs(pods, "nobody").next(), 404, "NotFound");
});
