import { test } from "node:test";

import { run } from "./deployments.page.js";
import { setting } from "./setting.js";

test("every operation works on Deployments", async () => void (await run(setting("PROXY_URL"))));
