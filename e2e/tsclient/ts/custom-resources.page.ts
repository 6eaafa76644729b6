import { createClient } from "./gen/client.js";
import { exerciseCustomResources } from "./operations.js";

export async function run(): Promise<string> {
  await exerciseCustomResources(createClient({ baseUrl: "/k8s" }));
  return "done";
}
