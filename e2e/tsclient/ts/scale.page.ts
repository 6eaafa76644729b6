// What scale.test.ts does inside a page.
import { fails, take, until } from "./expect.js";
import { createClient, type Informer, type Stored, type WatchSettings } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";

const vmsAt = (baseUrl: string, watchOver?: WatchSettings["watchOver"]) => createClient({ baseUrl, watchOver }).resource(Vm).namespace("default");
const vms = vmsAt("/k8s");
const informers: Informer<Stored<Vm>>[] = [];
let lost: Promise<unknown> | undefined;

const actions = {
  /** Starts `count` informers that all see every object, on `queries` different queries. */
  async follow(count: number, queries: number, baseUrl = "/k8s", watchOver?: WatchSettings["watchOver"]) {
    const client = vmsAt(baseUrl, watchOver);
    for (let i = 0; i < count; i++) informers.push(client.informer({ labelSelector: `!absent-${i % queries}` }));
    await Promise.all(informers.map((informer) => informer.start()));
  },
  create: (name: string) => vms.create({ metadata: { name }, spec: { cpu: 1 } }),
  delete: (name: string) => vms.delete(name),
  async list() {
    return (await vms.list()).items.map(({ metadata }) => metadata.name);
  },
  /** Waits until every informer holds these objects and no error. */
  sees: (names: string[], live = true) =>
    until(() =>
      informers.every((informer) => {
        const snapshot = informer.getSnapshot();
        return snapshot.live === live && !snapshot.error && snapshot.items.map(({ metadata }) => metadata.name).join() === names.join();
      }),
    ),
  async firstError() {
    const errors = () => informers.flatMap((informer) => informer.getSnapshot().error?.message ?? []);
    await until(() => errors().length > 0);
    return errors()[0];
  },
  /** Starts a plain watch, which `watchIsLost` expects to throw. */
  async watch() {
    const { resourceVersion } = (await vms.list()).metadata;
    lost = fails(take(1, vms.watch({ resourceVersion })), 410, "Expired");
  },
  watchIsLost: () => lost?.then(String),
  refusal: async () => (await fails(take(1, vms.watch({ labelSelector: "((" })), 400, "BadRequest")).message,
};

export type Actions = typeof actions;
export default actions;
