// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
/** The API server's account of a failure, or of a deletion. */
export interface Status {
  apiVersion: "v1";
  kind: "Status";
  status?: "Success" | "Failure";
  code?: number;
  reason?: string;
  message?: string;
  details?: {
    name?: string;
    group?: string;
    kind?: string;
    uid?: string;
    /** For an invalid object, what is wrong with each field. */
    causes?: { reason?: string; message?: string; field?: string }[];
    retryAfterSeconds?: number;
  };
}

const reasons = {
  400: "BadRequest",
  401: "Unauthorized",
  403: "Forbidden",
  404: "NotFound",
  405: "MethodNotAllowed",
  409: "Conflict",
  410: "Expired",
  413: "RequestEntityTooLarge",
  415: "UnsupportedMediaType",
  422: "Invalid",
  429: "TooManyRequests",
  500: "InternalError",
  503: "ServiceUnavailable",
  504: "Timeout",
} as const;

/** Why a request failed. `NetworkError` and `InvalidResponse` come from this client, and the rest from Kubernetes. */
export type Reason =
  | (typeof reasons)[keyof typeof reasons]
  | "AlreadyExists"
  | "NetworkError"
  | "InvalidResponse"
  | "Unknown"
  | (string & {});

/** What every failed call throws, unless its signal aborted it. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status, or 0 if no whole answer arrived. */
  readonly code: number;
  readonly reason: Reason;
  /** The server's own Status. If a proxy or the network failed instead, one that says so. */
  readonly status: Status;

  constructor(status: Partial<Status>) {
    super(status.message);
    this.code = status.code ?? 0;
    this.reason = status.reason || ((reasons as Partial<Record<number, Reason>>)[this.code] ?? "Unknown");
    this.status = { apiVersion: "v1", kind: "Status", status: "Failure", ...status, code: this.code, reason: this.reason };
  }
}

/** Takes whatever is not an `ApiError` yet for a failure of the network. */
export function toApiError(cause: unknown): ApiError {
  if (cause instanceof ApiError) return cause;
  const message = cause instanceof Error ? cause.message : String(cause);
  return Object.assign(new ApiError({ reason: "NetworkError", message }), { cause });
}

/** For an answer that claims success, but is not what was asked for. */
export function invalidResponse(expected: string): ApiError {
  return new ApiError({ code: 200, reason: "InvalidResponse", message: `the answer is not ${expected}` });
}

/** Calls the user's code, whose faults must not stop a cache or make a write that succeeded look failed. */
export function notify(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    console.error(error);
  }
}

/** Whether the same request may succeed later. */
export function isTransient({ code }: ApiError): boolean {
  return !code || code === 408 || code === 429 || code >= 500;
}
