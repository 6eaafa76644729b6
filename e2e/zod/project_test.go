package zod

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// addPrograms copies files of testdata into a project.
func addPrograms(t *testing.T, dir string, names ...string) {
	for _, name := range names {
		harness.Write(t, dir, name, harness.Read(t, harness.Path("e2e/zod/testdata"), name))
	}
}

// useZod makes "zod" mean one of the repository's packages. The resolver is copied, so that it finds the same one.
func useZod(t *testing.T, dir, name string) {
	if name == "zod" {
		return
	}
	modules := filepath.Join(dir, "node_modules")
	harness.Must(t, os.RemoveAll(modules))
	harness.Must(t, os.CopyFS(filepath.Join(modules, "@hookform"), os.DirFS(harness.Path("node_modules/@hookform"))))
	for link, target := range map[string]string{"zod": name, "react-hook-form": "react-hook-form", "@types": "@types", "@standard-schema": "@standard-schema"} {
		harness.Must(t, os.Symlink(harness.Path("node_modules/"+target), filepath.Join(modules, link)))
	}
}

func TestDocsNameTheOldestZod(t *testing.T) {
	t.Parallel()
	var oldest struct{ Version string }
	harness.Must(t, json.Unmarshal([]byte(harness.Read(t, harness.Path("node_modules/zod-oldest/package.json"))), &oldest))
	if want := "Zod " + oldest.Version + " or later"; !strings.Contains(harness.Read(t, harness.Path("docs/zod.md")), want) {
		t.Errorf("docs/zod.md does not say %q", want)
	}
}

func TestBundleHasOnlyWhatIsUsed(t *testing.T) {
	t.Parallel()
	dir := generate(t, bookingCRD, samples.GaugeCRD())
	harness.Write(t, dir, "main.ts", `export { BookingMealSchema } from "./gen/example.com/v1.zod.js";`)
	bundle := harness.Run(t, dir, "node", "--input-type=module", "-e", `import { buildSync } from "esbuild";
		console.log(buildSync({ entryPoints: ["main.ts"], bundle: true, format: "esm", external: ["zod"], write: false }).outputFiles[0].text)`)
	if !strings.Contains(bundle, "Choose one dish") {
		t.Errorf("the bundle lacks the schema:\n%s", bundle)
	}
	for _, unused := range []string{"Gauge", "BookingSpec", "ObjectMeta", "dnsLabel", "Pattern", "FormRecord"} {
		if strings.Contains(bundle, unused) {
			t.Errorf("the bundle has %s", unused)
		}
	}
}

func TestBundleLeavesOutZodsLocales(t *testing.T) {
	t.Parallel()
	dir := generate(t, bookingCRD)
	harness.Write(t, dir, "main.ts", `export { BookingSchema } from "./gen/example.com/v1.zod.js";`)
	bundle := harness.Run(t, dir, harness.Path("node_modules/.bin/esbuild"), "main.ts", "--bundle", "--format=esm", "--log-level=warning")
	if !strings.Contains(bundle, "locales/en.js") || strings.Contains(bundle, "locales/de.js") {
		t.Errorf("want Zod's English messages and no others, in a bundle of %d bytes", len(bundle))
	}
}

// eslintConfig has the rules of Vite's template that apply outside components, and those that need types.
const eslintConfig = `
import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, typescript.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
});
`

func TestFitsOtherProjects(t *testing.T) {
	t.Parallel()
	dir := generate(t, "--precise", bookingCRD, harness.Path("testdata/cases/*/crd.yaml"), samples.GaugeCRD(), samples.GardenAPI(),
		harness.Path("testdata/inputs/kubernetes/{apps.yaml,core.json}"))
	harness.TSC(t, dir, "typescript7", "--noEmit")
	harness.TSC(t, dir, "typescript7", "--noEmit", "--strict", "false", "--exactOptionalPropertyTypes", "false")
	t.Run("ESLint", func(t *testing.T) {
		harness.Full(t)
		harness.Write(t, dir, "eslint.config.js", eslintConfig)
		harness.ESLint(t, dir, "gen/**/*.zod.ts", "gen/zod-*.ts")
	})
}
