// Follows the page of changes into the field tree. The arguments are Chromium's path and the folders of two sites.
import assert from "node:assert/strict";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = `${pathToFileURL(argv[3])}/`;
const browser = await chromium.launch({
  executablePath: argv[2],
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const page = await browser.newPage();
page.setDefaultTimeout(120_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("requestfailed", (request) => faults.push(`it cannot load ${request.url()}`));

const marks = (path) => page.locator(`.field[data-path="${path}"] > summary .marks .badge`).allTextContents();

async function follow(path) {
  await page.locator("nav").getByText("Changes since").click();
  await page.getByRole("link", { name: path, exact: true }).click();
  return page.locator(".target");
}

try {
  await page.goto(`${root}index.html`);
  assert.match(await (await follow("spec.example.com/zone")).innerText(), /changed[^]*the enum gains "b"/);
  assert.match(await (await follow("spec.floppy")).innerText(), /at floppy: the field is removed \(breaking\)/);
  assert.equal(await (await follow("spec.disk.bus")).getAttribute("data-path"), "spec.disk.bus");
  assert.deepEqual(await marks("spec.disk.bus"), ["new"]);
  assert.deepEqual(await marks("spec.disk"), ["1 change inside"]);
  assert.deepEqual(await marks("spec.image"), ["new", "breaking"]);

  // The same type at another path has not changed.
  await page.locator('.field[data-path="spec.disks"] > summary > code').click();
  await page.locator('.field[data-path="spec.disks.bus"]').waitFor();
  assert.deepEqual(await marks("spec.disks.bus"), []);

  await page.goto(`${pathToFileURL(argv[4])}/grove.example.com/v1/tree.html#spec.forks.forks.leaf.colour`);
  assert.deepEqual(await marks("spec.forks.forks.leaf.colour"), ["new"]);
  assert.deepEqual(await marks("spec.forks.forks"), []);
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
