import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { cleanup, configure, fireEvent, render, screen, within } from "@testing-library/react";

import { ClusterContext, connect } from "../src/cluster.js";
import { Dashboard } from "../src/dashboard.js";
import { createFakeCluster } from "../src/gen/fake.js";
import { Vm } from "../src/gen/vm.example.com/v1.js";

configure({ asyncUtilTimeout: 10_000 }); // for a busy machine
afterEach(cleanup);

function machine(name: string, more: Partial<Vm> = {}): Vm {
  const metadata = { name, namespace: "team-a", ...more.metadata };
  return { apiVersion: Vm.apiVersion, kind: Vm.kind, spec: { image: "debian", cpu: 2 }, ...more, metadata };
}

/** Shows the page on a fake cluster that holds `objects`. */
async function open(...objects: Vm[]) {
  const fake = createFakeCluster({ objects });
  const cluster = connect({ transport: fake.transport }, "team-a");
  render(<ClusterContext value={cluster}><Dashboard /></ClusterContext>);
  await screen.findByText("Live");
  return { fake, vms: cluster.vms };
}

const row = (name: string) => within(screen.getByRole("listitem", { name }));
const press = (name: string) => fireEvent.click(screen.getByRole("button", { name }));
const type = (label: string, value: string) => fireEvent.change(screen.getByLabelText(label), { target: { value } });
const nameInForm = () => screen.getByLabelText<HTMLInputElement>("Name").value;

test("shows a machine's printer columns, or why it is not ready", async () => {
  await open(
    machine("web", { status: { address: "10.0.0.1" } }),
    machine("db", { status: { conditions: [{ type: "Ready", status: "False", message: "Attaching disks" }] } }),
  );
  assert.ok(row("web").getByText("debian · 10.0.0.1"));
  assert.ok(row("db").getByText("Attaching disks"));
});

test("loses no click when two resizes conflict", async () => {
  const { vms } = await open(machine("web"));
  press("More cores");
  press("More cores");
  await screen.findByText("4 CPU");
  assert.equal((await vms.get("web")).spec.cpu, 4);
});

test("stops and starts a machine", async () => {
  const { vms } = await open(machine("web"));
  press("Stop");
  assert.ok(screen.getByText("Saving"));
  await screen.findByText("Off");
  press("Start");
  await screen.findByText("On");
  assert.deepEqual((await vms.get("web")).spec, { image: "debian", cpu: 2 });
});

test("deletes only when confirmed, and names the finalizer that it waits for", async () => {
  const { vms } = await open(machine("web", { metadata: { finalizers: ["example.com/backup"] } }));
  press("Delete");
  press("Cancel");
  assert.equal((await vms.get("web")).metadata.deletionTimestamp, undefined);

  press("Delete");
  press("Delete machine");
  await screen.findByText("Waiting for example.com/backup");
  void vms.patch("web", { metadata: { finalizers: null } });
  await screen.findByText("No machines yet.");
});

test("shows a refusal until a write to that machine works", async () => {
  const { fake } = await open(machine("web"));
  fake.fail({ verb: "patch" }, { code: 403, message: "Ask an admin." });
  press("Stop");
  await screen.findByText("Could not stop web. Ask an admin.");
  press("Stop");
  await screen.findByText("Off");
  assert.ok(!screen.queryByRole("alert"));
});

test("creates a machine and clears the name", async () => {
  const { vms } = await open();
  type("Name", "web");
  type("Image", "fedora");
  type("Cores", "3");
  press("Create");
  await screen.findByText("3 CPU");
  assert.deepEqual((await vms.get("web")).spec, { image: "fedora", cpu: 3 });
  assert.equal(nameInForm(), "");
});

test("keeps the next name during a slow create", async () => {
  const { fake } = await open();
  const hold = fake.hold({ verb: "create" });
  type("Name", "web");
  press("Create");
  await screen.findByText("Creating…");
  await hold.reached;
  type("Name", "db");
  hold.release();
  await screen.findByText("Create");
  assert.equal(nameInForm(), "db");
});

test("sends nothing that the schema refuses", async () => {
  const { fake } = await open();
  type("Name", "Not a name");
  type("Cores", "17");
  press("Create");
  await screen.findByRole("spinbutton", { description: /16/ });
  assert.equal(screen.getByLabelText("Name").getAttribute("aria-invalid"), "true");
  assert.ok(fake.requests.every(({ verb }) => verb !== "create"));
});

test("says at the field that a name is taken", async () => {
  await open(machine("web"));
  type("Name", "web");
  press("Create");
  await screen.findByRole("textbox", { description: "This name is taken." });
  assert.equal(nameInForm(), "web");
});

test("says that the list may be out of date while the watch is down", async () => {
  const { fake } = await open(machine("web"));
  const recover = fake.fail({}, new Error("offline"), { times: Infinity });
  fake.disconnect();
  await screen.findByText(/may be out of date/);
  recover();
  await screen.findByText("Live");
  assert.ok(!screen.queryByRole("alert"));
});

test("shows the server's warnings", async () => {
  const fake = createFakeCluster();
  const transport: typeof fake.transport = async (path, init) => {
    const { body, status } = await fake.transport(path, init);
    return new Response(body, { status, headers: { "Content-Type": "application/json", Warning: '299 - "v1 is deprecated"' } });
  };
  render(<ClusterContext value={connect({ transport }, "team-a")}><Dashboard /></ClusterContext>);
  await screen.findByText("Live");
  assert.equal(screen.getByRole("alert").textContent, "v1 is deprecated");
});
