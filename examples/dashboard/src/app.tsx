import { StrictMode, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

import { ApiError, createClient, type Stored } from "./gen/client.js";
import { Vm, type VmSpec } from "./gen/vm.example.com/v1.js";

const namespace = new URLSearchParams(location.search).get("namespace") ?? "default";
const vms = createClient({ baseUrl: "/k8s" }).resource(Vm).namespace(namespace);
const informer = vms.informer();
const images: VmSpec["image"][] = ["debian", "alpine", "fedora"];

/** Shows the outcome of a write. What it changed arrives through the informer, like anybody else's change. */
type Track = (write: Promise<unknown>) => void;

function Dashboard() {
  const { items, synced, error } = useSyncExternalStore(informer.subscribe, informer.getSnapshot);
  const [refusal, setRefusal] = useState<string>();
  const track: Track = (write) => void write.then(() => setRefusal(undefined), (cause) => setRefusal(explain(cause)));
  const problem = error?.message ?? refusal;

  return (
    <>
      <header>
        <div>
          <h1>Virtual machines</h1>
          <p>{items.length} in namespace <b>{namespace}</b></p>
        </div>
        <span role="status" className={synced && !error ? "badge on" : "badge"}>
          {error ? "Reconnecting" : synced ? "Live" : "Loading"}
        </span>
      </header>
      {problem && <p role="alert">{problem}</p>}
      <section>
        <table>
          <thead>
            <tr><th>Name</th><th>State</th><th>Image</th><th>Cores</th><td /></tr>
          </thead>
          <tbody>
            {items.map((vm) => <Row key={vm.metadata.uid} vm={vm} track={track} />)}
            {synced && items.length === 0 && <tr><td colSpan={5} className="empty">No machines yet.</td></tr>}
          </tbody>
        </table>
        <CreateForm track={track} />
      </section>
    </>
  );
}

function Row({ vm: { metadata: { name }, spec }, track }: { vm: Stored<Vm>; track: Track }) {
  // Unlike a patch with a computed number, modify loses no click when two people press at once.
  const addCores = (count: number) => track(vms.modify(name, (vm) => { vm.spec.cpu += count; }));
  const toggle = () => track(vms.patch(name, { spec: { stopped: spec.stopped ? null : true } }));

  return (
    <tr>
      <th scope="row">{name}</th>
      <td><span className={spec.stopped ? "badge" : "badge on"}>{spec.stopped ? "Off" : "On"}</span></td>
      <td>{spec.image}</td>
      <td>
        <button aria-label="Fewer cores" onClick={() => addCores(-1)}>−</button>
        <span className="cores">{spec.cpu}</span>
        <button aria-label="More cores" onClick={() => addCores(1)}>+</button>
      </td>
      <td className="actions">
        <button onClick={toggle}>{spec.stopped ? "Start" : "Stop"}</button>
        <button className="danger" onClick={() => track(vms.delete(name))}>Delete</button>
      </td>
    </tr>
  );
}

function CreateForm({ track }: { track: Track }) {
  const [name, setName] = useState("");
  const [image, setImage] = useState<VmSpec["image"]>("debian");

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        track(vms.create({ metadata: { name }, spec: { image, cpu: 1 } }).then(() => setName("")));
      }}
    >
      <input aria-label="Name" placeholder="Name of a new machine" required value={name} onChange={(event) => setName(event.target.value)} />
      <select aria-label="Image" value={image} onChange={(event) => setImage(images[event.target.selectedIndex])}>
        {images.map((option) => <option key={option}>{option}</option>)}
      </select>
      <button className="primary">Create</button>
    </form>
  );
}

function explain(cause: unknown): string {
  if (!(cause instanceof ApiError)) return String(cause);
  return cause.status.details?.causes?.[0]?.message ?? cause.message;
}

createRoot(document.body.appendChild(document.createElement("main"))).render(<StrictMode><Dashboard /></StrictMode>);
