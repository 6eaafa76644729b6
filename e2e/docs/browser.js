/* global document, getComputedStyle, innerWidth, scrollY */

// Uses a generated site from file:// as a reader would. The arguments are Chromium's path and the site's folder.
import assert from "node:assert/strict";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = `${pathToFileURL(argv[3])}/`;
const route = `${root}gateway.networking.k8s.io/v1/httproute.html`;
const browser = await chromium.launch({
  executablePath: argv[2],
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(120_000);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("dialog", (dialog) => faults.push(`a dialog says ${dialog.message()}`) && dialog.dismiss());
page.on("request", (request) => request.url().startsWith(root) || faults.push(`it loads ${request.url()}`));
page.on("requestfailed", (request) => faults.push(`it cannot load ${request.url()}`));

const row = (path) => page.locator(`.field[data-path="${path}"] > summary`);
const focused = () => page.evaluate(() => document.activeElement.parentElement.dataset.path);
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

async function search(query, first) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(query);
  await page.locator("[role=option][aria-selected=true] .path").getByText(first, { exact: true }).or(page.getByText("No matches")).first().waitFor();
  assert.equal(await page.locator("[role=option] .path").first().textContent(), first);
}

async function isInView(locator) {
  const { y } = await locator.boundingBox();
  return y >= 50 && y < page.viewportSize().height;
}

async function searchesAndFollows() {
  await page.goto(`${root}index.html`);
  await search("httproute rules[0].matches.path.type", "HTTPRoute.spec.rules.matches.path.type");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${route}#spec.rules.matches.path.type`);
  assert.ok(await isInView(row("spec.rules.matches.path.type")));
  assert.match(await page.locator(".target").innerText(), /Default\s*PathPrefix/);

  const before = await page.evaluate(() => scrollY);
  await search("backendRefs.weight", "HTTPRoute.spec.rules.backendRefs.weight"); // this page's kind comes first
  assert.equal(await page.evaluate(() => scrollY), before, "searching scrolled the page");
  await page.keyboard.press("Enter");
  await page.locator('.target[data-path="spec.rules.backendRefs.weight"]').waitFor();

  await search("PathMatchType", "PathMatchType");
  await page.keyboard.press("Enter");
  await page.waitForURL(/v1\.html#gateway.networking.k8s.io-v1-pathmatchtype$/);
  assert.ok(await isInView(page.locator(":target h3")));
}

async function foldsByMouseAndKeyboard() {
  await page.goto(route);
  assert.equal(await row("spec.rules.matches").count(), 0);
  await row("spec.rules").locator("code").first().click();
  await row("spec.rules.matches").waitFor();
  await page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "spec.rules.name");
  await page.keyboard.press("ArrowDown");
  assert.equal(await focused(), "spec.rules.matches");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await focused(), "spec.rules");
  assert.ok(await row("spec.rules.matches").isHidden());
  await page.getByText("Fold all", { exact: true }).click();
  assert.ok(await row("spec.rules").isHidden());
}

async function followsRecursionAndUnions() {
  await page.goto(`${root}grove.example.com/v1/tree.html#spec.forks.forks.forks.leaf.colour`);
  assert.equal(await focused(), "spec.forks.forks.forks.leaf.colour");
  await page.getByText("Unfold all").click();
  assert.ok((await row("spec.tip.opens").isVisible()) && (await row("spec.tip.ripe").isVisible()));
  assert.ok((await page.locator(".tree .field").count()) < 50);
}

async function keepsInputAsText() {
  await page.goto(`${root}example.com/v1/trap.html`);
  await page.getByText("Unfold all").click();
  await search("onerror", "Trap.p1.k<img src=x onerror=alert(1)>");
  await page.keyboard.press("Enter");
  await page.locator(".target").waitFor();
  assert.equal(await page.locator("img").count(), 0);
}

async function switchesTheme() {
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.locator(".theme").click();
  await page.reload();
  assert.equal(await background(), light);
}

async function breaksTitlesBetweenWords() {
  await page.goto(route);
  const lastLine = await page.locator(".side .group", { hasText: "gateway.networking.k8s.io/v1" }).evaluate((link) => {
    link.style.width = "12em";
    const range = document.createRange();
    const pieces = [...link.childNodes].filter((node) => node.data).map((node) => {
      range.selectNode(node);
      return { text: node.data, lines: range.getClientRects() };
    });
    return pieces.filter(({ lines }) => lines[0].top === pieces.at(-1).lines[0].top).map(({ text }) => text).join("");
  });
  assert.match(lastLine, /^(networking\.)?(k8s\.)?(io\/)?v1$/);
}

async function fitsAPhone() {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const address of [`${root}gateway.networking.k8s.io/v1.html`, `${route}#spec.rules.backendRefs.filters.requestRedirect.path.type`]) {
    await page.goto(address);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${address} scrolls sideways`);
  }
  assert.ok(await page.locator(".side").isHidden());
  await page.locator(".menu").click();
  await page.locator(".side").getByText("GRPCRoute").click();
  await page.waitForURL(/grpcroute\.html$/);
}

try {
  for (const check of [searchesAndFollows, foldsByMouseAndKeyboard, followsRecursionAndUnions, keepsInputAsText, switchesTheme, breaksTitlesBetweenWords, fitsAPhone]) {
    await check();
  }
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
