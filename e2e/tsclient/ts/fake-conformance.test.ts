// Each scenario runs against the fake and against a real server, whose answers are the expected ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Transcript, type Answer } from "./fake-transcript.js";
import { createFakeCluster } from "./gen/fake.js";
import { resources } from "./gen/index.js";
import { setting } from "./setting.js";

const root = "/apis/fake.example.com/v1";
const pools = `${root}/namespaces/default/pools`;

function pool(name: string, spec: object = {}, metadata: object = {}) {
  return { apiVersion: "fake.example.com/v1", kind: "Pool", metadata: { name, ...metadata }, spec };
}

function conforms(name: string, scenario: (server: Transcript) => Promise<void>, skip = false): void {
  void test(name, { skip }, async (t) => {
    const real = new Transcript((path, init) => fetch(setting("PROXY_URL") + path, init));
    const fake = new Transcript(createFakeCluster().transport);
    t.after(() => fetch(setting("PROXY_URL") + pools, { method: "DELETE" }));
    await Promise.all([scenario(real), scenario(fake)]);
    const differences = real.entries.flatMap((entry, i) => {
      const [want, got] = [JSON.stringify(entry), JSON.stringify(fake.entries[i])];
      return want === got ? [] : `server ${want}\nfake   ${got}`;
    });
    assert.ok(differences.length === 0, differences.join("\n"));
    t.diagnostic(`${real.entries.length} answers agree`);
  });
}

conforms("create, defaults and pruning", async (s) => {
  await s.send("POST", pools, { ...pool("a", { ports: [{ port: 80 }], quotas: { x: {} }, extra: { any: null }, typo: 1 }), status: { ready: 1 } });
  await s.send("POST", pools, pool("a"));
  await s.send("POST", pools, pool("b", { size: null, note: null, tier: null }, { labels: {}, finalizers: [] }));
  await s.send("POST", pools, pool("", {}, { generateName: "web-" }));
  await s.send("POST", `${pools}?dryRun=All`, pool("dry"));
  await s.send("GET", `${pools}/dry`);
  await s.send("GET", `${pools}/a`);
  await s.send("POST", `${pools}?fieldValidation=Strict`, pool("c", { typo: 1 }));
  await s.send("POST", `${pools}?fieldValidation=Ignore`, pool("c", { typo: 1 }));
  await s.send("POST", pools, pool("d", {}, { namespace: "other" }));
  await s.send("POST", pools, pool("d", {}, { resourceVersion: "5" }));
  await s.send("POST", "/apis/vm.example.com/v1/cacti", { apiVersion: "vm.example.com/v1", kind: "Cactus", metadata: { name: "a", namespace: "x" } });
  await s.send("POST", "/apis/notes.example.com/v1/namespaces/default/memos", { apiVersion: "notes.example.com/v1", kind: "Memo", metadata: { name: "a" }, text: "", more: 1, status: "kept" });
  await s.patch("merge", "/apis/notes.example.com/v1/namespaces/default/memos/a", { status: "counts" });
  await s.send("GET", "/apis/notes.example.com/v1/namespaces/default/memos/a/status");
  await s.send("GET", `${root}/ponds`);
});

conforms("validation", async (s) => {
  const specs = [{ size: 10 }, { args: "a" }, { tier: "x" }, { note: "too long" }, { ports: [{}] }, { zones: ["a", "a"] }, { args: ["a", "b", "c", "d"] }, { ports: [{ port: 1 }, { port: 1 }] }];
  for (const spec of specs) await s.send("POST", pools, pool("a", spec));
  for (const name of ["", "Upper"]) await s.send("POST", pools, pool(name));
  for (const labels of [{ a: "b c" }, { "a b": "c" }, { a: 1 }]) await s.send("POST", pools, pool("a", {}, { labels }));
});

conforms("replace, status and scale", async (s) => {
  const first = await s.send("POST", pools, pool("a"));
  await s.send("PUT", `${pools}/a`, first);
  await s.send("PUT", `${pools}/a?dryRun=All`, { ...first, spec: { size: 5 } });
  const second = await s.send("PUT", `${pools}/a`, { ...first, spec: { size: 2 }, status: { ready: 9 } });
  await s.send("PUT", `${pools}/a`, first);
  await s.send("PUT", `${pools}/a`, pool("a"));
  await s.send("PUT", `${pools}/a`, { ...second, metadata: { ...second.metadata, uid: "other" } });
  await s.send("PUT", `${pools}/a`, pool("b"));
  await s.send("PUT", `${pools}/b`, pool("b", {}, { resourceVersion: "1" }));
  await s.send("PUT", `${pools}/a/status`, { ...second, metadata: { ...second.metadata, labels: { a: "b" } }, spec: {}, status: { ready: 1, selector: "a=b" } });
  const scale = await s.send("GET", `${pools}/a/scale`);
  await s.send("PUT", `${pools}/a/scale`, { ...scale, spec: {} });
  await s.send("PUT", `${pools}/a/scale`, scale);
  for (const replicas of [3, 10, -1]) await s.patch("merge", `${pools}/a/scale`, { spec: { replicas } });
  await s.patch("merge", `${pools}/a/status`, { status: { phase: null, ready: 3 } });
});

