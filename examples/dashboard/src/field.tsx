import { useId, type ReactNode } from "react";

interface Props {
  label: string;
  help: string | undefined;
  error: string | undefined;
  /** Renders the input, with the attributes that tie it to its label and its message. */
  children: (attributes: { id: string; "aria-describedby": string; "aria-invalid": boolean }) => ReactNode;
}

export function Field({ label, help, error, children }: Props) {
  const id = useId();
  const messageId = useId();

  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": messageId, "aria-invalid": error !== undefined })}
      <p id={messageId} aria-live="polite">{error ?? help}</p>
    </div>
  );
}
