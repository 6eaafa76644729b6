package templates

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func crd(kind, field string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ` + strings.ToLower(kind) + `s.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: ` + kind + `, plural: ` + strings.ToLower(kind) + `s}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, properties: {` + field + `: {type: string}}}
`
}

// watching is a running `crd2x generate --watch`. Tests wait for the line that ends each run, never for time to pass.
type watching struct {
	t       *testing.T
	dir     string
	command *exec.Cmd
	lines   *bufio.Scanner
}

func startWatch(t *testing.T, dir string, files map[string]string) *watching {
	t.Parallel()
	for path, content := range files {
		harness.Write(t, dir, path, content)
	}
	reader, writer, err := os.Pipe()
	harness.Must(t, err)
	command := exec.Command(harness.Binary(t), "generate", "--watch")
	command.Dir, command.Stdout, command.Stderr = dir, writer, writer
	harness.Must(t, command.Start())
	harness.Must(t, writer.Close())
	hung := time.AfterFunc(3*time.Minute, func() { _ = command.Process.Kill() })
	t.Cleanup(func() {
		hung.Stop()
		_, _, _ = command.Process.Kill(), command.Wait(), reader.Close()
	})
	return &watching{t: t, dir: dir, command: command, lines: bufio.NewScanner(reader)}
}

// nextRun returns all that the next run prints.
func (w *watching) nextRun() string {
	w.t.Helper()
	var printed strings.Builder
	for w.lines.Scan() {
		if strings.HasPrefix(w.lines.Text(), "Watching for changes") {
			w.t.Log(printed.String())
			return printed.String()
		}
		printed.WriteString(w.lines.Text() + "\n")
	}
	w.t.Fatalf("no further run came, after:\n%s", &printed)
	return ""
}

// untilPrinted passes over the runs that see a change half made.
func (w *watching) untilPrinted(text string) {
	w.t.Helper()
	for !strings.Contains(w.nextRun(), text) {
	}
}

func (w *watching) untilHolds(path, text string) {
	w.t.Helper()
	for {
		w.nextRun()
		if content, _ := os.ReadFile(w.path(path)); strings.Contains(string(content), text) {
			return
		}
	}
}

func (w *watching) path(path string) string { return filepath.Join(w.dir, filepath.FromSlash(path)) }

func (w *watching) write(path, content string) { harness.Write(w.t, w.dir, path, content) }

// save replaces a file in one step, as many editors do.
func (w *watching) save(path, content string) {
	w.write(".saving", content)
	harness.Must(w.t, os.Rename(w.path(".saving"), w.path(path)))
}

func (w *watching) rename(from, to string) { harness.Must(w.t, os.Rename(w.path(from), w.path(to))) }

const tsConfig = "version: 1\ninputs: [api/crds]\noutputs: [{target: ts, out: gen}]\n"
const tsModule = "gen/example.com/v1.ts"

func TestWatchFollowsInputs(t *testing.T) {
	w := startWatch(t, t.TempDir(), map[string]string{"crd2x.yaml": tsConfig, "api/crds/vm.yaml": crd("Vm", "first")})
	w.untilHolds(tsModule, "first?")

	w.write("api/crds/vm.yaml", crd("Vm", "inPlace"))
	w.untilHolds(tsModule, "inPlace?")

	w.rename("api/crds/vm.yaml", "api/crds/vm.yaml~")
	w.write("api/crds/vm.yaml", crd("Vm", "afterBackup"))
	w.untilHolds(tsModule, "afterBackup?")

	w.save("api/crds/vm.yaml", "kind: [")
	w.untilPrinted("invalid YAML")
	if !strings.Contains(harness.Read(t, w.path(tsModule)), "afterBackup?") {
		t.Error("a broken save changed the output")
	}
	w.save("api/crds/vm.yaml", crd("Vm", "fixed"))
	w.untilHolds(tsModule, "fixed?")

	w.write("api/crds/new/deeper/disk.yml", crd("Disk", "added"))
	w.untilHolds(tsModule, "added?")
	harness.Must(t, os.Remove(w.path("api/crds/new/deeper/disk.yml")))
	w.untilPrinted("disk.yml changed")
	if strings.Contains(harness.Read(t, w.path(tsModule)), "Disk") {
		t.Error("the kind of a deleted file is still there")
	}

	harness.Must(t, os.RemoveAll(w.path("api")))
	w.untilPrinted("cannot read the input api/crds")
	w.write("api/crds/vm.yaml", crd("Vm", "recreated"))
	w.untilHolds(tsModule, "recreated?")

	w.write("next/crds/vm.yaml", crd("Vm", "swapped"))
	w.rename("api", "old")
	w.rename("next", "api")
	w.untilHolds(tsModule, "swapped?")
	w.write("api/crds/vm.yaml", crd("Vm", "stillWatched"))
	w.untilHolds(tsModule, "stillWatched?")
}

func TestWatchFollowsConfigHeaderAndTemplates(t *testing.T) {
	w := startWatch(t, t.TempDir(), map[string]string{"crd2x.yaml": "version: [", "api/crds/vm.yaml": crd("Vm", "cpu")})
	w.untilPrinted("invalid YAML")
	w.save("crd2x.yaml", tsConfig+"header: legal/header.txt\ntemplates: look\n")
	w.untilPrinted("cannot read the header")

	w.write("legal/header.txt", "Licence one")
	w.write("look/ts/fields.tmpl", `{{define "fields"}}  // first look{{"\n"}}{{end}}`)
	w.untilHolds(tsModule, "first look")
	w.save("legal/header.txt", "Licence two")
	w.untilHolds(tsModule, "Licence two")
	w.save("look/ts/fields.tmpl", `{{define "fields"}}`)
	w.untilPrinted("look/ts/fields.tmpl:1")
	w.save("look/ts/fields.tmpl", `{{define "fields"}}  // second look{{"\n"}}{{end}}`)
	w.untilHolds(tsModule, "second look")

	harness.Must(t, os.Remove(w.path("crd2x.yaml")))
	w.untilPrinted("cannot read the config")
	w.save("crd2x.yaml", strings.Replace(tsConfig, "api/crds", `"-"`, 1))
	w.untilPrinted("standard input cannot be watched")
	w.save("crd2x.yaml", strings.Replace(tsConfig, "api/crds", `"api/*/*.yaml"`, 1))
	w.untilHolds(tsModule, "cpu?")
	w.write("api/more/disk.yaml", crd("Disk", "globbed"))
	w.untilHolds(tsModule, "globbed?")
}

