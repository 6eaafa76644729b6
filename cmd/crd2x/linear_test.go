package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

const (
	smallSize, largeSize = 150, 600
	// mostGrowth lies between linear growth, which is 4, and quadratic growth, which is 16.
	mostGrowth = 6
	// allocationNoise covers pools that a collection empties, and buffers that double.
	allocationNoise = 1 << 20
)

// measuredSizes start with a run that fills the caches, and one that shows what any input costs.
var measuredSizes = []int{1, 1, smallSize, largeSize}

// printAllocations runs a command in the folder of each size, and prints the bytes that it allocates there.
// It is a process of its own, since the runtime counts for all goroutines. The first argument is the highest exit status allowed.
func printAllocations() {
	for i := range measuredSizes {
		if err := os.Chdir(fmt.Sprint("../", i)); err != nil {
			panic(err)
		}
		var before, after runtime.MemStats
		var messages bytes.Buffer
		runtime.ReadMemStats(&before)
		status := run(os.Args[2:], nil, io.Discard, &messages)
		runtime.ReadMemStats(&after)
		if highest, _ := strconv.Atoi(os.Args[1]); status > highest {
			fmt.Printf("exit status %d\n%.600s", status, &messages)
			os.Exit(1)
		}
		fmt.Println(after.TotalAlloc - before.TotalAlloc)
	}
}

func checkLinear(t *testing.T, files func(n int) map[string][]byte, command string, highestStatus int) {
	dir := t.TempDir()
	for i, n := range measuredSizes {
		golden.WriteTree(t, filepath.Join(dir, strconv.Itoa(i)), golden.Module(t, "example.com/large"))
		golden.WriteTree(t, filepath.Join(dir, strconv.Itoa(i)), files(n))
	}
	process := exec.Command("allocations", append([]string{strconv.Itoa(highestStatus)}, strings.Fields(command)...)...)
	process.Dir = filepath.Join(dir, "0")
	out, err := process.CombinedOutput()
	var first, fixed, small, large int64
	if _, scanErr := fmt.Sscan(string(out), &first, &fixed, &small, &large); err != nil || scanErr != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	small, large = small-fixed, large-fixed
	t.Logf("size %d allocates %d KiB, and size %d allocates %d KiB", smallSize, small>>10, largeSize, large>>10)
	if large > mostGrowth*small+allocationNoise {
		t.Errorf("%d times the input allocates %.1f times as much", largeSize/smallSize, float64(large)/float64(small))
	}
}

// largeSpecs give the schema of a spec that is large in one way, and a value that it accepts.
var largeSpecs = map[string]func(n int) (schema, value string){
	"properties": func(n int) (string, string) {
		return `{"type": "object", "required": [` + each(n, `"p#"`, ",") + `], "properties": {` + each(n, `"p#": {"type": "string", "default": "a"}`, ",") + `}}`,
			"{" + each(n, `"p#": "a"`, ",") + "}"
	},
	"shapes": func(n int) (string, string) {
		return objectOf(each(n, `"p#": `+objectOf(`"tls": `+objectOf(`"q#": {"type": "string"}`)), ",")), "{" + each(n, `"p#": {"tls": {"q#": "a"}}`, ",") + "}"
	},
	"aliases": func(n int) (string, string) {
		return objectOf(each(n, `"p#": `+objectOf(`"q": {"type": "string"}`), ",")), "{" + each(n, `"p#": {"q": "a"}`, ",") + "}"
	},
	"enum": func(n int) (string, string) {
		return objectOf(`"e": {"type": "string", "enum": [` + each(4*n, `"v#"`, ",") + `]}`), `{"e": "v0"}`
	},
	"choice": func(n int) (string, string) {
		return `{"type": "object", "oneOf": [` + each(n, `{"required": ["p#"]}`, ",") + `], "properties": {` + each(n, `"p#": {"type": "string"}`, ",") + `}}`, `{"p0": "a"}`
	},
	"prose": func(n int) (string, string) {
		return objectOf(`"d": {"type": "string", "description": "` + strings.Repeat(`a *b [c <d _e `+"`"+`f\n\nword word `, 10*n) + `"}`), "{}"
	},
	"one line": func(n int) (string, string) {
		return objectOf(`"d": {"type": "string", "description": "` + strings.Repeat("[a](<b *c ", 20*n) + `"}`), "{}"
	},
}

