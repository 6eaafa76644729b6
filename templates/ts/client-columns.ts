import { isObject, JsonPathError, select } from "./client-jsonpath.js";
import type { Cell } from "./client-lists.js";
import type { PrinterColumn } from "./meta.js";

/**
 * Gives the cell that the server's Table has for a printer column and an object, or `null` for an empty one.
 * A `date` column gives the age at `now`, such as `5m30s`.
 *
 * @example
 * const cells = Vm.printerColumns.map((column) => columnValue(column, vm));
 */
export function columnValue(column: Pick<PrinterColumn, "type" | "jsonPath">, object: object, now: number = Date.now()): Cell {
  const value = firstAt(column.jsonPath, object);
  if (value === undefined) return null;
  if (column.type === "string") return text(value);
  if (column.type === "date" && typeof value === "string") return age(value, now);
  if (column.type === "integer" && typeof value === "number") return value - (value % 1);
  if (column.type === "number" && typeof value === "number") return value;
  if (column.type === "boolean" && typeof value === "boolean") return value;
  return null;
}

function firstAt(path: string, object: object): unknown {
  try {
    return select(path, object)[0];
  } catch (error) {
    if (error instanceof JsonPathError) return undefined;
    throw error;
  }
}

/** Prints a value as Go does. */
function text(value: unknown): string {
  if (value === null) return "<no value>";
  if (typeof value === "string") return value;
  if (typeof value !== "number") {
    return sortedJson(value).replace(/[<>&\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
  }
  const size = Math.abs(value);
  const isPlain = Number.isInteger(value) ? size <= 2 ** 63 : size >= 1e-4 && size < 1e6;
  return isPlain ? String(value) : value.toExponential().replace(/(e[+-])(\d)$/, (_, sign: string, digit: string) => `${sign}0${digit}`);
}

// JSON.stringify would put keys that look like numbers first.
function sortedJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`).join()}}`;
}

function age(timestamp: string, now: number): string {
  if (["", "null", "0001-01-01T00:00:00Z"].includes(timestamp)) return "<unknown>";
  const isRfc3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(timestamp);
  const seconds = Math.trunc((now - Date.parse(timestamp)) / 1000);
  // The server allows for a clock that is a second ahead.
  if (!isRfc3339 || Number.isNaN(seconds) || seconds < -1) return "<invalid>";
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const years = Math.floor(days / 365);
  const rest = (count: number, unit: string) => (count ? `${count}${unit}` : "");
  if (minutes < 2) return `${Math.max(seconds, 0)}s`;
  if (hours < 3) return `${minutes}m${minutes < 10 ? rest(seconds % 60, "s") : ""}`;
  if (days < 2) return `${hours}h${hours < 8 ? rest(minutes % 60, "m") : ""}`;
  if (years < 2) return `${days}d${days < 8 ? rest(hours % 24, "h") : ""}`;
  return `${years}y${years < 8 ? rest(days % 365, "d") : ""}`;
}
