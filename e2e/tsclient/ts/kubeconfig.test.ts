import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { createRequire, Module } from "node:module";
import { connect, type AddressInfo } from "node:net";
import { delimiter } from "node:path";
import { pipeline } from "node:stream";
import { test, type TestContext } from "node:test";

import * as clientNode1 from "@kubernetes/client-node";

import { fails } from "./expect.js";
import { createClient } from "./gen/client.js";
import { kubeConfigTransport, loadKubeConfig, type KubeConfigLike } from "./gen/node.js";
import { Cactus } from "./gen/vm.example.com/v1.js";
import { exerciseCustomResources } from "./operations.js";
import { setting } from "./setting.js";

// 2.x imports an undici that cannot load before Node 22. The transport never reaches it, so an empty one will do.
if (parseInt(process.versions.node) < 22) {
  const require = createRequire(import.meta.resolve("client-node2"));
  require.cache[require.resolve("undici")] = Object.assign(new Module("undici"), { loaded: true });
}
const clientNode2 = await import("client-node2");

const clientOf = (kubeConfig: KubeConfigLike) => createClient({ transport: kubeConfigTransport(kubeConfig) });
const listKind = async (kubeConfig: KubeConfigLike) => (await clientOf(kubeConfig).resource(Cactus).list()).kind;

/** Starts a proxy whose every tunnel leads to `server`. It notes where each was asked to lead. */
async function startProxy(t: TestContext, server: URL) {
  const tunnels: (string | undefined)[] = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    t.after(() => socket.destroy());
    pipeline(socket, connect(Number(server.port), server.hostname), socket, () => undefined);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return { address: `127.0.0.1:${(proxy.address() as AddressInfo).port}`, tunnels };
}

/** Writes each as a kubeconfig, lists them in KUBECONFIG after a missing and an empty one, and sets the proxy variables. */
function setEnvironment(configs: object[], proxies: Record<string, string> = {}) {
  mkdirSync("kube", { recursive: true });
  const texts = ["# empty\n", ...configs.map((config) => JSON.stringify({ apiVersion: "v1", kind: "Config", ...config }))];
  texts.forEach((text, i) => writeFileSync(`kube/${i}`, text));
  const KUBECONFIG = ["kube/missing", ...texts.map((_, i) => `kube/${i}`)].join(delimiter);
  Object.assign(process.env, { KUBECONFIG, HTTPS_PROXY: "", https_proxy: "", NO_PROXY: "", no_proxy: "" }, proxies);
}

