// Assertions that also run in a browser.
import { ApiError } from "./gen/client.js";

export function equal(got: unknown, want: unknown): void {
  if (JSON.stringify(got) !== JSON.stringify(want)) throw new Error(`got ${JSON.stringify(got)}, want ${JSON.stringify(want)}`);
}

export async function fails(call: Promise<unknown>, code: number, reason: string): Promise<ApiError> {
  const outcome = await call.catch((error: unknown) => error);
  if (!(outcome instanceof ApiError)) throw new Error(`got ${String(outcome)}, want an ApiError ${code}`);
  equal([outcome.code, outcome.reason], [code, reason]);
  return outcome;
}

export async function until(condition: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 60_000; !condition(); ) {
    if (Date.now() > deadline) throw new Error(`waited in vain for ${String(condition)}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

export async function take<T>(count: number, source: AsyncIterable<T>): Promise<T[]> {
  const taken: T[] = [];
  for await (const item of source) if (taken.push(item) === count) break;
  return taken;
}
