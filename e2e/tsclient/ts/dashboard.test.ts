import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { test, type TestContext } from "node:test";

import type { Locator, Page } from "playwright-core";

import { openPage } from "./chromium.js";
import { setting } from "./setting.js";

const vms = "vm.example.com/v1/namespaces/default/vms";

/** Stands for somebody else who uses the cluster. */
async function call(method: string, path: string, body?: object | string) {
  const type = method === "PATCH" ? "merge-patch+json" : typeof body === "string" ? "yaml" : "json";
  const response = await fetch(`${setting("PAGE_URL")}/k8s/apis/${path}`, {
    method,
    headers: { "Content-Type": `application/${type}` },
    body: typeof body === "object" ? JSON.stringify(body) : (body ?? null),
  });
  assert.ok(response.ok, await response.clone().text());
  return (await response.json()) as { spec: { cpu: number }; metadata: { deletionTimestamp?: string } };
}

const create = (name: string, spec: object = { image: "debian", cpu: 1 }, metadata = {}) =>
  call("POST", vms, { apiVersion: "vm.example.com/v1", kind: "Vm", metadata: { name, ...metadata }, spec });

/** Starts a relay in front of the site. Unlike a browser's offline mode, it also cuts what is already open. */
async function startRelay(t: TestContext) {
  const sockets = new Set<Socket>();
  let up = true;
  const server = createServer((browser) => {
    if (!up) return void browser.destroy();
    const site = connect(Number(new URL(setting("PAGE_URL")).port), "127.0.0.1");
    for (const socket of [browser, site]) sockets.add(socket.on("error", () => socket.destroy()));
    browser.pipe(site).pipe(browser);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => void server.close());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    cut() {
      up = false;
      for (const socket of sockets) socket.destroy();
    },
    restore() {
      up = true;
    },
  };
}