conforms("patches", async (s) => {
  const { metadata } = await s.send("POST", pools, pool("a", { size: 3, args: ["a", "b"], tier: "web" }));
  const merges: object[] = [{ metadata: { labels: { "a/b": "c" } } }, { spec: { size: null, tier: null, constructor: "x" } }, {}, { spec: { size: 10 } }, { spec: { typo: 1 } }, { metadata: { resourceVersion: metadata.resourceVersion } }, { metadata: { name: "b" } }];
  for (const patch of merges) await s.patch("merge", `${pools}/a`, patch);
  await s.patch("merge", `${pools}/a?fieldValidation=Strict`, { spec: { typo: 1 } });
  await s.patch("merge", `${pools}/none`, {});
  await s.patch("strategic-merge", `${pools}/a`, {});
  const operations = [
    { op: "add", path: "/spec/args/-", value: "c" },
    { op: "move", from: "/spec/args/0", path: "/spec/args/1" },
    { op: "copy", from: "/spec/args/0", path: "/spec/note" },
    { op: "replace", path: "/spec/args/2", value: "z" },
    { op: "replace", path: "/spec/tier", value: "db" },
    { op: "remove", path: "/metadata/labels/a~1b" },
    { op: "remove", path: "/spec/zones" },
    { op: "add", path: "/spec/match/a", value: "b" },
    { op: "add", path: "/spec/args/9", value: "b" },
    { op: "test", path: "/spec/size", value: 1 },
    { op: "test", path: "/spec/size", value: 2 },
  ];
  for (const operation of operations) await s.patch("json", `${pools}/a`, [operation]);
});

conforms("apply", async (s) => {
  const apply = (manager: string, spec: object, metadata?: object) => s.patch("apply", `${pools}/a?fieldManager=${manager}`, pool("a", spec, metadata));
  await apply("one", { tier: "web", size: 2, ports: [{ port: 1 }, { port: 2 }], zones: ["a"], match: { a: "b" } }, { labels: { one: "1" } });
  await apply("two", { tier: "web", ports: [{ port: 3 }, { port: 2, name: "x" }], zones: ["b"] }, { labels: { two: "2" } });
  await apply("three", { size: 3, match: { c: "d" } });
  await apply("three&force=true", { size: 3 });
  await apply("one", {});
  await s.patch("merge", `${pools}/a?fieldManager=editor`, { spec: { note: "x" } });
  await apply("two", { note: "y" });
  await apply("two", { ports: [{ port: 2 }, { port: 3 }] });
  await apply("two", {});
  await apply("three", {});
  await apply("three", { typo: 1 });
  await apply("", {});
  await s.patch("apply", `${pools}/a/status?fieldManager=one`, { ...pool("a", { size: 7 }), status: { ready: 1 } });
  await s.patch("apply", `${pools}/none/status?fieldManager=one`, pool("none"));
});

conforms("delete", async (s) => {
  const { metadata } = await s.send("POST", pools, pool("a"));
  await s.send("DELETE", `${pools}/a?dryRun=All`);
  await s.send("DELETE", `${pools}/a`, { preconditions: { uid: "other" } });
  await s.send("DELETE", `${pools}/a`, { preconditions: { resourceVersion: "1" } });
  await s.send("DELETE", `${pools}/a`, { preconditions: { uid: metadata.uid } });
  await s.send("DELETE", `${pools}/a`);
  await s.send("POST", pools, pool("b", {}, { finalizers: ["example.com/a"] }));
  await s.send("DELETE", `${pools}/b`);
  await s.send("DELETE", `${pools}/b`);
  await s.patch("merge", `${pools}/b`, { metadata: { finalizers: ["example.com/b"] } });
  await s.patch("merge", `${pools}/b`, { metadata: { finalizers: null } });
  await s.send("GET", `${pools}/b`);
  for (const name of ["c", "d"]) await s.send("POST", pools, pool(name, {}, { labels: { name } }));
  await s.send("DELETE", `${pools}?labelSelector=name=c`);
  await s.send("DELETE", `${pools}/d?propagationPolicy=Foreground`);
  await s.patch("merge", `${pools}/d`, { metadata: { finalizers: null } });
  await s.send("GET", pools);
});

