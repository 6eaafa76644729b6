// Package zod compiles the generated Zod schemas against the interfaces, and runs them.
package zod

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

const judge = `
import assert from "node:assert/strict";
import fs from "node:fs";
import { resources } from "./js/gen/index.js";

let judged = 0;
for (const { name, schema, value, ok } of JSON.parse(fs.readFileSync("samples.json", "utf8"))) {
  if (!schema && !resources[value.apiVersion + "/" + value.kind]) continue;
  const module = await import("./js/gen/" + (schema ? "garden-api" : value.apiVersion) + ".zod.js");
  const result = module[(schema ?? value.kind) + "Schema"].safeParse(value);
  if (result.success !== ok) console.log(ok ? "refused" : "accepted", name, result.error?.message);
  if (result.success) assert.deepEqual(result.data, value);
  judged++;
}
assert(judged > 0);
`

const tsconfig = `{"compilerOptions": {"strict": true, "target": "es2022", "module": "nodenext", "types": [],
	"exactOptionalPropertyTypes": true, "verbatimModuleSyntax": true, "erasableSyntaxOnly": true, "noUnusedLocals": true,
	"skipLibCheck": true, "declaration": true, "rootDir": ".", "outDir": "js"}}`

func generate(t *testing.T, inputs ...string) (dir string) {
	dir = harness.NodeProject(t)
	harness.CRD2X(t, dir, append([]string{"ts", "--zod", "--strict", "-o", "gen"}, inputs...)...)
	harness.Write(t, dir, "tsconfig.json", tsconfig)
	return dir
}

func run(t *testing.T, dir string, all []samples.Sample) {
	t.Helper()
	samples.Write(t, dir, all)
	harness.RunChecker(t, dir, judge)
}

var (
	declaration = regexp.MustCompile(`(?s)export const (\w+)Schema(?:: [\w.]+<types\.\w+>)? = /\* @__PURE__ \*/ \(\(\) => (.*?)\)\(\);\n`)
	typedObject = regexp.MustCompile(`(?:meta\.)?object<types\.\w+>`)
)

// writeClaims proves agreement both ways. The type arguments show that a schema gives no more than its interface allows;
// beside each goes the same schema in plain Zod, whose own inferred type must take all that the interface does.
func writeClaims(t *testing.T, dir string) {
	files, err := doublestar.FilepathGlob(filepath.Join(dir, "gen", "**", "*.zod.ts"))
	harness.Must(t, err)
	for _, file := range files {
		text := harness.Read(t, file)
		claims := "\ntype Takes<A, B extends A> = B;\n"
		for _, match := range declaration.FindAllStringSubmatch(text, -1) {
			schema := typedObject.ReplaceAllString(match[2], "z.strictObject")
			claims += strings.ReplaceAll(fmt.Sprintf(`const bare§ = %s;
export type Claim§ = [Takes<z.infer<typeof bare§>, types.§>, Takes<types.§, z.infer<typeof bare§>>,
  Takes<z.infer<typeof §Schema>, types.§>, Takes<types.§, z.infer<typeof §Schema>>, Takes<keyof types.§, keyof z.infer<typeof bare§>>];
`, schema), "§", match[1])
		}
		if !strings.Contains(claims, "Claim") {
			t.Fatalf("found no schema in %s", file)
		}
		harness.Write(t, filepath.Dir(file), filepath.Base(file)+".claims.ts", text+claims)
	}
}

const form = `
import * as z from "zod";
import { object } from "./gen/meta.zod.js";
import { GaugeSchema, GaugeUnitSchema } from "./gen/example.com/v1.zod.js";
import type { Gauge } from "./gen/example.com/v1.js";

export const gauge = (value: unknown): Gauge => GaugeSchema.parse(value);
export const name = (value: unknown): string | undefined => GaugeSchema.shape.metadata.parse(value).name;
export const part = GaugeUnitSchema.pick({ name: true }).required();
// @ts-expect-error there is no such field
GaugeUnitSchema.pick({ noSuchField: true });
// @ts-expect-error a schema that disagrees with its interface does not compile
object<{ name?: string }>({ name: z.number().exactOptional() });
// @ts-expect-error nor does one that lacks a field
object<{ name?: string }>({});
`

func TestCasesAndConstraints(t *testing.T) {
	t.Parallel()
	dir := generate(t, harness.Path("testdata/cases/*/crd.yaml"), samples.GaugeCRD(), samples.GardenAPI(), harness.Path("testdata/inputs/kubernetes/{apps.yaml,core.json}"))
	writeClaims(t, dir)
	harness.Write(t, dir, "form.ts", form)
	harness.TSC(t, dir, "typescript7")
	t.Run("TypeScript 5 for a bundler", func(t *testing.T) {
		harness.Full(t)
		harness.TSC(t, dir, "typescript", "--noEmit", "--module", "preserve", "--moduleResolution", "bundler")
	})
	all := slices.Concat(samples.Cases(t), samples.Gauges(t, "zod"), samples.Garden())
	run(t, dir, all)
	useZod(t, dir, "zod-oldest")
	run(t, dir, all)
}

// Whichever of two modules that import each other is loaded first, the other's constants are not yet set.
func TestPackagesThatUseEachOther(t *testing.T) {
	t.Parallel()
	inputs := t.TempDir()
	harness.Write(t, inputs, "api.yaml", `
swagger: "2.0"
definitions:
  hen.v1.Hen: {properties: {egg: {$ref: "#/definitions/egg.v1.Egg"}}}
  egg.v1.Egg: {properties: {hen: {$ref: "#/definitions/hen.v1.Hen"}}}`)
	dir := generate(t, inputs)
	harness.TSC(t, dir, "typescript7")
	got := harness.Run(t, dir, "node", "--input-type=module", "-e", `import { HenSchema } from "./js/gen/hen/v1.zod.js";
		console.log([{}, 1].map((hen) => HenSchema.safeParse({ egg: { hen } }).success).join())`)
	if got != "true,false\n" {
		t.Errorf("got %q", got)
	}
}

const doors = `// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type House struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	// +kubebuilder:validation:XValidation:rule="has(self.key) || has(self.code)",message="Lock it"
	Front *Door 'json:"front,omitempty"'
	Inner *Door 'json:"inner,omitempty"'
}

type Door struct {
	Key  string 'json:"key,omitempty"'
	Code string 'json:"code,omitempty"'
}
`

func TestRuleOnOneUseOfAGoType(t *testing.T) {
	t.Parallel()
	module, dir := harness.Module(t, "example.com/doors"), harness.NodeProject(t)
	harness.Write(t, module, "v1/types.go", strings.ReplaceAll(doors, "'", "`"))
	harness.CRD2X(t, module, "ts", "./v1", "--zod", "--precise", "-o", filepath.Join(dir, "gen"))
	harness.Write(t, dir, "tsconfig.json", tsconfig)
	harness.TSC(t, dir, "typescript7")
	house := func(ok bool, fields string) samples.Sample {
		return samples.Sample{Name: fields, OK: ok, Value: []byte(`{"apiVersion":"example.com/v1","kind":"House","metadata":{"name":"a"},` + fields + `}`)}
	}
	run(t, dir, []samples.Sample{house(true, `"front":{"key":"a"},"inner":{}`), house(false, `"front":{}`)})
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	for _, project := range harness.Corpus(t) {
		t.Run(filepath.Base(project), func(t *testing.T) {
			dir := generate(t, filepath.Join(project, "crds"), "--precise")
			harness.TSC(t, dir, "typescript7")
			run(t, dir, samples.Read(t, filepath.Join(project, "examples", "*"), true))
		})
	}
}
