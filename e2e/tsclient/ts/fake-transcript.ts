// Records a server's answers in a form in which two servers can be compared.
import type { Transport } from "./gen/client.js";

export interface Answer {
  metadata: { name: string; uid: string; resourceVersion: string; continue?: string };
  [field: string]: unknown;
}

type Json = { [key: string]: unknown };

export class Transcript {
  readonly entries: unknown[] = [];
  private readonly aliases = new Map<string, number>();
  private readonly transport: Transport;

  constructor(transport: Transport) {
    this.transport = transport;
  }

  /** Records the answer, or the part of it that `pick` gives. */
  async send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}, pick = (answer: Answer): unknown => answer): Promise<Answer> {
    const response = await this.transport(path, {
      method,
      headers: { Accept: "application/json", "Content-Type": "application/json", ...headers },
      ...(body === undefined ? {} : { body: JSON.stringify(body) }),
      signal: new AbortController().signal,
    });
    const text = await response.text();
    const isWatch = response.ok && path.includes("watch=true");
    const lines = text.startsWith("{") ? (isWatch ? text.trim().split("\n") : [text]).map((line) => JSON.parse(line) as Answer) : [];
    const [answer = {} as Answer] = lines;
    this.entries.push({
      request: `${this.entries.length + 1}: ${method} ${path.replace(/(continue|resourceVersion)=[^&]*/g, "$1")}`,
      code: response.status,
      warning: response.ok ? response.headers.get("Warning") : null,
      // A path without a route gets plain text or a Status, depending on the server.
      answer: response.status === 404 && !(answer["details"] as Json | undefined)?.["name"] ? null : this.comparable(isWatch ? lines : pick(answer)),
    });
    return answer;
  }

  patch(format: string, path: string, body: unknown, pick?: (answer: Answer) => unknown): Promise<Answer> {
    return this.send("PATCH", path, body, { "Content-Type": `application/${format}-patch+${format === "apply" ? "yaml" : "json"}` }, pick);
  }

  /** Uids and versions become numbers in the order of their first use, so that it still shows which are equal. */
  private comparable(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.comparable(item));
    if (typeof value !== "object" || value === null) return value;
    const object = value as Json;
    if (object["status"] === "Failure") {
      const causes = (object["details"] as { causes?: Json[] } | undefined)?.causes ?? [];
      const fields = causes.map((cause) => `${String(cause["field"])} ${String(cause["reason"])}`);
      return { code: object["code"], reason: object["reason"], causes: [...new Set(fields)].filter((text) => !/^(<nil>|patch|resourceVersionMatch|fieldManager) /.test(text)).sort() };
    }
    if (object["items"]) {
      const metadata = object["metadata"] as Json;
      const { apiVersion, kind, items } = object;
      return { apiVersion, kind, hasMore: Boolean(metadata["continue"]), remaining: metadata["remainingItemCount"], items: this.comparable(items) };
    }
    const isGenerated = typeof object["generateName"] === "string";
    const keys = Object.keys(object).filter((key) => key !== "managedFields" && !(key === "metadata" && object["kind"] === "Status"));
    return Object.fromEntries(
      keys.sort().map((key) => {
        const inner = object[key];
        if (key === "uid" || key === "resourceVersion") return [key, this.alias(String(inner))];
        if (key.endsWith("Timestamp")) return [key, String(inner).replace(/\d/g, "0")];
        return [key, key === "name" && isGenerated ? String(inner).replace(/[a-z0-9]{5}$/, "*") : this.comparable(inner)];
      }),
    );
  }

  private alias(text: string): number {
    const alias = this.aliases.get(text) ?? this.aliases.size;
    this.aliases.set(text, alias);
    return alias;
  }
}
