import { columnValue, findCondition, type Stored } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";

interface VmState {
  label: string;
  tone: "good" | "busy" | "idle";
  /** What the machine is waiting for, or else its details. */
  note: string;
}

// What `kubectl get` shows, but for the age, which would stand still between changes.
const columns = Vm.printerColumns.filter((column) => column.type !== "date");

export function stateOf(vm: Stored<Vm>): VmState {
  const { deletionTimestamp, finalizers = [] } = vm.metadata;
  const ready = findCondition(vm, "Ready");
  const details = columns.flatMap((column) => columnValue(column, vm) ?? []).join(" · ");

  if (deletionTimestamp) {
    return { label: "Deleting", tone: "busy", note: finalizers.length > 0 ? `Waiting for ${finalizers.join(", ")}` : details };
  }
  if (vm.spec.stopped) return { label: "Off", tone: "idle", note: details };
  if (ready?.status === "False") return { label: "Not ready", tone: "busy", note: ready.message ?? details };
  return { label: "On", tone: "good", note: details };
}
