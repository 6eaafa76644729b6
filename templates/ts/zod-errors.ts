/** What the server found wrong with one field, in the form of a Zod issue. The whole object's path is empty. */
export interface ServerIssue {
  code: "custom";
  path: (string | number)[];
  message: string;
}

/**
 * Lists the causes of an `ApiError` under the paths that Zod uses. Any other error has none.
 *
 * The server writes the key `a.b` of a map as it writes the field `b` of `a`. Pass the manifest that was sent to tell them apart.
 */
export function issuesOf(error: unknown, sent?: unknown): ServerIssue[] {
  const causes = child(child(child(error, "status"), "details"), "causes");
  if (!Array.isArray(causes)) return [];
  return causes.map((cause: unknown) => {
    const field = text(child(cause, "field"));
    return { code: "custom", path: field === "<nil>" ? [] : pathOf(field, sent), message: text(child(cause, "message")) };
  });
}

function pathOf(field: string, value: unknown): (string | number)[] {
  const rest = field.replace(/^\./, "");
  if (rest === "") return [];
  // Of a pod template, the server leaves out the step through metadata.
  if (/^(?:labels|annotations)$/.test(rest) && child(value, rest) === undefined && child(child(value, "metadata"), rest) !== undefined) {
    return ["metadata", rest];
  }
  const [step, length] = knownStep(rest, value) ?? spelledStep(rest);
  return [step, ...pathOf(rest.slice(length), child(value, step))];
}

/** A key or an index, and how many characters of the server's path it takes. */
type Step = [step: string | number, length: number];

/** The longest key of the value with which the path starts. */
function knownStep(rest: string, value: unknown): Step | undefined {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  for (const key of Object.keys(value).sort((a, b) => b.length - a.length)) {
    if (rest.startsWith(`[${key}]`)) return [key, key.length + 2];
    if (key !== "" && (rest === key || rest.startsWith(`${key}.`) || rest.startsWith(`${key}[`))) return [key, key.length];
  }
  return undefined;
}

function spelledStep(rest: string): Step {
  const [whole = rest, index, key] = /^\[(\d+)\]|^\[([^\]]*)\]|^[^.[]+/.exec(rest) ?? [];
  return [index === undefined ? (key ?? whole) : Number(index), whole.length];
}

function child(value: unknown, key: string | number): unknown {
  return typeof value === "object" && value !== null ? (value as { [key: string]: unknown })[key] : undefined;
}

function text(value: unknown): string {
  return typeof value === "string" ? value : "";
}
