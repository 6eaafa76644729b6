import { equal } from "./expect.js";
import { LocalSubjectAccessReview, SelfSubjectAccessReview } from "./gen/authorization.k8s.io/v1.js";
import type { Client } from "./gen/client.js";

export async function review(k8s: Client): Promise<void> {
  const resourceAttributes = { namespace: "team-a", verb: "delete", resource: "pods" };
  const own = await k8s.resource(SelfSubjectAccessReview).create({ spec: { resourceAttributes } });
  const others = await k8s.resource(LocalSubjectAccessReview).namespace("team-a").create({ spec: { user: "nobody", resourceAttributes } });
  // @ts-expect-error: nothing was stored, so there is no uid
  const uid: string = own.metadata.uid;
  equal([own.status?.allowed, others.status?.allowed, typeof uid], [true, false, "undefined"]);
}
