package goinput

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

const uses = `
import { Loaf, type Recipe, type Flour, type Heat, type Size, type Rest, type Steps } from "./gen/bakery.example.com/v1.js";
import type { Common, Unused } from "./gen/crdtest/shared.js";
import type { Condition } from "./gen/meta.js";
import type { PodTemplateSpec } from "./gen/core/v1.js";
import type { CaravanSpec, GaugeSpec, Limb, KettleSpec } from "./gen/example.com/v1.js";
import type { Recipe as Tailored } from "./tailored/bakery.example.com/v1.js";
import "./real/index.js";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
function holds<_ extends true>() {}

export const marshalled: Loaf = MARSHALLED;
export const common: Common = marshalled.spec;
export const scope: "Cluster" = Loaf.scope;
export const unused: Unused = { note: "" };
export const open: Flour[] = ["rye", "anything"];
holds<Same<Extract<Flour, "rye" | "wheat">, "rye" | "wheat">>();
holds<Same<[Heat, Size, Rest, Steps], [string, string, string, string[]]>>();
holds<Same<[Recipe["oven"], Recipe["started"], Recipe["uid"], Recipe["batch"], Recipe["photo"]], [string, string, string, string, string]>>();
holds<Same<[Recipe["water"], Recipe["port"], Recipe["Untagged"]], [number, number | string, boolean]>>();
holds<Same<Recipe["shelf"]["row"], number | undefined>>();
holds<Same<Extract<keyof Recipe, "Ignored" | "private" | "-">, never>>();
holds<Same<NonNullable<Loaf["status"]>["conditions"], Condition[] | undefined>>();

holds<Same<Required<CaravanSpec>[keyof CaravanSpec], PodTemplateSpec>>();
holds<Same<Limb["forks"], Limb[] | undefined>>();
holds<Same<KettleSpec["litres"], number>>();
export const gauge: GaugeSpec = { safe: { low: 1 }, grades: [{ low: "a" }], nested: { low: ["a"] }, last: { tag: "psi" } };
// @ts-expect-error the tag has the enum of its type argument
export const wrongTag: GaugeSpec["last"] = { tag: "atm" };

holds<Same<[Tailored["started"], Tailored["weight"], Tailored["flour"], Tailored["limits"]], [Date, bigint, symbol, unknown]>>();
holds<Same<Extract<keyof Tailored, "secret" | "paused" | "owner">, "owner">>();
`

// The types must take what Go marshals, under the author's names, and those of the real APIs must compile.
func TestTypeScript(t *testing.T) {
	t.Parallel()
	dir := module(t, "typescript", "go-generics", "go-recursive-type", "go-embedded-pod-template", "go-marker-mistakes")
	web := harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", "./...", "-o", filepath.Join(web, "gen"))
	harness.CRD2X(t, dir, "ts", "./api/v1", "-o", filepath.Join(web, "tailored"), "--strict",
		"--type", "k8s.io/apimachinery/pkg/apis/meta/v1.Time=Date", "--type", "Quantity=bigint", "--type", "crdtest/api/v1.Flour=symbol",
		"--hide", "Recipe.secret", "--hide", "Loaf.spec.paused", "--hide", "k8s.io/api/core/v1.*")
	harness.CRD2X(t, dir, append([]string{"ts", "-o", filepath.Join(web, "real"), "--strict", "k8s.io/api/apps/v1"}, realAPIs...)...)
	harness.Write(t, web, "uses.ts", strings.Replace(uses, "MARSHALLED", harness.Run(t, dir, "go", "run", "."), 1))
	harness.Write(t, web, "tsconfig.json", `{"compilerOptions": {"strict": true, "noEmit": true, "module": "nodenext", "types": [], "lib": ["es2022"]}, "files": ["uses.ts"]}`)
	harness.TSC(t, web, "typescript")

	if own := harness.Read(t, web, "gen", "bakery.example.com", "v1.ts"); !strings.Contains(own, "extends crdtestShared.Common") || !strings.Contains(own, "Rye is dark.") {
		t.Errorf("the embedded struct or the doc of a constant is lost:\n%s", own)
	}
}
