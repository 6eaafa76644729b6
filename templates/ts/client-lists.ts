import { invalidResponse } from "./client-error.js";
import { request } from "./client-http.js";
import { collectionOf, type Listable } from "./client-reach.js";
import type { List, ListOptions } from "./client-types.js";
import { listCall, pages } from "./client-watch.js";
import type { ObjectMeta } from "./meta.js";

/** An object with nothing but its metadata. */
export interface PartialObjectMetadata<Metadata = ObjectMeta> {
  apiVersion: "meta.k8s.io/v1";
  kind: "PartialObjectMetadata";
  metadata: Metadata;
}

/** What `kubectl get` prints. */
export interface Table<RowObject = unknown> {
  apiVersion: "meta.k8s.io/v1";
  kind: "Table";
  metadata: List<never>["metadata"];
  columnDefinitions: TableColumn[];
  rows: TableRow<RowObject>[];
}

export interface TableColumn {
  name: string;
  type: string;
  format: string;
  description: string;
  /** Columns above 0 show only in the wide view. */
  priority: number;
}

export interface TableRow<RowObject = unknown> {
  /** One for each column. */
  cells: Cell[];
  object: RowObject;
  conditions?: { type: string; status: string; reason?: string; message?: string }[];
}

export type Cell = string | number | boolean | null;

export type IncludeObject = "None" | "Metadata" | "Object";

export interface TableOptions<Include extends IncludeObject = IncludeObject> extends ListOptions {
  /**
   * What each row's `object` holds.
   * @default "Metadata"
   */
  includeObject?: Include | undefined;
}

interface HasMetadata {
  metadata: ObjectMeta;
}

interface Included<Read extends HasMetadata> {
  None: null;
  Metadata: PartialObjectMetadata<Read["metadata"]>;
  Object: Read;
}

/** Lists as `kubectl get` does, with the columns and cells that the server makes. */
export async function listTable<Read extends HasMetadata, Include extends IncludeObject = "Metadata">(
  calls: Listable<Read>,
  options: TableOptions<Include> = {},
): Promise<Table<Included<Read>[Include]>> {
  const table = await listAs<Table<Included<Read>[Include]>>("Table", calls, options);
  const rows = table.rows ?? [];
  if (options.includeObject !== "Object") for (const row of rows) dropLastApplied(row.object);
  return { ...table, rows };
}

/** Gets every row a page at a time. `limit` is the size of a page, 500 unless set. */
export function tablePages<Read extends HasMetadata, Include extends IncludeObject = "Metadata">(
  calls: Listable<Read>,
  options: TableOptions<Include> = {},
): AsyncGenerator<Table<Included<Read>[Include]>, void> {
  return pages(listTable<Read, Include>, calls, options);
}

/**
 * Lists only the objects' metadata. The annotation in which `kubectl apply` keeps a copy of an object is left out of the
 * result, but the server does send it: it can hold a Secret's values.
 */
export async function listMetadata<Read extends HasMetadata>(
  calls: Listable<Read>,
  options: ListOptions = {},
): Promise<List<PartialObjectMetadata<Read["metadata"]>>> {
  const list = await listAs<List<PartialObjectMetadata<Read["metadata"]>>>("PartialObjectMetadataList", calls, options);
  const items = list.items ?? [];
  items.forEach(dropLastApplied);
  return { ...list, items };
}

/** Gets what `listMetadata` does a page at a time. `limit` is the size of a page, 500 unless set. */
export function metadataPages<Read extends HasMetadata>(
  calls: Listable<Read>,
  options: ListOptions = {},
): AsyncGenerator<List<PartialObjectMetadata<Read["metadata"]>>, void> {
  return pages(listMetadata<Read>, calls, options);
}

async function listAs<Page extends { kind: string }>(kind: Page["kind"], calls: object, options: TableOptions): Promise<Page> {
  const from = collectionOf(calls);
  const call = listCall(from, options);
  const query = { ...call.query, includeObject: options.includeObject };
  // Plain JSON is not offered as a second choice, since that would bring the whole objects.
  const headers = { Accept: `application/json;as=${kind};v=v1;g=meta.k8s.io` };
  const page = await request<Page>(from.connection, { ...call, query, headers });
  if (page.kind === kind) return page;
  throw invalidResponse(`a ${kind}: a proxy may have dropped the Accept header`);
}

function dropLastApplied(object: HasMetadata | null): void {
  delete object?.metadata.annotations?.["kubectl.kubernetes.io/last-applied-configuration"];
}
