import { memo, useState } from "react";

import { useCluster } from "./cluster.js";
import { ConfirmDelete } from "./confirm-delete.js";
import type { Stored } from "./gen/client.js";
import type { Vm } from "./gen/vm.example.com/v1.js";
import { useWrite } from "./use-write.js";
import { stateOf } from "./vm-state.js";

/** The informer keeps an unchanged object's identity, so with `memo` a change renders only its own row. */
export const VmRow = memo(function VmRow({ vm }: { vm: Stored<Vm> }) {
  const { name, uid, deletionTimestamp } = vm.metadata;
  const { vms } = useCluster();
  const { pending, write } = useWrite(name);
  const [confirming, setConfirming] = useState(false);
  const { label, tone, note } = stateOf(vm);

  // Unlike a patch with a computed number, modify loses no click when two people press at once.
  const addCores = (count: number) => write("resize", () => vms.modify(name, (latest) => { latest.spec.cpu += count; }));
  const start = () => write("start", () => vms.patch(name, { spec: { stopped: null } }));
  const stop = () => write("stop", () => vms.patch(name, { spec: { stopped: true } }));
  // The uid spares a new machine that has taken this one's name.
  const remove = () => write("delete", () => vms.delete(name, { preconditions: { uid } }));

  return (
    <li aria-label={name} aria-busy={pending}>
      <div>
        <h2 title={name}>{name}</h2>
        <p className="note" title={note}>{note}</p>
      </div>
      <span className={`badge ${pending ? "busy" : tone}`}>{pending ? "Saving" : label}</span>
      <fieldset aria-label={`Actions on ${name}`} disabled={deletionTimestamp !== undefined}>
        <button aria-label="Fewer cores" onClick={() => addCores(-1)}>−</button>
        <span className="cores">{vm.spec.cpu} CPU</span>
        <button aria-label="More cores" onClick={() => addCores(1)}>+</button>
        <button className="power" onClick={vm.spec.stopped ? start : stop}>{vm.spec.stopped ? "Start" : "Stop"}</button>
        <button className="danger" onClick={() => setConfirming(true)}>Delete</button>
      </fieldset>
      {confirming && <ConfirmDelete name={name} onConfirm={remove} onClose={() => setConfirming(false)} />}
    </li>
  );
});
