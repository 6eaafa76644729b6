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
    const reasonByCode: Partial<Record<number, Reason>> = reasons;
    this.code = status.code ?? 0;
    this.reason = status.reason || (reasonByCode[this.code] ?? "Unknown");
    this.status = { apiVersion: "v1", kind: "Status", status: "Failure", ...status, code: this.code, reason: this.reason };
  }
}

export function networkError(cause: unknown): ApiError {
  const message = cause instanceof Error ? cause.message : String(cause);
  return Object.assign(new ApiError({ code: 0, reason: "NetworkError", message }), { cause });
}

/** Whether the same request may succeed later. */
export function isTransient({ code, status }: ApiError): boolean {
  // A server that was restored from a backup answers 504 to the versions that it has lost.
  const lost = status.details?.causes?.some((cause) => cause.reason === "ResourceVersionTooLarge");
  return !lost && (code === 0 || code === 408 || code === 429 || code >= 500);
}
