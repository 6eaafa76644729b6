import { test } from "node:test";

import { createClient } from "./gen/client.js";
import { exerciseCustomResources } from "./operations.js";
import { setting } from "./setting.js";

test("every operation works through a proxy", () => exerciseCustomResources(createClient({ baseUrl: setting("PROXY_URL") })));
