// Prints the milliseconds of processor time in which an informer takes OBJECTS objects and as many changes, from a transport in memory.
import { setImmediate } from "node:timers/promises";

import { event, vm } from "./fake.js";
import { createClient } from "./gen/client.js";
import { Vm } from "./gen/vm.example.com/v1.js";
import { setting } from "./setting.js";

async function measure(count: number): Promise<number> {
  // The factor is a prime, so it shuffles the names.
  const names = Array.from({ length: count }, (_, i) => `vm-${(i * 7919) % count}`);
  const list = JSON.stringify({ metadata: { resourceVersion: "1" }, items: [...names].sort().map((name) => vm(name, "1")) });
  const changes = names.map((name, i) => new TextEncoder().encode(event("MODIFIED", vm(name, String(i + 2))))).values();
  // Each change comes in a task of its own, as a WebSocket's messages do.
  const watch = new ReadableStream<Uint8Array>({
    async pull(controller) {
      await setImmediate();
      const change = changes.next();
      if (change.done) await new Promise(() => undefined);
      else controller.enqueue(change.value);
    },
  });
  const k8s = createClient({ transport: (path) => Promise.resolve(new Response(path.includes("watch=true") ? watch : list)) });

  const start = process.cpuUsage();
  return new Promise((resolve) => {
    let updates = 0;
    const informer = k8s.resource(Vm).informer({
      onUpdate() {
        if (++updates < count) return;
        informer.getSnapshot();
        const { user, system } = process.cpuUsage(start);
        resolve((user + system) / 1000);
        unsubscribe();
      },
    });
    const unsubscribe = informer.subscribe(informer.getSnapshot); // as React does
  });
}

const times: number[] = [];
for (let run = 0; run < 5; run++) times.push(await measure(Number(setting("OBJECTS"))));
console.log(times.sort((a, b) => a - b)[2]);
