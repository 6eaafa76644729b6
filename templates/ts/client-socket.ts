import type { Transport } from "./client-http.js";

// The browser's globals are described here, so that this file also compiles without the DOM library.
interface Browser {
  location?: { href: string };
  WebSocket: new (url: string) => Socket;
}

interface Socket {
  readyState: number;
  onopen(): void;
  onmessage(event: { data: string }): void;
  onclose: (() => void) | null;
  close(): void;
}

export const browser = globalThis as unknown as Browser;

/** Presents the messages of a WebSocket as the lines of a response. Sockets do not count towards a browser's six connections. */
export function socketTransport(base: string): Transport {
  return (path, { signal }) =>
    new Promise((resolve, reject) => {
      const socket = new browser.WebSocket(new URL(base + path, browser.location?.href).href.replace(/^http/, "ws"));
      const close = () => {
        socket.onclose = null;
        socket.close();
      };
      const body: ReadableStream<Uint8Array> = new ReadableStream<Uint8Array>({
        start(controller) {
          socket.onopen = () => resolve(new Response(body));
          socket.onmessage = ({ data }) => controller.enqueue(new TextEncoder().encode(`${data}\n`));
          socket.onclose = () => {
            reject(new Error("the WebSocket failed")); // only heard if it never opened
            controller.close();
          };
        },
        cancel: close,
      });
      signal.addEventListener("abort", close);
      // A proxy that knows no WebSocket may hold its answer back, and not refuse.
      setTimeout(() => socket.readyState || socket.close(), 5000);
    });
}
