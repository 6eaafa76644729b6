// Searches a generated site from file://, and reads what it finds. The arguments are Chromium's path and the site's folder.
import assert from "node:assert/strict";
import { rename } from "node:fs/promises";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = `${pathToFileURL(argv[3])}/`;
const route = `${root}gateway.networking.k8s.io/v1/httproute.html`;
const browser = await chromium.launch({
  executablePath: argv[2],
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, hasTouch: true });
page.setDefaultTimeout(60_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));

const box = page.getByRole("combobox");
const status = page.locator(".results [role=status]");
const options = page.getByRole("option");

async function search(query) {
  await box.fill(query);
  await status.getByText("match").waitFor();
  return options.locator(".path").allTextContents();
}

async function loadsAndRetries() {
  const index = `${argv[3]}/assets/search-index.js`;
  await rename(index, `${index}.away`);
  await page.goto(`${root}index.html`);
  const whileLoading = await box.evaluate((input) => {
    input.focus();
    return input.parentElement.querySelector(".results:not([hidden])").textContent;
  });
  assert.match(whileLoading, /Loading/);
  await box.fill("gtw");
  await status.getByText("could not be loaded").waitFor();
  await rename(`${index}.away`, index);
  await page.getByRole("button", { name: "Try again" }).click();
  assert.match(await options.first().innerText(), /^Gateway\s+gtw · /);
}

async function findsWhatPeopleType() {
  const weight = "HTTPRoute.spec.rules.backendRefs.weight";
  const deep = `Maze.spec${".right.left".repeat(10)}.exit`;
  const recursive = "Tree.spec.forks.forks.forks.leaf.colour";
  for (const [query, first] of [
    ["httproutes", "HTTPRoute"],
    ["atlantes", "Atlas"],
    ["httproutes.gateway.networking.k8s.io", "HTTPRoute"],
    ["gtw port listeners", "Gateway.spec.listeners.port"],
    ["weight httproute", weight],
    ["backendRefs httproutes wei", weight],
    ["exit", `Maze.spec${".left".repeat(20)}.exit`],
    [deep, deep],
    [recursive, recursive],
  ]) {
    assert.equal((await search(query))[0], first, query);
  }
  assert.deepEqual(await search("maps.example.com"), ["Maze", "Atlas", "Legend"]);
  assert.deepEqual(await search("maps.example.com/v1"), ["Atlas", "Legend"]);
  assert.deepEqual(await search("maze weight"), []);
  assert.equal((await search("exit")).length, 40);
  assert.match(await status.innerText(), /The best 40/);
}

async function showsYAMLEnumsAndNames() {
  await page.goto(`${route}#spec.rules.filters.requestHeaderModifier.add`);
  assert.equal(await page.locator(".target > .about pre").nth(1).textContent(), 'add:\n- name: "my-header"\n  value: "bar,baz"');

  await page.goto(`${root}maps.example.com/v1/atlas.html#spec.zone`);
  assert.match(await page.locator(".target").innerText(), /string \(30 values\)[^]*zone-1,[^]*zone-30/);

  await search("AtlasWestSecret");
  await box.press("Enter");
  await page.waitForURL(/v1\.html#maps.example.com-v1-atlaswestsecret$/);
  const entry = page.locator(".entry:has(:target)");
  await entry.getByText("other names").waitFor();
  assert.doesNotMatch(await entry.innerText(), /AtlasWestSecret/);
  await entry.getByText("other names").click();
  assert.match(await entry.innerText(), /AtlasWestSecret/);
}

async function closesThePhoneMenu() {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(route);
  await page.locator(".menu").tap();
  await search("weight");
  await options.first().tap();
  await page.locator('.target[data-path="spec.rules.backendRefs.weight"]').waitFor();
  assert.ok(await page.locator(".side").isHidden());
}

try {
  for (const check of [loadsAndRetries, findsWhatPeopleType, showsYAMLEnumsAndNames, closesThePhoneMenu]) {
    await check();
  }
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
