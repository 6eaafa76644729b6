import type { Feed } from "./client-feed.js";
import type { Transport } from "./client-http.js";
import type { WatchSettings } from "./client-watch-types.js";

/** What the watches of one client have in common. */
export interface Streams {
  /** Carries a watch over a WebSocket. Without it, watches use the client's transport. */
  socket: Transport | undefined;
  watchOver: WatchSettings["watchOver"];
  /** The running feeds, by query. */
  feeds: Map<string, Feed>;
}

// The browser's globals are described here, so that this file also compiles without the DOM library.
interface Browser {
  location?: { href: string };
  WebSocket: new (url: string) => Socket;
}

interface Socket {
  readyState: number;
  onopen(): void;
  onmessage(event: { data: string }): void;
  onclose(): void;
  close(): void;
}

const browser = globalThis as unknown as Browser;

/** A proxy that knows no WebSocket may hold its answer back, and not refuse. */
const upgradeTimeoutMs = 5000;

export function createStreams({ baseUrl, watchOver }: WatchSettings): Streams {
  const wanted = watchOver ? watchOver === "websocket" : browser.location;
  const socket = wanted && baseUrl !== undefined ? socketTransport(baseUrl.replace(/\/+$/, "")) : undefined;
  return { socket, watchOver, feeds: new Map() };
}

/** Presents the messages of a WebSocket as the lines of a response. Sockets do not count towards a browser's six connections. */
function socketTransport(base: string): Transport {
  return (path, { signal }) =>
    new Promise((resolve, reject) => {
      const socket = new browser.WebSocket(new URL(base + path, browser.location?.href).href.replace(/^http/, "ws"));
      const close = () => {
        socket.onclose = () => undefined;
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
      setTimeout(() => socket.readyState || socket.close(), upgradeTimeoutMs);
    });
}
