import { createClient, type Stored } from "./gen/client.js";
import { Route, type RouteFilter, type RouteRollout } from "./gen/example.com/v1.js";
import type * as v2 from "./gen/example.com/v2.js";
import type { Manifest } from "./gen/meta.js";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Holds<T extends true[]> = T;
type Spec = Required<Stored<Route>["spec"]>;

export type Claims = Holds<[
  Same<Spec["backends"][number]["weight"], number>,
  Same<Spec["limits"][string]["unit"], "second" | "minute">,
  Same<Spec["limits"][string]["burst"], number | null>,
  Same<Spec["rollout"]["mode"], "Rolling" | "Recreate">,
  Same<Stored<Route>["status"]["ready"], boolean>,
  Same<Stored<Route & { mine?: 1 }>["mine"], 1 | undefined>,
  Same<Required<Route["spec"]>["backends"][number]["weight"], number | undefined>,
  // The storage version lacks this default, so a read does not fill it in.
  Same<Stored<v2.Route>["spec"]["owner"], string | undefined>,
]>;

// @ts-expect-error a parent without a default may be absent
export const noParent = (route: Stored<Route>) => route.spec.rollout.mode;

export const mirrorOf = (filter: RouteFilter): string => (filter.type === "Mirror" ? filter.mirror : "");
export const nameOf = <T extends Manifest>(object: Stored<T>): string => object.metadata.name;

export const filters: RouteFilter[] = [
  { type: "Drop" },
  { type: "Redirect", redirect: {} },
  // @ts-expect-error the field of this type is missing
  { type: "Redirect" },
  // @ts-expect-error the field belongs to another type
  { type: "Drop", mirror: "a" },
  // @ts-expect-error a misspelt field
  { type: "Redirect", redirect: { cod: 301 } },
];

export const rollouts: RouteRollout[] = [
  { surge: 1 },
  { since: "a rule that is not understood changes nothing" },
  // @ts-expect-error the default is the only mode that takes a surge
  { mode: "Recreate", surge: 1 },
  // @ts-expect-error these two exclude each other
  { percent: 1, fraction: "1/2" },
];

export async function useClient(): Promise<number[]> {
  const routes = createClient({ baseUrl: "/k8s" }).resource(Route).namespace("a");
  const route = await routes.create({ metadata: { name: "a" }, spec: { backends: [{ name: "b" }] } });
  await routes.replace(route);
  await routes.modify("a", (current) => void current.spec.filters?.push({ type: "Drop" }));
  await routes.patch("a", { spec: { rollout: { mode: "Recreate", surge: null } } });
  await routes.apply({ metadata: { name: "a" }, spec: { filters: [{ type: "Mirror" }] } }, { fieldManager: "ui" });
  const written: Route = route;
  await routes.status.replace(written);
  const { items } = await routes.list();
  const weights = items.flatMap((item) => item.spec.backends?.map((backend) => backend.weight) ?? []);
  return weights.concat(route.spec.filters?.map((filter) => (filter.type === "Redirect" ? filter.redirect.code : 0)) ?? []);
}
