// Prints where a schema disagrees with the server's answers, which answers.json has.
import fs from "node:fs";
import type * as z from "zod";
import { issuesOf } from "./gen/zod-errors.js";

interface Answer {
  manifest: { apiVersion: string; kind: string };
  /** Null if the server took the manifest. */
  status: { message: string } | null;
  /** Set if the manifest is not whole, so that only what is said of its metadata counts. */
  onlyMetadata: boolean;
}

for (const { manifest, status, onlyMetadata } of JSON.parse(fs.readFileSync("answers.json", "utf8")) as Answer[]) {
  const folder = manifest.apiVersion.includes("/") ? manifest.apiVersion : `core/${manifest.apiVersion}`;
  const schemas = (await import(`./gen/${folder}.zod.js`)) as Record<string, z.ZodType>;
  const counts = ({ path }: { path: PropertyKey[] }) => !onlyMetadata || path[0] === "metadata";
  const ours = (schemas[`${manifest.kind}Schema`].safeParse(manifest).error?.issues ?? []).filter(counts);
  const theirs = issuesOf({ status }, manifest).filter(counts);
  const isRefused = onlyMetadata ? theirs.length > 0 : status !== null;

  // Zod may be more exact: it names the label where the server names the map. Both blame a generated name's prefix.
  const spell = (path: PropertyKey[]) => path.map((step) => (step === "generateName" ? '"name"' : JSON.stringify(step))).join();
  const isPlaced = theirs.length === 0 || ours.every((issue) => theirs.some(({ path }) => spell(issue.path).startsWith(spell(path))));
  if (ours.length > 0 !== isRefused || !isPlaced) {
    console.log(JSON.stringify(manifest).slice(0, 400), "\n  Zod:", JSON.stringify(ours), "\n  server:", status?.message.slice(0, 400));
  }
}
