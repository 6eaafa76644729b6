import { useEffect, useId, useRef } from "react";

interface Props {
  name: string;
  onConfirm: () => void;
  onClose: () => void;
}

/** The browser keeps the focus inside a modal dialog, closes it on Escape, and then gives the focus back. */
export function ConfirmDelete({ name, onConfirm, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  useEffect(() => dialog.current?.showModal(), []);

  function confirm() {
    dialog.current?.close();
    onConfirm();
  }

  return (
    <dialog ref={dialog} className="card" aria-labelledby={title} onClose={onClose}>
      <h2 id={title}>Delete {name}?</h2>
      <p>This cannot be undone.</p>
      <footer>
        <button onClick={() => dialog.current?.close()}>Cancel</button>
        <button className="primary danger" onClick={confirm}>Delete machine</button>
      </footer>
    </dialog>
  );
}