/** Holds the page's next write back until the function that this returns is called. */
async function holdNextWrite(page: Page) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/k8s/**", (route) => released.then(() => route.continue()), { times: 1 });
  return release;
}

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  assert.ok(box);
  return box;
}

test("the dashboard", async (t) => {
  const relay = await startRelay(t);
  const page = await openPage(t);
  const desktop = { width: 1100, height: 560 };
  page.setDefaultTimeout(20_000);
  await page.setViewportSize(desktop);
  let framesReceived = 0;
  page.on("websocket", (socket) => socket.on("framereceived", () => framesReceived++));
  await page.goto(relay.url);

  const row = (name: string) => page.getByRole("listitem", { name, exact: true });
  const button = (name: string, label: string) => row(name).getByRole("button", { name: label, exact: true });
  const sees = (name: string, text: string) => row(name).getByText(text, { exact: true }).waitFor();
  const alert = (text: string) => page.getByRole("alert").filter({ hasText: text });
  const confirm = page.getByRole("button", { name: "Delete machine" });
  const form = page.getByRole("form");
  const live = page.getByRole("status").getByText("Live");
  const picture = async (name: string) => {
    if (!process.env.SCREENSHOTS) return;
    await page.mouse.move(0, 0);
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  };
  const assertInView = async (locator: Locator) => {
    const { x, y, width, height } = await boxOf(locator);
    const view = page.viewportSize() ?? desktop;
    assert.ok(x >= 0 && y >= 0 && x + width <= view.width && y + height <= view.height, `${String(locator)} is out of view`);
  };

  await t.test("says how to install a missing CRD, and goes live once it is there", async () => {
    await alert("kubectl apply -f crd.yaml").waitFor();
    await picture("missing");
    await call("POST", "apiextensions.k8s.io/v1/customresourcedefinitions", await readFile("crd.yaml", "utf8"));
    await live.waitFor();
    await page.getByText("No machines yet.").waitFor();
  });

  await t.test("follows other people's changes", async () => {
    await create("build-runner", { image: "fedora", cpu: 8 });
    await create("database", { image: "debian", cpu: 4 });
    await call("PATCH", `${vms}/build-runner/status`, { status: { address: "10.0.4.17" } });
    await call("PATCH", `${vms}/database/status`, { status: { conditions: [{ type: "Ready", status: "False", message: "Attaching disks" }] } });
    await row("build-runner").getByText("10.0.4.17").waitFor();
    await sees("database", "Attaching disks");
    assert.ok(framesReceived > 0, "the changes did not come over WebSocket");
  });

  await t.test("keeps the next name during a slow create", async () => {
    const release = await holdNextWrite(page);
    await form.getByLabel("Name").fill("sandbox");
    assert.equal(await form.getByLabel("Image").inputValue(), "debian");
    await form.getByLabel("Image").selectOption("alpine");
    await page.getByRole("button", { name: "Create" }).click();
    await page.getByRole("button", { name: "Creating…" }).waitFor();
    await form.getByLabel("Name").fill("web");
    release();
    await page.getByRole("button", { name: "Create" }).waitFor();
    await sees("sandbox", "1 CPU");
    assert.equal(await form.getByLabel("Name").inputValue(), "web");
  });

  await t.test("shows the server's cause at its field", async () => {
    await form.getByLabel("Image").selectOption("fedora");
    await page.getByRole("button", { name: "Create" }).click();
    await form.locator("[type=number][aria-invalid=true] + p").getByText("Fedora needs at least 2 cores", { exact: true }).waitFor();
  });

  await t.test("shows that a call is pending", async () => {
    const release = await holdNextWrite(page);
    await button("sandbox", "Stop").click();
    await sees("sandbox", "Saving");
    release();
    await sees("sandbox", "Off");
    assert.deepEqual((await call("GET", `${vms}/sandbox`)).spec, { image: "alpine", cpu: 1, stopped: true });
  });

  await t.test("names the finalizer that holds a deletion up", async () => {
    await create("staging", undefined, { finalizers: ["example.com/backup"] });
    await button("staging", "Delete").click();
    await confirm.click();
    await sees("staging", "Waiting for example.com/backup");
    assert.ok(await button("staging", "Stop").isDisabled());
    await picture("screenshot");
    await page.setViewportSize({ width: 375, height: 1000 });
    await assertInView(button("staging", "Delete"));
    await picture("phone");
    await page.setViewportSize(desktop);
    await call("PATCH", `${vms}/staging`, { metadata: { finalizers: null } });
    await row("staging").waitFor({ state: "detached" });
  });

  await t.test("counts both clicks of a double click on one button", async () => {
    await button("database", "More cores").dblclick();
    await sees("database", "6 CPU");
  });

  for (let number = 10; number < 30; number++) await create(`worker-${number}`);

  await t.test("lets the second click of a double click reach no other machine", async (t) => {
    const writes: string[] = [];
    page.on("request", (request) => request.method() !== "GET" && writes.push(`${request.method()} ${request.url().split("/").at(-1)}`));
    t.after(() => page.removeAllListeners("request"));
    await button("worker-10", "Delete").dblclick();
    await picture("confirm");
    await confirm.click();
    await row("worker-10").waitFor({ state: "detached" });
    // The worst case: the dialog has gone, and a button is under the pointer.
    await button("worker-11", "Stop").hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button("worker-12", "Stop").click();
    await sees("worker-12", "Off");
    assert.deepEqual(writes, ["DELETE worker-10", "PATCH worker-12"]);
  });

  await t.test("shows a refusal in view, moves no row for it, and drops it after a write that works", async () => {
    const fewer = button("worker-29", "Fewer cores");
    await fewer.scrollIntoViewIfNeeded();
    const before = await boxOf(fewer);
    await fewer.click();
    await assertInView(alert("greater than or equal to 1"));
    assert.deepEqual(await boxOf(fewer), before);
    await button("worker-29", "More cores").click();
    await sees("worker-29", "2 CPU");
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  await t.test("shows a failed write beside a failed watch, and neither after recovery", async () => {
    relay.cut();
    await alert("may be out of date").waitFor();
    assert.equal(await live.count(), 0);
    await button("worker-25", "Stop").click();
    await assertInView(alert("Could not stop worker-25"));
    await assertInView(alert("may be out of date"));
    await picture("offline");
    relay.restore();
    await live.waitFor();
    await page.getByRole("alert").first().waitFor({ state: "detached" });
  });

  await t.test("keeps the buttons in view with the longest name, also on a phone", async () => {
    const name = "c".repeat(253);
    await create(name, { image: "debian", cpu: 16 });
    for (const size of [desktop, { width: 320, height: 700 }]) {
      await page.setViewportSize(size);
      await button(name, "More cores").click();
      await assertInView(alert("less than or equal to 16"));
      for (const label of ["Fewer cores", "Stop", "Delete"]) await assertInView(button(name, label));
      await assertInView(row(name).getByRole("heading"));
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), size.width);
      await picture(`width-${size.width}`);
      await page.getByRole("button", { name: "Dismiss" }).click();
    }
  });
});
