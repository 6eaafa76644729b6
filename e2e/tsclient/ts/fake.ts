// A scripted transport, for what a real server does rarely or never.
import { createClient, type TransportInit } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";

type Answer = (init: TransportInit, query: Record<string, string>) => Response | Promise<Response>;

/** A client whose requests get these answers in turn. Any further request hangs. */
export function scripted(...answers: Answer[]) {
  const requests: (TransportInit & { path: string; query: Record<string, string> })[] = [];
  const k8s = createClient({
    retries: 2,
    async transport(path, init) {
      const query = Object.fromEntries(new URLSearchParams(path.split("?")[1]));
      requests.push({ ...init, path, query });
      return (answers.shift() ?? hang)(init, query);
    },
  });
  return { k8s, vms: k8s.resource(Vm).namespace("a"), requests };
}

export const hang: Answer = () => new Promise(() => undefined);
export const json = (body: object, init?: ResponseInit): Answer => () => Response.json(body, init);
export const status = (code: number) => ({ kind: "Status", code, message: `failed with ${code}` });
export const refuse = (code: number, headers: Record<string, string> = {}) => json(status(code), { status: code, headers });
export const listOf = (resourceVersion: string, ...items: object[]) => json({ metadata: { resourceVersion }, items });
export const event = (type: string, object: object) => `${JSON.stringify({ type, object })}\n`;

/** Answers as a server does that is at `version`, such as after a restore. It accepts a watch from any later one, and stays silent. */
export function serverAt(version: string, ...items: object[]): Answer {
  return (init, query) => (query["watch"] ? stream("", "stall") : listOf(version, ...items))(init, query);
}

export function vm(name: string, resourceVersion: string, uid = name) {
  return { metadata: { name, namespace: "a", uid, resourceVersion }, spec: { cpu: 1, note: "é€😀" } };
}

/** Sends the text a byte at a time, and then closes or falls silent. It ignores the signal, as a transport may. */
export function stream(text: string, then: "close" | "stall" = "close", onCancel: () => void = () => undefined): Answer {
  return () =>
    new Response(
      new ReadableStream<Uint8Array>({
        start(controller) {
          for (const byte of new TextEncoder().encode(text)) controller.enqueue(Uint8Array.of(byte));
          if (then === "close") controller.close();
        },
        cancel: onCancel,
      }),
    );
}
