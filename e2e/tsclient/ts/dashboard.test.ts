import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./chromium.js";
import { setting } from "./setting.js";

test("the dashboard lists, edits and follows machines", async (t) => {
  // Plain fetch stands for somebody else who uses the cluster.
  const vms = `${setting("PAGE_URL")}/k8s/apis/vm.example.com/v1/namespaces/default/vms`;
  const specOf = async (name: string) => ((await (await fetch(`${vms}/${name}`)).json()) as { spec: object }).spec;
  const create = async (name: string, spec: object) => {
    const body = JSON.stringify({ apiVersion: "vm.example.com/v1", kind: "Vm", metadata: { name }, spec });
    assert.equal((await fetch(vms, { method: "POST", headers: { "Content-Type": "application/json" }, body })).status, 201);
  };

  await create("build-runner", { image: "fedora", cpu: 8 });
  const page = await openPage(t);
  const row = (name: string) => page.getByRole("row").filter({ hasText: name });
  const press = (name: string, button: string) => row(name).getByRole("button", { name: button }).click();
  const sees = (name: string, text: string) => row(name).getByText(text, { exact: true }).waitFor();
  await page.getByRole("status").getByText("Live").waitFor();
  await sees("build-runner", "8");

  await create("database", { image: "debian", cpu: 4 });
  await sees("database", "debian");

  await page.getByLabel("Name").fill("sandbox");
  await page.getByLabel("Image").selectOption("alpine");
  await page.getByRole("button", { name: "Create" }).click();
  await press("sandbox", "Fewer cores");
  await page.getByRole("alert").getByText("greater than or equal to 1").waitFor();
  await press("sandbox", "More cores");
  await sees("sandbox", "2");
  await press("sandbox", "Stop");
  await sees("sandbox", "Off");
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.deepEqual(await specOf("sandbox"), { image: "alpine", cpu: 2, stopped: true });
  if (process.env.SCREENSHOT) await page.mouse.move(0, 0).then(() => page.screenshot({ path: String(process.env.SCREENSHOT) }));

  await press("sandbox", "Start");
  await sees("sandbox", "On");
  assert.deepEqual(await specOf("sandbox"), { image: "alpine", cpu: 2 });
  await press("database", "Delete");
  await row("database").waitFor({ state: "detached" });
  assert.equal((await fetch(`${vms}/database`)).status, 404);
});
