/* global scrollY */

// Uses the field tree from file:// as a reader would. The arguments are Chromium's path and the site's folder.
import assert from "node:assert/strict";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = `${pathToFileURL(argv[3])}/`;
const [v1, v2] = ["v1", "v2"].map((version) => `${root}example.com/${version}/road.html`);
const weight = "spec.rules.backendRefs.weight";
const browser = await chromium.launch({
  executablePath: argv[2],
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 500 } });
page.setDefaultTimeout(60_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));

const row = (path) => page.locator(`.field[data-path="${path}"] > summary`);
const click = (path) => row(path).locator("code").first().click();
const paths = (selector) => page.locator(selector).evaluateAll((fields) => fields.map((field) => field.dataset.path));
const note = async () => (await page.locator(".missing").allInnerTexts()).join();

async function addressFollowsTheField() {
  await page.goto(v2);
  await click("spec.rules");
  await click("spec.rules.backendRefs");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(`${v2}#${weight}`);
  await click("spec.rules.backendRefs");
  await page.waitForURL(`${v2}#spec.rules`);
}

async function backRestoresTheTree() {
  await click("status");
  await click("spec.pools");
  await click("spec.rules.name");
  const link = row("spec.rules.backendRefs").locator("a");
  await link.scrollIntoViewIfNeeded();
  const [open, top] = [await paths(".field[open]:visible"), await page.evaluate(() => scrollY)];
  for (const leave of [() => link.click(), () => page.goto(`${v2}#${weight}`)]) {
    await leave();
    await page.waitForURL((url) => url.hash !== "#spec.rules.name");
    await page.goBack();
    await page.waitForFunction((y) => scrollY === y, top);
    assert.deepEqual(await paths(".field[open]:visible"), open);
  }
}

async function versionsKeepTheField() {
  await page.locator(".resource").getByRole("link", { name: "v1" }).click();
  await page.waitForURL(`${v1}#spec.rules.name`);
  assert.deepEqual([await paths(".target"), await note()], [["spec.rules.name"], ""]);

  await page.goto(`${v1}#${weight}`);
  assert.deepEqual([await paths(".target"), await note()], [["spec.rules"], `This version of Road has no field ${weight}. This is the nearest one.`]);
  await page.locator('.side a[href*="example.com/v2/road"], .side a[href^="../v2/road"]').click();
  await page.waitForURL(`${v2}#${weight}`);
}

async function findsPastedPaths() {
  const spellings = {
    [weight]: [
      "spec.rules[].backendRefs[].weight", ".spec.rules[0].backendRefs[*].weight", "/spec/rules/0/backendRefs/1/weight", "Road.spec.rules.backendrefs.weight",
      "roads.spec.rules.backendRefs.weight", `{.spec.rules[?(@.name=="a.b")]['backendRefs'][0].weight}`, "$.spec.rules.0.backendRefs.*.weight", "self.spec.rules[0].backendRefs[0].weight:",
    ],
    "spec.pools.size": ["spec.pools.blue.size", "spec.pools[a.b].size", "spec.pools['a.b'].size"],
    "spec.labels": ["spec.labels.app.kubernetes.io/name"],
    metadata: ["metadata.name"],
  };
  for (const [path, all] of Object.entries(spellings)) {
    for (const spelling of all) {
      await page.goto(`${v2}#${spelling}`);
      assert.deepEqual([await paths(".target"), await note()], [[path], ""], spelling);
      await page.waitForURL(`${v2}#${path}`);
    }
  }
  for (const [hash, isMissing] of Object.entries({ "page-fields": false, "gone%": true, "spec.pools.gone": true, "status.gone.phase": true })) {
    await page.goto(`${v2}#${hash}`);
    assert.equal((await note()).includes(`has no field ${hash}.`), isMissing, hash);
  }
}

async function unfoldAllSaysWhenItStops() {
  await page.goto(`${root}g1000.example.com/v1000/road.html`);
  await page.locator(".unfold").click();
  assert.match(await page.locator(".progress").innerText(), /^Stopped at 3,084 rows/);
  await page.locator(".progress button").click();
  assert.equal(await page.locator(".tree .field").count(), 4 + 70 + 70 * 70);
  assert.ok(await page.locator(".progress").isHidden());

  await page.goto(`${root}grove.example.com/v1/tree.html`);
  await page.locator(".unfold").click();
  assert.match(await page.locator(".progress").innerText(), /holds itself stays folded/);
}

async function worksWithoutScripts() {
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(v2);
  await plain.locator(".resource").getByRole("link", { name: "v1" }).click();
  await plain.locator('[data-name="spec"] > summary a').click();
  assert.match(await plain.locator(":target").innerText(), /rules/);
}

try {
  for (const check of [addressFollowsTheField, backRestoresTheTree, versionsKeepTheField, findsPastedPaths, unfoldAllSaysWhenItStops, worksWithoutScripts]) {
    await check();
  }
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
