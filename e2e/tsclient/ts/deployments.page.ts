import { review } from "./deployments.access.js";
import { Deployment, type DeploymentSpec } from "./gen/apps/v1.js";
import { createClient } from "./gen/client.js";
import { exerciseNamespaced } from "./operations.js";

const labels = { app: "web" };
const required: DeploymentSpec = {
  selector: { matchLabels: labels },
  template: { metadata: { labels }, spec: { containers: [{ name: "web", image: "web" }] } },
};

export async function run(baseUrl = "/k8s"): Promise<string> {
  const k8s = createClient({ baseUrl });
  await exerciseNamespaced(k8s, Deployment, required);
  const deployments = k8s.resource(Deployment).namespace("team-a");
  await deployments.apply({ metadata: { name: "typed" }, spec: required }, { fieldManager: "test" });
  await deployments.patch("typed", { spec: { strategy: { type: "Recreate", rollingUpdate: null } } });
  await deployments.replace({ metadata: { name: "typed" }, spec: required });
  await deployments.delete("typed");
  await review(k8s);
  return "done";
}
