export interface Notice {
  /** What it is about. A later notice on the same topic replaces it. */
  topic: string;
  level: "error" | "warning";
  text: string;
}

/** Makes a store of messages for the user. It lives outside React, so that the client's `onWarning` can reach it. */
export function createNotices() {
  let notices: readonly Notice[] = [];
  const listeners = new Set<() => void>();
  const without = (topic: string) => notices.filter((notice) => notice.topic !== topic);

  function publish(next: readonly Notice[]) {
    notices = next;
    for (const listener of listeners) listener();
  }

  return {
    show: (notice: Notice) => publish([...without(notice.topic), notice]),
    dismiss: (topic: string) => publish(without(topic)),
    dismissErrors: () => publish(notices.filter((notice) => notice.level !== "error")),
    getSnapshot: () => notices,
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
