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
  return !!json.match(tokens)?.some(isLarge);
}

/** Gives each large number in `json` the digits that it has in `stored`. `warn` hears of those that `stored` lacks. */
export function restoreDigits(json: string, stored: string, warn: (message: string) => void): string {
  // For each large number in turn, the stored digits if it is where it was.
  const unmoved: (string | false)[] = [];
  const visit = (value: unknown, rounded: unknown, exact: unknown) => {
    if (typeof value === "number" && isLarge(value)) unmoved.push(value === rounded && (exact as string));
    if (!value || typeof value !== "object") return;
    // In a list that has changed, a position no longer tells which item is which.
    const before = Array.isArray(value) && JSON.stringify(value) !== JSON.stringify(rounded) ? undefined : rounded;
    for (const [key, child] of Object.entries(value)) visit(child, (before as Tree)?.[key], (exact as Tree)?.[key]);
  };
  visit(JSON.parse(json), JSON.parse(stored), JSON.parse(stored.replace(tokens, (token) => (isLarge(token) ? `"${token}"` : token))));

  const known = Array.from(new Set(stored.match(tokens)));
  return json.replace(tokens, (token) => {
    if (!isLarge(token)) return token;
    const exact = unmoved.shift();
    // A token that no number prints as came from JSON.rawJSON, and is exact already.
    if (`${+token}` !== token) return token;
    if (exact) return exact;
    const [digits, other] = known.filter((candidate) => +candidate === +token);
    if (other) throw new ApiError({ code: 400, message: `${token} may be ${digits} or ${other}` });
    if (!digits) warn(`${token} may have been rounded`);
    return digits ?? token;
  });
}
