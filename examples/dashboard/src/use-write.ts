import { useState } from "react";

import { useCluster } from "./cluster.js";
import { explainFailure } from "./explain.js";

/** Tracks the writes to one machine. What they change arrives through the informer, like anybody else's change. */
export function useWrite(name: string) {
  const { notices } = useCluster();
  const [running, setRunning] = useState(0);

  async function write(verb: string, call: () => Promise<unknown>) {
    notices.dismiss(name);
    setRunning((count) => count + 1);
    try {
      await call();
    } catch (error) {
      notices.show({ topic: name, level: "error", text: explainFailure(verb, name, error) });
    } finally {
      setRunning((count) => count - 1);
    }
  }

  return { pending: running > 0, write };
}