// Each run names all that prompted it, so a run that crd2x's own files caused would show, however late it came.
func TestWatchDoesNotTriggerItself(t *testing.T) {
	w := startWatch(t, t.TempDir(), map[string]string{
		"crd2x.yaml":          "version: 1\ninputs: [.]\noutputs: [{target: template, templates: set, out: gen/deep}]\n",
		"set/kinds.json.tmpl": `{{range .Packages}}{{range .Resources}}{{file (print .Kind "/" .Plural ".json")}}{"about": {{json .Kind}}}{{end}}{{end}}`,
		"kind.yaml":           crd("Vm", "cpu"),
	})
	w.untilPrinted("1 written")
	previous := "Vm"
	for _, kind := range []string{"Disk", "Net", "Vm"} {
		w.write("notes.txt", kind)
		w.write(".kind.yaml.swp", kind)
		w.save("kind.yaml", crd(kind, "cpu"))
		deleted := "deleted: gen/deep/" + previous + "/" + strings.ToLower(previous) + "s.json\n"
		previous = kind
		if got, want := w.nextRun(), "kind.yaml changed\n"+deleted+"template: 1 file in gen/deep, 1 written, 1 deleted\n"; got != want {
			t.Fatalf("got:\n%swant:\n%s", got, want)
		}
	}
}

func TestWatchFollowsGoSources(t *testing.T) {
	const types = `// +groupName=example.com
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/watched/shared"
)

// +kubebuilder:object:root=true
type Vm struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	Spec              shared.Spec 'json:"spec"'
}
`
	source := func(text string) string { return strings.ReplaceAll(text, "'", "`") }
	w := startWatch(t, harness.Module(t, "example.com/watched"), map[string]string{
		"crd2x.yaml":         "version: 1\ninputs: [./api/...]\noutputs: [{target: template, templates: set, out: api/v1}]\n",
		"set/fields.go.tmpl": "package v1\n{{range .Packages}}{{range .Decls}}{{$d := .}}{{range .Type.Fields}}\n// {{$d.ID}}.{{.Name}}{{end}}{{end}}{{end}}",
		"api/v1/types.go":    source(types),
		"shared/shared.go":   source("package shared\n\ntype Spec struct {\n\tCPU int32 'json:\"cpu\"'\n}\n"),
	})
	w.untilHolds("api/v1/fields.go", "Spec.cpu")
	w.save("shared/shared.go", "package shared\n\ntype Spec struct {")
	w.untilPrinted("shared/shared.go:3")
	w.save("shared/shared.go", source("package shared\n\ntype Spec struct {\n\tCores int32 'json:\"cores\"'\n}\n"))
	w.untilHolds("api/v1/fields.go", "Spec.cores")
	w.write("api/v2/types.go", source(strings.Replace(types, "package v1", "package v2", 1)))
	w.untilHolds("api/v1/fields.go", "example.com/v2.Vm.spec")
}

func TestWatchEndsCleanlyOnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt on Windows")
	}
	w := startWatch(t, t.TempDir(), map[string]string{"crd2x.yaml": tsConfig, "api/crds/vm.yaml": crd("Vm", "cpu")})
	w.untilPrinted("3 written")
	harness.Must(t, w.command.Process.Signal(os.Interrupt))
	harness.Must(t, w.command.Wait())
}
