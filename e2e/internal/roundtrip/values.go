// Package roundtrip takes manifests and CRDs through generated Go types, and says what came back changed.
package roundtrip

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Object is a decoded JSON object. Its whole numbers are int64.
type Object = map[string]any

// ModulePath is the path that the scratch module must have.
const ModulePath = "example.com/scratch"

// Documents reads the objects in the YAML or JSON files that a glob matches.
func Documents(t testing.TB, glob string) []Object {
	t.Helper()
	files, err := filepath.Glob(glob)
	if err != nil || len(files) == 0 {
		t.Fatalf("no file matches %s", glob)
	}
	var all []Object
	for _, file := range files {
		for reader := yaml.NewYAMLReader(bufio.NewReader(strings.NewReader(harness.Read(t, file)))); ; {
			text, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			harness.Must(t, err)
			var object Object
			harness.Must(t, yaml.Unmarshal(text, &object))
			if object != nil {
				all = append(all, object)
			}
		}
	}
	return all
}

// Generate runs `crd2x go` in dir, and returns its warnings. It fails the test if gofmt would change a file under out.
func Generate(t testing.TB, dir, out string, args ...string) string {
	t.Helper()
	command := exec.Command(harness.Binary(t), append([]string{"go", "-o", out}, args...)...)
	var warnings bytes.Buffer
	command.Dir, command.Stderr = dir, &warnings
	if err := command.Run(); err != nil {
		t.Fatalf("crd2x go %q: %v\n%s", args, err, &warnings)
	}
	for _, file := range goFiles(t, filepath.Join(dir, out)) {
		text := harness.Read(t, dir, out, file)
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			t.Errorf("%s is not gofmt-clean (%v)", file, err)
		}
	}
	return warnings.String()
}

func goFiles(t testing.TB, dir string) []string {
	var files []string
	harness.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(file string, _ fs.DirEntry, err error) error {
		if path.Ext(file) == ".go" {
			files = append(files, file)
		}
		return err
	}))
	return files
}

// Values has each manifest decoded strictly, deep-copied and encoded by the packages under dir/gen, directly and by way
// of the unstructured converter. It fails the test for each difference that tolerate, which may be nil, does not accept.
func Values(t testing.TB, dir string, manifests []Object, tolerate func(Difference) bool) {
	t.Helper()
	var imports, adders string
	for i, file := range goFiles(t, filepath.Join(dir, "gen")) {
		if path.Base(file) == "register.go" {
			imports += fmt.Sprintf("import p%d %q\n", i, path.Join(ModulePath, "gen", path.Dir(file)))
			adders += fmt.Sprintf("p%d.AddToScheme, ", i)
		}
	}
	harness.Write(t, dir, "codec/main.go", harness.Read(t, harness.Path("e2e/internal/roundtrip/testdata/codec/main.go")))
	harness.Write(t, dir, "codec/builder.go", "package main\nimport \"k8s.io/apimachinery/pkg/runtime\"\n"+imports+"var builder = runtime.SchemeBuilder{"+adders+"}\n")

	var input, complaints bytes.Buffer
	for _, manifest := range manifests {
		harness.Must(t, json.NewEncoder(&input).Encode(manifest))
	}
	command := harness.Command(dir, "go", "run", "./codec")
	command.Stdin, command.Stderr = &input, &complaints
	output, err := command.Output()
	replies := bytes.Split(bytes.TrimSpace(output), []byte("\n"))
	if err != nil || len(replies) != len(manifests) {
		t.Fatalf("%d replies to %d manifests: %v\n%s", len(replies), len(manifests), err, &complaints)
	}
	for i, manifest := range manifests {
		var reply Object
		harness.Must(t, json.Unmarshal(replies[i], &reply))
		if reply["Error"] != "" {
			t.Errorf("manifest %d, a %s: %s", i, manifest["kind"], reply["Error"])
			continue
		}
		for _, way := range []string{"Encoded", "Converted"} {
			for _, d := range Differences(manifest, reply[way], nil) {
				if tolerate == nil || !tolerate(d) {
					t.Errorf("manifest %d, a %s, %s: %s", i, manifest["kind"], way, d)
				}
			}
		}
	}
}

// Absent stands in a Difference for a key that is not there.
const Absent = "(absent)"

// Difference is one place at which two JSON values differ.
type Difference struct {
	Path    []string
	Was, Is any
}

// Key is the last step of the path.
func (d Difference) Key() string { return d.Path[len(d.Path)-1] }

func (d Difference) String() string {
	return fmt.Sprintf("%q was %.200v and is %.200v", d.Path, d.Was, d.Is)
}

// Differences compares two decoded JSON values that lie at a path.
func Differences(was, is any, at []string) []Difference {
	var found []Difference
	wasObject, _ := was.(Object)
	isObject, _ := is.(Object)
	wasList, _ := was.([]any)
	isList, _ := is.([]any)
	switch {
	case wasObject != nil && isObject != nil:
		both := maps.Clone(wasObject)
		maps.Copy(both, isObject)
		for _, key := range slices.Sorted(maps.Keys(both)) {
			found = append(found, Differences(valueAt(wasObject, key), valueAt(isObject, key), append(slices.Clip(at), key))...)
		}
	case len(wasList) > 0 && len(wasList) == len(isList):
		for i := range wasList {
			found = append(found, Differences(wasList[i], isList[i], append(slices.Clip(at), fmt.Sprint(i)))...)
		}
	case !reflect.DeepEqual(was, is):
		found = []Difference{{at, was, is}}
	}
	return found
}

func valueAt(object Object, key string) any {
	if value, ok := object[key]; ok {
		return value
	}
	return Absent
}
