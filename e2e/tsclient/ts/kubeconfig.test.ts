import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { createRequire, Module } from "node:module";
import { connect, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { test } from "node:test";

import { KubeConfig as KubeConfig1 } from "@kubernetes/client-node";

import { fails } from "./expect.js";
import { createClient } from "./gen/client.js";
import { kubeConfigTransport, type KubeConfigLike } from "./gen/node.js";
import { Cactus } from "./gen/vm.example.com/v1.js";
import { exerciseCustomResources } from "./operations.js";
import { setting } from "./setting.js";

// 2.x imports an undici that cannot load before Node 22. The transport never reaches it, so an empty one will do.
if (parseInt(process.versions.node) < 22) {
  const require = createRequire(import.meta.resolve("client-node2"));
  require.cache[require.resolve("undici")] = Object.assign(new Module("undici"), { loaded: true });
}
const { KubeConfig: KubeConfig2 } = await import("client-node2");

const clientOf = (kubeConfig: KubeConfigLike) => createClient({ transport: kubeConfigTransport(kubeConfig) });
const listKind = async (kubeConfig: KubeConfigLike) => (await clientOf(kubeConfig).resource(Cactus).list()).kind;

for (const [version, KubeConfig] of [["1.x", KubeConfig1], ["2.x", KubeConfig2]] as const) {
  const fromFile = new KubeConfig();
  fromFile.loadFromFile(setting("TEST_KUBECONFIG"));
  const cluster = fromFile.getCurrentCluster();
  const user = fromFile.getCurrentUser();
  assert.ok(cluster?.caData && user?.token);
  const { caData } = cluster;
  const { token } = user;
  const server = new URL(cluster.server);
  const configOf = (clusterChange: object, credentials: object = user) => {
    const kubeConfig = new KubeConfig();
    kubeConfig.loadFromClusterAndUser({ ...cluster, ...clusterChange }, { name: "test", ...credentials });
    return kubeConfig;
  };

  test(`${version}: every operation works with a kubeconfig`, () => exerciseCustomResources(clientOf(fromFile)));

  test(`${version}: exec credentials`, async () => {
    const credential = JSON.stringify({ kind: "ExecCredential", status: { token } });
    assert.equal(await listKind(configOf({}, { exec: { command: process.execPath, args: ["-p", "process.argv[1]", credential] } })), "CactusList");
  });

  test(`${version}: in-cluster credentials`, async () => {
    const mount = "pod/var/run/secrets/kubernetes.io/serviceaccount";
    mkdirSync(mount, { recursive: true });
    writeFileSync(`${mount}/token`, token);
    writeFileSync(`${mount}/ca.crt`, caData, "base64");
    Object.assign(process.env, { KUBERNETES_SERVICE_HOST: server.hostname, KUBERNETES_SERVICE_PORT: server.port, TOKEN_FILE_PATH: `${mount}/token` });
    const kubeConfig = new KubeConfig();
    kubeConfig.loadFromCluster("pod");
    Object.assign(kubeConfig.clusters[0] ?? {}, { tlsServerName: cluster.tlsServerName });
    assert.equal(await listKind(kubeConfig), "CactusList");
  });

  test(`${version}: a client certificate`, async (t) => {
    const [cert, key] = [readFileSync("local.crt"), readFileSync("local.key")];
    const strict = createTlsServer({ cert, key, ca: cert, requestCert: true }, (_request, response) => response.end('{"kind":"Seen","metadata":{}}'));
    await once(strict.listen(0, "127.0.0.1"), "listening");
    t.after(() => strict.close());
    const local = { server: `https://127.0.0.1:${(strict.address() as AddressInfo).port}`, caFile: "local.crt", tlsServerName: undefined };
    assert.equal(await listKind(configOf(local, { certFile: "local.crt", keyFile: "local.key" })), "Seen");
    // Another user must not inherit the open connection.
    await fails(listKind(configOf(local, {})), 0, "NetworkError");
  });

  test(`${version}: proxy-url`, async (t) => {
    let tunnels = 0;
    const proxy = createServer().on("connect", (_request, socket) => {
      tunnels++;
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      t.after(() => socket.destroy());
      pipeline(socket, connect(Number(server.port), server.hostname), socket, () => undefined);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    t.after(() => proxy.close());
    assert.equal(await listKind(configOf({ proxyUrl: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` })), "CactusList");
    assert.equal(tunnels, 1);
  });

  test(`${version}: a plain HTTP server under a path`, async () => {
    assert.equal(await listKind(configOf({ server: `${setting("PROXY_URL")}/`, skipTLSVerify: true })), "CactusList");
  });

  test(`${version}: an unknown certificate and a missing cluster fail`, async () => {
    assert.match((await fails(listKind(configOf({ caData: undefined })), 0, "NetworkError")).message, /certificate/);
    assert.match((await fails(listKind(new KubeConfig()), 0, "NetworkError")).message, /no current cluster/);
  });
}
