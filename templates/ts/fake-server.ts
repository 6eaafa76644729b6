import type { TransportInit } from "./client.js";
import { apply } from "./fake-apply.js";
import { decode, wholeShape } from "./fake-decode.js";
import { field, valueAt } from "./fake-json.js";
import { jsonPatch, mergePatch, strategicPatch } from "./fake-patch.js";
import { find, get, list, metadataOnly, wantsMetadata } from "./fake-read.js";
import type { Call } from "./fake-request.js";
import { fromScale, toScale } from "./fake-scale.js";
import { normalize } from "./fake-schema.js";
import { badRequest, notFaked, Refusal } from "./fake-status.js";
import type { Item } from "./fake-store.js";
import { watch } from "./fake-watch.js";
import { checkPreconditions, create, managerOf, ownersOf, remove, update, writablePart } from "./fake-write.js";
import type { Verb } from "./meta.js";

/** Answers a call, or throws a Refusal. `watches` is as `open` in `watch`. */
export function serve(verb: Verb, call: Call, init: TransportInit, watches: Set<() => void>): Response {
  const headers = new Headers(init.headers);
  const isPartial = wantsMetadata(headers.get("Accept") ?? "", verb === "list" || verb === "deletecollection");
  const present = (item: Item) => (isPartial ? metadataOnly(item) : view(call, item));
  const answer = (body: object, code = 200) => respond(code, JSON.stringify(body), call.warnings);
  switch (verb) {
    case "get":
      return answer(present(get(call)));
    case "watch":
      return respond(200, watch(call, present, init.signal, watches), call.warnings);
    case "create":
      return answer(present(create(call, decode(call, call.body))), 201);
    case "update":
      return answer(present(replace(call)));
    case "patch": {
      const code = find(call) ? 200 : 201;
      return answer(present(patch(call, headers.get("Content-Type") ?? "")), code);
    }
    case "delete":
      return answer(remove(call, get(call)));
    case "list":
    case "deletecollection": {
      const page = list(call);
      if (verb === "deletecollection") page.items.forEach((item) => remove(call, item));
      return answer({ ...page, ...(isPartial && { apiVersion: "meta.k8s.io/v1", kind: "PartialObjectMetadataList" }), items: page.items.map(present) });
    }
  }
}

export function respond(status: number, body: string | ReadableStream<Uint8Array>, warnings: string[] = []): Response {
  const headers = new Headers({ "Content-Type": "application/json" });
  // A header holds bytes, so each character here stands for one byte of UTF-8.
  for (const warning of warnings) headers.append("Warning", String.fromCharCode(...new TextEncoder().encode(`299 - ${JSON.stringify(warning)}`)));
  return new Response(body, { status, headers });
}

function view(call: Call, item: Item): Item {
  return call.subresource === "scale" ? toScale(call, item) : item;
}

function replace(call: Call): Item {
  const current = get(call);
  const draft = call.subresource === "scale" ? fromScale(call, call.body, current) : decode(call, call.body);
  checkPreconditions(call, current, { uid: draft.metadata.uid });
  return update(call, draft, current);
}

function patch(call: Call, contentType: string): Item {
  const patchers: Record<string, (value: unknown, body: unknown) => unknown> = {
    "application/json-patch+json": jsonPatch,
    "application/merge-patch+json": mergePatch,
    ...(call.kind.builtIn && { "application/strategic-merge-patch+json": (value: unknown, body: unknown) => strategicPatch(value, body, wholeShape(call)) }),
  };
  if (contentType === "application/apply-patch+yaml") return serverSideApply(call);
  const patcher = patchers[contentType];
  if (!patcher) {
    const accepted = [...Object.keys(patchers), "application/apply-patch+yaml"].join(", ");
    throw new Refusal(415, "UnsupportedMediaType", `the body of the request was in an unknown format - accepted media types include: ${accepted}`);
  }
  const current = get(call);
  const patched = patcher(view(call, current), call.body);
  return update(call, call.subresource === "scale" ? fromScale(call, patched, current) : decode(call, patched, true), current);
}

function serverSideApply(call: Call): Item {
  const { query, subresource, name } = call;
  if (subresource === "scale") throw notFaked("apply on the scale subresource");
  if (!query.get("fieldManager")) throw new Refusal(422, "Invalid", "fieldManager: Required value: is required for apply patch");
  if (valueAt(call.body, ".metadata.managedFields")) throw badRequest("metadata.managedFields must be nil");
  const shape = wholeShape(call);
  const unknown: string[] = [];
  normalize(call.body, shape, unknown);
  if (unknown.length > 0) throw new Refusal(500, "", `failed to create typed patch object: .${unknown[0]}: field not declared in schema`);

  const current = subresource ? get(call) : find(call);
  const body = call.body as Item;
  const applied = writablePart(call, body, { apiVersion: body.apiVersion, kind: body.kind, metadata: { name } });
  if (!current) return create(call, decode(call, applied), applied);
  const merged = decode(call, apply(current, applied, shape, ownersOf(current), managerOf(call, true), query.get("force") === "true"));
  const version = field(body.metadata, "resourceVersion");
  if (typeof version === "string") merged.metadata.resourceVersion = version;
  return update(call, merged, current, applied);
}
