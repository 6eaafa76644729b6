// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import type { ApiError } from "./client-error.js";

/** Settles as `promise` does, or rejects as soon as `signal` aborts. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  let abort: () => void;
  return new Promise<T>((resolve, reject) => {
    abort = () => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject);
  }).finally(() => signal?.removeEventListener("abort", abort));
}

/**
 * Waits before another try: twice as long after each failure, up to 30 seconds, and never less than the server
 * asked for. The jitter keeps clients that failed together from returning together. An abort ends the wait.
 */
export async function backOff(failures: number, signal: AbortSignal | undefined, error?: ApiError): Promise<void> {
  const asked = (error?.status.details?.retryAfterSeconds ?? 0) * 1000;
  const own = Math.min(200 * 2 ** failures, 30_000) * (0.5 + Math.random() / 2);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise((resolve) => {
    // A longer delay would overflow the timer, which then fires at once.
    timer = setTimeout(resolve, Math.min(Math.max(asked, own), 2 ** 31 - 1));
  });
  await abortable(elapsed, signal).catch(() => clearTimeout(timer));
}
