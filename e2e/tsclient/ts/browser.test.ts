import assert from "node:assert/strict";
import { test } from "node:test";

import { openPage } from "./chromium.js";

test("the operations work in Chromium", async (t) => {
  const page = await openPage(t);
  assert.equal(await page.evaluate('import("/page.js").then((module) => module.run())'), "done");
});
