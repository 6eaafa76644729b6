// Client runtime 2. Keep this line: it tells crd2x which other client files this one fits.
import { type HeaderValues, userHeaders } from "./client-kubeconfig.js";
import type { Transport } from "./client.js";

export { loadKubeConfig } from "./client-kubeconfig.js";

/** The part of a `KubeConfig` from `@kubernetes/client-node`, 1.x or 2.x, that the transport uses. */
export interface KubeConfigLike {
  getCurrentCluster(): { readonly server: string; readonly proxyUrl?: string | undefined } | null;
  getCurrentUser?(): object | null;
  applyToHTTPSOptions(options: object): Promise<void>;
}

/**
 * Makes a transport for Node that reaches the current context's cluster with its credentials.
 *
 * @example
 * const kubeConfig = await loadKubeConfig({ KubeConfig, loadAllYaml });
 * const k8s = createClient({ transport: kubeConfigTransport(kubeConfig) });
 */
export function kubeConfigTransport(kubeConfig: KubeConfigLike): Transport {
  return async (path, { method, headers, body, signal }) => {
    const cluster = kubeConfig.getCurrentCluster();
    if (!cluster) throw new Error("the KubeConfig has no current cluster: load it, and set a context that exists");
    const url = cluster.server.replace(/\/+$/, "") + path;
    const options: RequestOptions = { method, headers: { ...headers }, signal };
    // Node gives the body of a DELETE no length by itself.
    if (body) options.headers["Content-Length"] = String(new TextEncoder().encode(body).length);
    // Asked for each request, since tokens and certificates expire.
    await kubeConfig.applyToHTTPSOptions(options);
    Object.assign(options.headers, await userHeaders(kubeConfig.getCurrentUser?.()));
    // The KubeConfig's agent opens a connection for each request. Node's own reuses them, but knows no proxy.
    if (!cluster.proxyUrl) delete options.agent;

    const loading = url.startsWith("http:") ? import("node:http" satisfies string) : import("node:https" satisfies string);
    const http = (await loading) as Http;
    const message = await new Promise<IncomingMessage>((resolve, reject) => {
      http.request(url, options, resolve).on("error", reject).end(body);
    });
    return toResponse(message);
  };
}

function toResponse(message: IncomingMessage): Response {
  const headers = new Headers();
  for (const [name, values] of Object.entries(message.headersDistinct)) {
    for (const value of values) headers.append(name, value);
  }
  const init = { status: message.statusCode, statusText: message.statusMessage, headers };
  if ([204, 205, 304].includes(init.status)) {
    message.destroy();
    return new Response(null, init);
  }
  const chunks = message[Symbol.asyncIterator]();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const chunk = await chunks.next();
      if (chunk.done) controller.close();
      else controller.enqueue(chunk.value);
    },
    cancel: () => void message.destroy(),
  });
  return new Response(body, init);
}

// Node's modules are described here, and imported through `satisfies`, which the compiler does not resolve. So this file
// also compiles in a browser project, which has no types for them.

interface Http {
  request(url: string, options: RequestOptions, onResponse: (message: IncomingMessage) => void): ClientRequest;
}

interface RequestOptions {
  method: string;
  headers: HeaderValues;
  signal: AbortSignal;
  agent?: object;
}

interface ClientRequest {
  on(event: "error", listener: (error: Error) => void): this;
  end(body: string | undefined): void;
}

interface IncomingMessage extends AsyncIterable<Uint8Array> {
  statusCode: number;
  statusMessage: string;
  headersDistinct: Record<string, string[]>;
  destroy(): void;
}
