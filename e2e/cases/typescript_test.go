package cases

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// claims are the exact types that the cases promise, beyond what accepting and refusing manifests shows.
const claims = `
import type * as v1 from "./gen/example.com/v1EXT";
import type { KindMap, ObjectMeta } from "./gen/indexEXT";
import { kinds, resources } from "./gen/indexEXT";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Holds<T extends true[]> = T;

export type Claims = Holds<[
  Same<v1.LanternSpec["fuel"], string | null>,
  Same<Pick<v1.LanternSpec, "lit">, { lit?: boolean | null }>,
  Same<Required<v1.LanternSpec>["panes"], string[] | null>,
  Same<Required<v1.LanternSpec>["readings"], (number | null)[]>,
  Same<Required<v1.LanternSpec>["litAt"], string | null>,
  Same<v1.ValveSpec["outlet"], number | string>,
  Same<Required<v1.ValveSpec>["stages"], (number | string)[]>,
  Same<Required<v1.ValveSpec>["limits"][string], number | string>,
  Same<v1.Beacon["metadata"]["name"], "primary" | "standby" | undefined>,
  Same<v1.Beacon["metadata"]["uid"], ObjectMeta["uid"]>,
  Same<Required<v1.SieveSpec>["shake"], "on" | "off" | "no" | "true" | "null" | "1.0" | "007">,
  Same<Required<v1.ParcelSpec>["scanner"], string>,
  Same<v1.RecordSpec["default"], string>,
  Same<Required<v1.CrateSpec>["anything"], unknown>,
  Same<v1.Sack["kind"], "Sack">,
  Same<v1.CactusCollection["kind"], "CactusCollection">,
  Same<KindMap["Ferry"]["apiVersion"], "example.com/v1">,
  Same<KindMap["Nozzle.go.garden.example.com"]["spec"]["spray"], "mist" | "jet">,
  Same<typeof kinds.Beacon.scope, "Cluster">,
  Same<typeof kinds.Ferry.subresources, readonly "status"[]>,
  Same<(typeof resources)["example.com/v1beta1/Ferry"]["subresources"], readonly never[]>,
]>;

// @ts-expect-error a misspelt field, inside a choice
export const misspelt: v1.LatchSpec = { exactlyOne: { pin: { digit: 4 } } };
`

func TestTypeScriptAcceptsAndRefusesAsTheServerDoes(t *testing.T) {
	t.Parallel()
	use := `import type { ResourceMap } from "./gen/indexEXT";` + "\n"
	for file, prefix := range map[string]string{"valid.yaml": "", "invalid.yaml": "// @ts-expect-error\n"} {
		for i, doc := range documents(t, file) {
			text, err := json.Marshal(doc)
			harness.Must(t, err)
			use += fmt.Sprintf("%sexport const %s%d: ResourceMap[%q] = %s;\n", prefix, strings.TrimSuffix(file, ".yaml"), i,
				doc.GetAPIVersion()+"/"+doc.GetKind(), strings.TrimSpace(string(text)))
		}
	}
	for _, setup := range []struct{ compiler, extension, module string }{
		{"typescript", "js", `"module": "nodenext"`},
		{"typescript", "none", `"module": "preserve", "moduleResolution": "bundler"`},
		{"typescript7", "ts", `"module": "nodenext", "allowImportingTsExtensions": true`},
		{"typescript7", "js", `"module": "preserve", "moduleResolution": "bundler"`},
	} {
		t.Run(setup.compiler+"/"+setup.extension, func(t *testing.T) {
			dir := harness.NodeProject(t)
			harness.CRD2X(t, dir, "ts", harness.Path("testdata/cases/*/crd.yaml"), "-o", "gen", "--strict", "--import-extension", setup.extension)
			harness.Write(t, dir, "use.ts", strings.ReplaceAll(use+claims, "EXT\"", strings.TrimSuffix("."+setup.extension, ".none")+`"`))
			harness.Write(t, dir, "tsconfig.json", `{"compilerOptions": {"strict": true, "noEmit": true, "target": "es2022", "lib": ["es2022"], "types": [],
				"exactOptionalPropertyTypes": true, "verbatimModuleSyntax": true, "erasableSyntaxOnly": true, "noUnusedLocals": true, `+setup.module+`}}`)
			harness.TSC(t, dir, setup.compiler)
		})
	}
}