conforms("lists", async (s) => {
  await s.send("POST", pools, pool("c"));
  await s.send("POST", pools, pool("a", { tier: "web" }, { labels: { env: "live", n: "1" } }));
  await s.send("POST", pools, pool("b", { size: 2 }, { labels: { env: "test", n: "5" } }));
  await s.send("POST", `${root}/namespaces/other/pools`, pool("a"));
  await s.send("GET", `${root}/pools`);
  for (const selector of ["env=live", "env==live", "env!=live", "env", "!env", "env in (live, test),n>1", "env notin (live)", "n<5", "env=", "env in live", "a=b c", "env,"]) {
    await s.send("GET", `${pools}?labelSelector=${encodeURIComponent(selector)}`);
  }
  for (const selector of ["metadata.name=a", "metadata.name!=a,spec.size=2", "spec.tier=", "metadata.namespace==other", "spec.note=a", "name"]) {
    await s.send("GET", `${root}/pools?fieldSelector=${encodeURIComponent(selector)}`);
  }
  const { metadata } = await s.send("GET", `${pools}?limit=2`);
  await s.send("DELETE", `${pools}/c`);
  await s.send("GET", `${pools}?limit=2&continue=${encodeURIComponent(metadata.continue ?? "")}`);
  await s.send("GET", `${pools}?limit=1&labelSelector=env`);
  await s.send("GET", `${pools}?continue=nonsense`);
  await s.send("GET", `${pools}?resourceVersionMatch=Exact&resourceVersion=${metadata.resourceVersion}`);
  await s.send("GET", `${pools}?resourceVersionMatch=NotOlderThan&limit=1&resourceVersion=${metadata.resourceVersion}`, undefined, {}, (page) => page["kind"]);
  await s.send("GET", `${pools}?resourceVersionMatch=NotOlderThan&limit=1&resourceVersion=99999999`);
  await s.send("GET", `${pools}?resourceVersionMatch=NotOlderThan`);
  await s.send("GET", pools, undefined, { Accept: "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1" });
  await s.send("GET", `${pools}/a`, undefined, { Accept: "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1" });
  await s.send("GET", pools, undefined, { Accept: "text/html" });
});

conforms("watches", async (s) => {
  const { metadata } = await s.send("POST", pools, pool("a"));
  await s.patch("merge", `${pools}/a`, { metadata: { labels: { env: "live" } } });
  await s.patch("merge", `${pools}/a`, { spec: { size: 2 } });
  await s.patch("merge", `${pools}/a`, { metadata: { labels: null } });
  await s.send("POST", pools, pool("b", {}, { labels: { env: "live" }, finalizers: ["example.com/a"] }));
  await s.send("DELETE", `${pools}/b`);
  await s.patch("merge", `${pools}/b`, { metadata: { finalizers: null } });
  for (const query of [`resourceVersion=${metadata.resourceVersion}&labelSelector=env`, "resourceVersion=0", "resourceVersion=99999999"]) {
    await s.send("GET", `${pools}?watch=true&timeoutSeconds=1&${query}`);
  }
});

conforms(
  "strategic merge patch",
  async (s) => {
    const deployments = "/apis/apps/v1/namespaces/default/deployments";
    const containers = (answer: Answer) =>
      (answer["spec"] as { template: { spec: { containers: Answer[] } } }).template.spec.containers.map(({ name, image, args, env }) => ({ name, image, args, env }));
    const template = { metadata: { labels: { a: "b" } }, spec: { containers: ["a", "b", "c"].map((name) => ({ name, image: name, args: ["x"] })) } };
    const deployment = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "a" }, spec: { selector: { matchLabels: { a: "b" } }, template } };
    await s.send("POST", deployments, deployment, {}, containers);
    const patches = [
      [{ name: "b", image: "new", args: ["y"], env: [{ name: "A", value: "1" }] }],
      [{ name: "d", image: "d" }],
      [{ name: "c" }, { name: "e", image: "e" }, { name: "a", args: null }],
      [{ name: "b", $patch: "delete" }],
    ];
    for (const list of patches) await s.patch("strategic-merge", `${deployments}/a`, { spec: { template: { spec: { containers: list } } } }, containers);
    await s.send("PUT", `${deployments}/a`, deployment, {}, containers);
  },
  !("apps/v1/Deployment" in resources),
);
