import assert from "node:assert/strict";
import { test } from "node:test";

import type { BrowserContext } from "playwright-core";

import { openPage } from "./chromium.js";
import type { Actions } from "./scale.page.js";
import { setting } from "./setting.js";

/** Opens a tab. The tabs of one context share the browser's six connections. */
async function openTab(context: BrowserContext) {
  const page = await context.newPage();
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await page.goto(setting("PAGE_URL"));
  const run = <Name extends keyof Actions>(name: Name, ...args: Parameters<Actions[Name]>) =>
    page.evaluate<Awaited<ReturnType<Actions[Name]>>>(`import("/page.js").then((module) => module.default.${name}(...${JSON.stringify(args)}))`);
  return { run, sockets, close: () => page.close() };
}

async function control(action: "backup" | "restore" | "reset"): Promise<void> {
  assert.ok((await fetch(`${setting("CONTROL_URL")}/${action}`, { method: "POST" })).ok, action);
}

test("watching in Chromium, through nginx", async (t) => {
  const browser = (await openPage(t)).context().browser();
  assert.ok(browser);
  const newTab = async () => openTab(await browser.newContext());
  const writer = await newTab();

  // These two take seconds of waiting, so they start first.
  const [crowded, buffered] = [await newTab(), await newTab()];
  await buffered.run("follow", 1, 1, "/defaults");
  const stalled = crowded.run("follow", 30, 30, "/k8s", "http").then(() => crowded.run("firstError"));

  await t.test("30 informers in one page leave room for requests", async () => {
    const [apart, together] = [await newTab(), await newTab()];
    await apart.run("follow", 30, 30);
    await together.run("follow", 30, 1);
    await apart.run("create", "a");
    await apart.run("sees", ["a"]);
    await together.run("sees", ["a"]);
    assert.deepEqual([new Set(apart.sockets.map((url) => /absent-\d+/.exec(url)?.[0])).size, together.sockets.length], [30, 1]);
    await Promise.all([apart.close(), together.close()]);
  });

  await t.test("eight tabs follow the server", async () => {
    const context = await browser.newContext();
    const tabs = await Promise.all(Array.from({ length: 8 }, () => openTab(context)));
    for (const tab of tabs) await tab.run("follow", 1, 1);
    await tabs[7]?.run("create", "b");
    for (const tab of tabs) await tab.run("sees", ["a", "b"]);
    assert.ok(tabs.every((tab) => tab.sockets.length > 0));
    await context.close();
  });

  await t.test("where the upgrade fails, HTTP brings the changes or the reason", async () => {
    const tab = await newTab();
    await tab.run("follow", 1, 1, "/no-upgrade");
    await writer.run("delete", "b");
    await tab.run("sees", ["a"]);
    assert.match(await tab.run("refusal"), /found '\(', expected/);
    await tab.close();
  });

  await t.test("a choice of WebSocket is followed, and does not fall back", async () => {
    const [upgraded, refused] = [await newTab(), await newTab()];
    await upgraded.run("follow", 1, 1, "/k8s", "websocket");
    await upgraded.run("sees", ["a"]);
    await writer.run("create", "c");
    await upgraded.run("sees", ["a", "c"]);
    await writer.run("delete", "c");
    assert.equal(upgraded.sockets.length, 1);

    await refused.run("follow", 1, 1, "/no-upgrade", "websocket");
    assert.equal(await refused.run("firstError"), "the WebSocket failed");
    await Promise.all([upgraded.close(), refused.close()]);
  });

  await t.test("behind nginx's defaults, an informer follows but is not live", async () => {
    await buffered.run("sees", ["a"], false);
    await buffered.close();
  });

  await t.test("a watch that finds no free connection is reported", async () => {
    assert.match((await stalled) ?? "", /^no answer from/);
    await crowded.close();
  });

  await t.test("an informer follows a restore and a reset, and a plain watch throws", async () => {
    await control("backup");
    // Enough changes that the restored server does not reach their version by itself.
    for (let i = 0; i < 20; i++) await writer.run("create", "churn").then(() => writer.run("delete", "churn"));
    await writer.run("create", "dead");
    await writer.run("delete", "a");
    await writer.run("follow", 1, 1);
    await writer.run("watch");
    await writer.run("sees", ["dead"]);

    await control("restore");
    await writer.run("create", "new");
    await writer.run("sees", ["a", "new"]);
    assert.match((await writer.run("watchIsLost")) ?? "", /lost version/);

    await control("reset");
    await writer.run("create", "only");
    await writer.run("sees", ["only"]);
    assert.deepEqual(await writer.run("list"), ["only"]);
  });
});
