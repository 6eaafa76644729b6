// Reading JSON rounds an integer beyond 2^53. So a write that holds one takes its digits from the object on the server,
// which works however the object was read or copied.
import { ApiError } from "./client-error.js";

type Tree = Partial<Record<string, unknown>> | undefined;

// Strings are matched so that the digits inside them are passed over.
const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\de]+/g;

function isLarge(token: string | number): boolean {
  return Math.abs(+token) >= 2 ** 53 && Math.abs(+token) <= 2 ** 63;
}

export function hasLargeNumber(json: string): boolean {
  return (json.match(tokens) ?? []).some(isLarge);
}

/** Gives each large number in `json` the digits that it has in `stored`. Those that `stored` lacks are added to `unsure`. */
export function restoreDigits(json: string, stored: string, unsure: string[]): string {
  const storedTokens: string[] = stored.match(tokens) ?? [];
  const findMoved = (value: number) => {
    const [digits, other] = Array.from(new Set(storedTokens.filter((token) => +token === value)));
    if (other) throw new ApiError({ code: 400, message: `${value} may be ${digits} or ${other}` });
    if (!digits) unsure.push(`${value}`);
    return digits;
  };

  const found: (string | undefined)[] = [];
  const visit = (value: unknown, rounded: unknown, exact: unknown) => {
    if (typeof value === "number" && isLarge(value)) found.push(value === rounded ? (exact as string) : findMoved(value));
    if (!value || typeof value !== "object") return;
    // In a list that has changed, a position no longer tells which item is which.
    const before = Array.isArray(value) && JSON.stringify(value) !== JSON.stringify(rounded) ? undefined : rounded;
    for (const [key, child] of Object.entries(value)) visit(child, (before as Tree)?.[key], (exact as Tree)?.[key]);
  };
  visit(JSON.parse(json), JSON.parse(stored), JSON.parse(stored.replace(tokens, (token) => (isLarge(token) ? `"${token}"` : token))));

  return json.replace(tokens, (token) => {
    const digits = isLarge(token) && found.shift();
    // A token that no number prints as came from JSON.rawJSON, and is exact already.
    return digits && `${+token}` === token ? digits : token;
  });
}
