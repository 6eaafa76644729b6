package goinput

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// specs are values of FleetSpec, and whether its CRD allows them.
var specs = []struct {
	json    string
	isValid bool
}{
	{`{"boats": [{"oars": 2}, {"kind": "Boat", "metadata": {"name": "a"}, "oars": 4}]}`, true},
	{`{"boats": [{}]}`, false},
	{`{"flag": {"colour": "red", "stars": 5}}`, false},
	{`{"openFlag": {"colour": "red", "stars": 5}}`, true},
	{`{"openFlag": {"stars": 5}}`, false},
	{`{"openDrives": [{"sail": "gaff", "reefs": 2}]}`, true},
	{`{"openDrives": [{"sail": "gaff", "engine": "steam", "reefs": 2}]}`, false},
	{`{"drive": {"sail": "gaff"}, "cargo": {}}`, true},
	{`{"drive": {}}`, false},
	{`{"drive": {"sail": "gaff", "engine": "steam"}}`, false},
	{`{"cargo": {"fish": 1, "salt": 1}}`, false},
}

// A kind as a field's type, a marker on a field of a named type, and the rules of kubebuilder's choices.
func TestTypesFollowEachUse(t *testing.T) {
	t.Parallel()
	dir, web := module(t, "uses"), harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", "./api/v1", "--zod", "--strict", "-o", filepath.Join(web, "gen"))
	program := `import type { Boat, Flag, FleetSpec } from "./gen/example.com/v1.js";
import { FleetSpecSchema } from "./gen/example.com/v1.zod.js";
export const plain = (openFlag: Flag, boats: Boat[]): FleetSpec => ({ openFlag, boats });
const judge = (spec: FleetSpec) => console.log(FleetSpecSchema.safeParse(spec).success);
`
	want := ""
	for _, spec := range specs {
		want += fmt.Sprintln(spec.isValid)
		if !spec.isValid {
			program += "// @ts-expect-error\n"
		}
		program += "judge(" + spec.json + ");\n"
	}
	harness.Write(t, web, "uses.ts", program)
	harness.Write(t, web, "tsconfig.json", `{"compilerOptions": {"strict": true, "exactOptionalPropertyTypes": true, "module": "nodenext",
		"types": [], "skipLibCheck": true, "rootDir": ".", "outDir": "js"}, "files": ["uses.ts"]}`)
	for _, compiler := range []string{"typescript", "typescript7"} {
		harness.TSC(t, web, compiler)
	}
	if got := harness.Run(t, web, "node", "js/uses.js"); got != want {
		t.Errorf("Zod's verdicts are\n%swant\n%s", got, want)
	}
}
