import { useSyncExternalStore } from "react";

import { useCluster } from "./cluster.js";

/** Floats over the page, so that a notice is always in view and moves no row. */
export function NoticeList({ watchProblem }: { watchProblem: string | undefined }) {
  const { notices } = useCluster();
  const shown = useSyncExternalStore(notices.subscribe, notices.getSnapshot);

  return (
    <aside className="notices" aria-label="Notices">
      {watchProblem && <p className="notice warning" role="alert">The list may be out of date. {watchProblem}</p>}
      {shown.map(({ topic, level, text }) => (
        <div key={topic} className={`notice ${level}`}>
          <p role="alert">{text}</p>
          <button aria-label="Dismiss" onClick={() => notices.dismiss(topic)}>×</button>
        </div>
      ))}
    </aside>
  );
}
