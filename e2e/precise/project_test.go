package precise

import (
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var routes = harness.Path("testdata/ts/precise/crd.yaml")

func TestNarrowingAndStoredDefaults(t *testing.T) {
	t.Parallel()
	dir := harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", routes, "--precise", "--client", "-o", "gen")
	harness.Write(t, dir, "use.ts", harness.Read(t, "ts", "use.ts"))
	compile(t, dir, "typescript", `"strict": true, "noEmit": true, "exactOptionalPropertyTypes": true, "noUnusedLocals": true`)
	compile(t, dir, "typescript7", `"strict": true, "noEmit": true`)
}

// eslintConfig holds the rules that Vite's templates apply to .ts files, and those that need types.
const eslintConfig = `import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, typescript.configs.recommended, typescript.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  linterOptions: { noInlineConfig: true },
});
`

func TestOutputFitsTheProjectAroundIt(t *testing.T) {
	t.Parallel()
	dir := harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", harness.Path("testdata/cases/*/crd.yaml"), routes, "--client", "--zod", "--precise", "-o", "gen/precise")
	harness.CRD2X(t, dir, "ts", routes, "-o", "gen/plain")

	compile(t, dir, "typescript", `"strict": false, "declaration": true, "emitDeclarationOnly": true, "stripInternal": true, "rootDir": "gen", "outDir": "dist"`)
	if declared := harness.Read(t, dir, "dist/plain/example.com/v1.d.ts"); !strings.Contains(declared, "owner?: string") {
		t.Errorf("stripInternal dropped the field whose description holds @internal:\n%s", declared)
	}

	compile(t, dir, "typescript7", `"strict": true, "noEmit": true, "outDir": "dist"`)
	harness.Write(t, dir, "eslint.config.js", eslintConfig)
	harness.ESLint(t, dir, "gen")
}