// projectOf has a CRD, an older one with tighter bounds, a manifest, a suite and a template.
func projectOf(schema, value string) map[string][]byte {
	manifest := `{"apiVersion": "example.com/v1", "kind": "Vm", "metadata": {"name": "a"}, "spec": ` + value + "}"
	return map[string][]byte{
		"crd.json":       []byte(crdWith("example.com", schema)),
		"old.json":       []byte(crdWith("example.com", strings.ReplaceAll(schema, `"type": "string"`, `"type": "string", "maxLength": 9`))),
		"vm.json":        []byte(manifest),
		"suite.yaml":     fmt.Appendf(nil, "{name: Vm, crdName: vms.example.com, tests: {onCreate: [{name: stores, initial: %q, expected: %[1]q}]}}", manifest),
		"set/a.txt.tmpl": []byte("{{range .Packages}}{{range .Decls}}{{.Name}}: {{len (usedBy .)}}\n{{end}}{{end}}"),
	}
}

// manyVersions is a CRD with n versions.
func manyVersions(n int) map[string][]byte {
	const schema = `"schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object", "properties": {"a": {"type": "string"}}}}}}`
	versions := `"versions": [` + each(n, `{"name": "v2alpha1#", "served": true, "storage": false, `+schema+`},`, "")
	return map[string][]byte{"crd.json": []byte(strings.Replace(crdWith("example.com", objectOf("")), `"versions": [`, versions, 1))}
}

// manyGoTypes is two versions of a kind whose spec has n fields, each of a type of its own.
func manyGoTypes(n int) map[string][]byte {
	types := "\n\nimport metav1 \"k8s.io/apimachinery/pkg/apis/meta/v1\"\n\n// +kubebuilder:object:root=true\ntype Vm struct {\n" +
		"metav1.TypeMeta `json:\",inline\"`\nmetav1.ObjectMeta `json:\"metadata\"`\nSpec Spec `json:\"spec\"`\n}\n\n" +
		"type Spec struct {\n" + each(n, "P# *T# `json:\"p#,omitempty\"`\n", "") + "}\n" +
		each(n, "\ntype T# struct {\n// +kubebuilder:default=a\nQ string `json:\"q,omitempty\"`\n}\n", "")
	const tags = "// +groupName=example.com\n// +k8s:openapi-gen=true\n"
	return map[string][]byte{
		"api/v1/types.go":   []byte(tags + "// +k8s:conversion-gen=example.com/large/api/v2\npackage v1" + types),
		"api/v1/builder.go": []byte("package v1\n\nimport \"k8s.io/apimachinery/pkg/runtime\"\n\nvar localSchemeBuilder = &runtime.SchemeBuilder{}\n"),
		"api/v2/types.go":   []byte(tags + "package v2" + types),
	}
}

func TestLargeInputsAreLinear(t *testing.T) {
	check := func(input string, files func(int) map[string][]byte, name, command string, highestStatus int) {
		t.Run(input+"/"+name, func(t *testing.T) {
			t.Parallel()
			if name != "ts" {
				requireEnv(t, "CRD2X_FULL", "CRD2X_FULL=1 make test")
			}
			checkLinear(t, files, command, highestStatus)
		})
	}
	commands := map[string]string{
		"ts":         "ts --zod crd.json -o gen",
		"client":     "client crd.json -o gen",
		"go":         "go --defaults crd.json -o gen",
		"python":     "python crd.json -o gen",
		"jsonschema": "jsonschema crd.json -o gen",
		"openapi":    "openapi crd.json -o gen",
		"markdown":   "docs crd.json -o gen",
		"html":       "docs --format html crd.json -o gen",
		"crd":        "crd --fit crd.json -o gen",
		"template":   "template --templates set --comment txt=# crd.json -o gen",
		"validate":   "validate vm.json --api crd.json",
		"test":       "test suite.yaml --api crd.json",
		"diff":       "diff crd.json --against old.json",
	}
	for input, spec := range largeSpecs {
		files := func(n int) map[string][]byte { return projectOf(spec(n)) }
		for name, command := range commands {
			check(input, files, name, command, 0)
		}
		check(input, files, "lint", "lint crd.json", 1)
	}
	for _, name := range []string{"markdown", "html"} {
		check("versions", manyVersions, name, commands[name], 0)
	}
	for name, command := range map[string]string{"conversion": "conversion", "defaults": "defaults", "openapi": "openapi --format go -o gen"} {
		check("Go types", manyGoTypes, name, command+" ./api/...", 0)
	}
}
