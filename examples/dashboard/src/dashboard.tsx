import { useEffect, useSyncExternalStore } from "react";

import { useCluster } from "./cluster.js";
import { CreateForm } from "./create-form.js";
import { explain } from "./explain.js";
import { NoticeList } from "./notice-list.js";
import { useSteadyClicks } from "./use-steady-clicks.js";
import { VmRow } from "./vm-row.js";

export function Dashboard() {
  const { namespace, informer, notices } = useCluster();
  const { items, synced, live, error } = useSyncExternalStore(informer.subscribe, informer.getSnapshot);
  const steadyClicks = useSteadyClicks();
  const problem = error && explain(error);

  // What failed while the cluster was away says nothing about it once it is back.
  useEffect(() => {
    if (!problem) notices.dismissErrors();
  }, [problem, notices]);

  return (
    <div className="page" onClickCapture={steadyClicks}>
      <header>
        <div>
          <h1>Virtual machines</h1>
          <p className="note">{synced ? `${items.length} in` : "In"} namespace <b>{namespace}</b></p>
        </div>
        <span role="status" className={live ? "badge good" : "badge busy"}>
          {live ? "Live" : error ? "Retrying" : "Connecting"}
        </span>
      </header>
      <main>
        <section className="card" aria-label="Machines">
          <a className="to-form" href="#create">New machine</a>
          {items.length > 0 ? (
            <ul>{items.map((vm) => <VmRow key={vm.metadata.uid} vm={vm} />)}</ul>
          ) : problem ? (
            <p className="empty" role="alert">{problem}</p>
          ) : (
            <p className="empty">{synced ? "No machines yet." : "Loading…"}</p>
          )}
        </section>
        <CreateForm />
      </main>
      <NoticeList watchProblem={items.length > 0 ? problem : undefined} />
    </div>
  );
}
