import { createContext, use } from "react";

import { createClient, type ClientOptions } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";
import { createNotices } from "./notices.js";

/** Makes all that the page knows of a cluster. The page passes a `baseUrl`, and a test passes the fake's `transport`. */
export function connect(options: ClientOptions, namespace: string) {
  const notices = createNotices();
  const onWarning = (text: string) => notices.show({ topic: text, level: "warning", text });
  const vms = createClient({ ...options, onWarning }).resource(Vm).namespace(namespace);
  return { namespace, vms, informer: vms.informer(), notices };
}

type Cluster = ReturnType<typeof connect>;

export const ClusterContext = createContext<Cluster | undefined>(undefined);

export function useCluster(): Cluster {
  const cluster = use(ClusterContext);
  if (!cluster) throw new Error("useCluster needs a ClusterContext around it");
  return cluster;
}
