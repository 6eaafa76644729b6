// The entry point of the bundle whose size is limited.
import { createClient } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";

export const vms = createClient({ baseUrl: "/k8s" }).resource(Vm);