for (const [version, clientNode] of [["1.x", clientNode1], ["2.x", clientNode2]] as const) {
  const { KubeConfig, loadAllYaml } = clientNode;
  const load = () => loadKubeConfig<InstanceType<typeof KubeConfig>>({ KubeConfig, loadAllYaml });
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
    const { address, tunnels } = await startProxy(t, server);
    assert.equal(await listKind(configOf({ proxyUrl: `http://${address}` })), "CactusList");
    assert.equal(tunnels.length, 1);
  });

  const fileOf = (name: string, url: string, credentials: object = { token }) => ({
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { server: url, "certificate-authority-data": caData, "tls-server-name": cluster.tlsServerName ?? "localhost" } }],
    users: [{ name, user: credentials }],
  });

  test(`${version}: in KUBECONFIG, the first file to set something wins`, async () => {
    const elsewhere = `${cluster.server}/elsewhere`;
    setEnvironment([{}, fileOf("a", cluster.server), fileOf("a", elsewhere, { token: "wrong" }), fileOf("b", elsewhere)]);
    const kubeConfig = await load();
    assert.equal(await listKind(kubeConfig), "CactusList");
    assert.deepEqual(kubeConfig.contexts.map(({ name }) => name), ["a", "b"]);
    process.env["KUBECONFIG"] = "kube/missing";
    await assert.rejects(load(), /none of the files in KUBECONFIG exists/);
  });

  test(`${version}: an incomplete entry matters only if it is used, and keeps its name`, async () => {
    const incomplete = { contexts: [{ name: "b", context: { cluster: "" } }], clusters: [{ name: "c", cluster: { server: "" } }] };
    setEnvironment([incomplete, ...["a", "b", "c"].map((name) => fileOf(name, cluster.server))]);
    const kubeConfig = await load();
    assert.equal(await listKind(kubeConfig), "CactusList");
    for (const context of ["b", "c"]) {
      kubeConfig.setCurrentContext(context);
      assert.ok(!kubeConfig.getCurrentCluster(), context);
    }
    writeFileSync("kube/1", "clusters: [");
    await assert.rejects(load(), /cannot load the kubeconfig kube\/1/);
  });

  test(`${version}: impersonation`, async (t) => {
    const seen: [string, unknown][] = [];
    const recorder = createServer((request, response) => {
      seen.push(...Object.entries(request.headersDistinct).filter(([name]) => name.startsWith("impersonate-")));
      response.end('{"kind":"Seen","metadata":{}}');
    });
    await once(recorder.listen(0, "127.0.0.1"), "listening");
    t.after(() => recorder.close());
    const local = { server: `http://127.0.0.1:${(recorder.address() as AddressInfo).port}`, "insecure-skip-tls-verify": true };
    const credentials = { as: "bob", "as-uid": "7", "as-groups": ["dev", "qa"], "as-user-extra": { "a.test/scope": ["x"] } };
    setEnvironment([{ ...fileOf("a", "", credentials), clusters: [{ name: "a", cluster: local }] }]);
    await listKind(await load());
    assert.deepEqual(Object.fromEntries(seen), {
      "impersonate-user": ["bob"],
      "impersonate-uid": ["7"],
      "impersonate-group": ["dev", "qa"],
      "impersonate-extra-a.test%2fscope": ["x"],
    });
  });

  test(`${version}: tokenFile is found beside its kubeconfig, and read again`, async () => {
    setEnvironment([fileOf("a", cluster.server, { tokenFile: "token" })]);
    writeFileSync("kube/token", "expired");
    const kubeConfig = await load();
    await assert.rejects(listKind(kubeConfig), { name: "ApiError" });
    writeFileSync("kube/token", `${token}\n`);
    assert.equal(await listKind(kubeConfig), "CactusList");
  });

  test(`${version}: HTTPS_PROXY`, async (t) => {
    const { address, tunnels } = await startProxy(t, server);
    setEnvironment([fileOf("a", "https://cluster.test:6443")], { HTTPS_PROXY: address });
    assert.equal(await listKind(await load()), "CactusList");
    assert.deepEqual(tunnels, ["cluster.test:6443"]);
  });

  test(`${version}: NO_PROXY`, async () => {
    const direct = ["localhost", "127.0.0.2", "[::1]", "a.test", "x.a.test", "x.b.test", "c.test:6443", "192.0.2.7", "[2001:db8::1]"];
    const proxied = ["xa.test", "b.test", "c.test", "198.51.100.1", "[2001:db9::1]"];
    const no_proxy = "A.test, .b.test,c.test:6443,,192.0.2.0/24,198.51.100.0/99,2001:db8::/32";
    setEnvironment([...direct, ...proxied].map((host) => fileOf(host, `https://${host}`)), { https_proxy: "http://proxy.test", no_proxy });
    assert.deepEqual((await load()).clusters.flatMap(({ name, proxyUrl }) => (proxyUrl ? name : [])), proxied);
  });

  test(`${version}: a plain HTTP server under a path`, async () => {
    assert.equal(await listKind(configOf({ server: `${setting("PROXY_URL")}/`, skipTLSVerify: true })), "CactusList");
  });

  test(`${version}: an unknown certificate and a missing cluster fail`, async () => {
    assert.match((await fails(listKind(configOf({ caData: undefined })), 0, "NetworkError")).message, /certificate/);
    assert.match((await fails(listKind(new KubeConfig()), 0, "NetworkError")).message, /no current cluster/);
  });
}
