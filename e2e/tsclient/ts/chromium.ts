import type { TestContext } from "node:test";

import { chromium, type Page } from "playwright-core";

import { setting } from "./setting.js";

/** Opens the page that the Go test serves. An uncaught error in it fails the test. */
export async function openPage(t: TestContext): Promise<Page> {
  const browser = await chromium.launch({
    executablePath: setting("CHROMIUM"),
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 960, height: 460 } });
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(setting("PAGE_URL"));
  return page;
}
