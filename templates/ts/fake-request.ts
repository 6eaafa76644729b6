import type { TransportInit } from "./client.js";
import { shapeOf, type Kind, type Schemas, type Shape } from "./fake-schema.js";
import { badRequest, notFaked, notFound, Refusal } from "./fake-status.js";
import type { Store } from "./fake-store.js";
import type { Resource, Verb } from "./meta.js";

/** A request as a test sees it. */
export interface FakeRequest {
  /** As RBAC names it: `replace` is `update`, and `apply` is `patch`. */
  verb: Verb;
  /** With the query. */
  path: string;
  /** Not set if the path is of no kind that the cluster has. */
  resource: Resource | undefined;
  namespace: string | undefined;
  /** For a create, the name in the body. */
  name: string | undefined;
  subresource: string | undefined;
  /** The parsed JSON, or else the text. */
  body: unknown;
}

/** A request, with all that it takes to answer it. */
export interface Call {
  store: Store;
  kind: Kind;
  shape: Shape;
  namespace: string | undefined;
  name: string;
  subresource: string | undefined;
  query: URLSearchParams;
  body: unknown;
  /** Collects the Warning headers of the answer. */
  warnings: string[];
}

const pathPattern = /^\/(?:api|apis\/([^/]+))\/([^/]+)\/(?:namespaces\/([^/]+)\/(?!(?:status|finalize)$))?([^/]+)(?:\/([^/]+))?(?:\/(.+))?$/;

export function queryOf(path: string): URLSearchParams {
  return new URLSearchParams(path.split("?").slice(1).join("?"));
}

export function readRequest(kinds: Kind[], path: string, { method, body: text }: TransportInit): FakeRequest {
  const [, group = "", version, namespace, plural, name, subresource] = pathPattern.exec(path.split("?")[0] ?? "") ?? [];
  const resource = kinds.map((kind) => kind.resource).find((r) => r.group === group && r.version === version && r.plural === plural);
  const body = parseOrKeep(text);
  const isWatch = ["true", "1"].includes(queryOf(path).get("watch") ?? "");
  const verbs: Record<string, Verb> = { POST: "create", PUT: "update", PATCH: "patch", DELETE: name ? "delete" : "deletecollection" };
  const verb = verbs[method] ?? (name ? "get" : isWatch ? "watch" : "list");
  const named = name ? decodeURIComponent(name) : (body as { metadata?: { name?: string } } | undefined)?.metadata?.name;
  return { verb, path, resource, namespace, name: named, subresource, body };
}

function parseOrKeep(text: string | undefined): unknown {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return text;
  }
}

/** Refuses a request that has no route on the server, or none in the fake. */
export function route(store: Store, kinds: Kind[], schemas: Schemas, request: FakeRequest): Call {
  const { verb, path, namespace, name = "", subresource, body } = request;
  const kind = kinds.find(({ resource }) => resource === request.resource);
  if (!kind) {
    const message = `the server could not find the requested resource: ${path.split("?")[0]} is of no kind that the fake cluster was generated with`;
    throw new Refusal(404, "NotFound", message);
  }
  const { scope, subresources, verbs } = kind.resource;
  const isOffered = !subresource || subresources.some((offered) => offered === subresource);
  if (!isOffered && kind.builtIn) throw notFaked(`the subresource ${subresource}`);
  if (!isOffered) throw notFound(kind.resource, name);
  const lacksNamespace = scope === "Namespaced" && !namespace && verb !== "list" && verb !== "watch";
  const isOnCollection = verb === "create" || verb === "deletecollection";
  if ((scope === "Cluster" && namespace) || (lacksNamespace && !isOnCollection)) {
    throw new Refusal(404, "NotFound", "the server could not find the requested resource");
  }
  if (lacksNamespace || !(subresource ? ["get", "update", "patch"] : (verbs ?? [verb])).includes(verb)) {
    throw new Refusal(405, "MethodNotAllowed", "the server does not allow this method on the requested resource");
  }
  if (kind.builtIn && verbs?.length === 1) throw notFaked(`${kind.resource.kind}, whose answer the server computes`);
  if (typeof body === "string") throw verb === "patch" ? notFaked("a patch that is not JSON") : badRequest("the body is not JSON");
  const warnings = kind.warning ? [kind.warning] : [];
  return { store, kind, shape: shapeOf(schemas, { ref: kind.schema }), namespace, name, subresource, query: queryOf(path), body, warnings };
}
