// The server is the judge: a CRD gets the columns, and each cell of its Table must be what columnValue gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { columnValue, createClient, listTable, rawRequest } from "./gen/client.js";
import { resources, type Manifest, type PrinterColumn, type Resource } from "./gen/index.js";
import { setting } from "./setting.js";

type Column = Pick<PrinterColumn, "type" | "jsonPath">;

const k8s = createClient({ baseUrl: setting("PROXY_URL") });
const ago = (seconds: number) => new Date(Date.now() - seconds * 1000).toISOString();

/** Compares every cell, and returns the columns that were empty in every row. */
async function compare(name: string, columns: Column[], contents: object[]): Promise<Column[]> {
  const group = `${name}-${process.pid}.example.com`;
  const names = { kind: "Row", listKind: "RowList", plural: "rows", singular: "row", shortNames: [] };
  const version = {
    name: "v1",
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
    additionalPrinterColumns: columns.map(({ type, jsonPath }, index) => ({ name: `c${index}`, type, jsonPath })),
  };
  const body = { metadata: { name: `rows.${group}` }, spec: { group, names, scope: "Cluster", versions: [version] } };
  await rawRequest(k8s, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", { method: "POST", body });
  const descriptor: Resource<Manifest, "Cluster"> = { ...names, group, version: "v1", apiVersion: `${group}/v1`, scope: "Cluster", subresources: [], printerColumns: [] };
  const rows = k8s.resource(descriptor);
  while (!(await rows.list().catch(() => undefined))) await setTimeout(100);
  for (const [index, content] of contents.entries()) {
    await rows.create({ ...content, metadata: { ...(content as Partial<Manifest>).metadata, name: `row-${index}` } });
  }

  const before = Date.now();
  const table = await listTable(rows, { includeObject: "Object" });
  // An age is that of some moment during the call.
  const moments = [Date.now()];
  for (let moment = before; moment < Date.now(); moment += 500) moments.push(moment);
  assert.equal(table.rows.length, contents.length);
  for (const { cells, object } of table.rows) {
    columns.forEach((column, index) => {
      const [want, got] = [cells[index + 1], moments.map((now) => columnValue(column, object, now))];
      assert.ok(got.some((cell) => cell === want), JSON.stringify({ ...column, want, got: got[0], object }));
    });
  }
  return columns.filter((_, index) => table.rows.every(({ cells }) => cells[index + 1] === null));
}

const [minute, hour, day, year] = [60, 3600, 86400, 365 * 86400];
const scalars = ["text", "", true, false, 0, 7, -2.5, 1234567, 1234567.5, 0.00001, null];
const values = [...scalars, [], ["a", "<b>"], { b: 1, 10: [null], 9: "&" }, "2020-01-02", "0001-01-01T00:00:00Z", "2020-01-02T03:04:05+02:00"];
const ages = [-hour, 5, 100, 2 * minute, 330, 11 * minute, 179 * minute, 3 * hour, 7.5 * hour, 47 * hour, 2 * day, 7.5 * day, 729 * day, 2 * year, 7.5 * year, 9 * year];

test("every type of column agrees with the server on every type of value", async () => {
  const columns = ["string", "integer", "number", "boolean", "date"].map((type) => ({ type, jsonPath: ".value" }));
  assert.deepEqual(await compare("types", columns, [{}, ...[...values, ...ages.map(ago)].map((value) => ({ value }))]), []);
});

test("every form of path agrees with the server", async () => {
  const filters = ['@.type=="Ready"', "@.type == 'Ready'", '@.type!="Ready"', '@.type=="a.b)]"', "@.n>1", "@.n>=1", "@.n<2", "@.n<=1", "@.n==2", "@.on==true", "@.on", "@.n==@.m"];
  const indexes = ["*", "0", "1", "-1", "1:", ":1", "-2:", "0:3:2", "1,0"];
  const found = [
    ...filters.map((filter) => `.list[?(${filter})].type`),
    ...indexes.map((index) => `.list[${index}].type`),
    ...[".map.a\\.b/c", ".map['a\\.b/c']", ".map['x.y']", ".map.x.*", "..y", ".list[*].on", ".list[*]['n','type']", ".list", ".list[0].tags[*]"],
  ];
  const empty = [".map.constructor", ".list.length", ".list[9]", ".list[-9]", ".list[0:9]", ".map[0]", ".map[?(@.y)]", '.list[?(@.n=="1")]', '.list[?(@.type="Ready")]', ".", ".map.x.y z"];
  const list = [{ type: "Other", n: 1, m: 2, tags: ["t"] }, { type: "Ready", n: 2, m: 2, on: true }, { type: "a.b)]" }];
  const contents = [{ list, map: { "a.b/c": "dotted", x: { y: "nested" } } }, { list: [] }, { list: null }, { list: "text" }, { list: [null, ...list] }, { list: [...list, { type: 1, n: 1.5 }] }];
  const blank = await compare("paths", [...found, ...empty].map((jsonPath) => ({ type: "string", jsonPath })), contents);
  assert.deepEqual(blank.map(({ jsonPath }) => jsonPath), empty);
});

/** Makes an object that has `value` at a path of fields, indexes and filters by equality. */
function objectWith(path: string, value: unknown): unknown {
  const [step, field, key, wanted] = /^\.((?:\\.|[^.[])+)|^\[\?\(@\.(\w+) ?== ?["'](.*?)["']\)\]|^\[(?:\*|0)\]/.exec(path) ?? [];
  if (!step) return value;
  const inner = objectWith(path.slice(step.length), value);
  if (field) return { [field.replace(/\\/g, "")]: inner };
  return key ? [{ [key]: "Other" }, { ...(inner as object), [key]: wanted }] : [inner, inner];
}

const descriptors: Resource[] = Object.values(resources);
const generated = descriptors.flatMap(({ printerColumns }) => printerColumns);

test("the columns of the generated kinds agree with the server", { skip: generated.length === 0 }, async (t) => {
  const columns = [...new Map(generated.map((column) => [column.type + column.jsonPath, column])).values()];
  const samples: Record<string, unknown> = { string: "text", integer: 3, number: 1.5, boolean: true, date: ago(5 * day) };
  const contents = columns.map(({ type, jsonPath }) => objectWith(jsonPath, samples[type]) as object);
  t.diagnostic(`${generated.length} columns, ${columns.length} distinct`);
  assert.deepEqual(await compare("generated", columns, contents), []);
});
