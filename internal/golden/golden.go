// Package golden runs the cases under testdata against any build of crd2x, so that every OS is held to the same bytes.
//
// A case is a folder with a file named command. Each line of it is one crd2x command line, where "< FILE" gives
// standard input. A line "# skip GLOB" keeps generated files out of the comparison, "# with DIR" adds the files of
// another folder under testdata, and other # lines are comments.
// The commands run in a copy of the folder. want/ holds the files that they create or change, and want.txt what they
// print. A case that has Go files or a "# module" line, and no go.mod, becomes the module example.com/case.
package golden

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// Case is one folder under testdata.
type Case struct {
	// Name is the path below testdata, with slashes.
	Name, Dir string
	// NeedsGo means that the case is a Go module, and so may need the go command.
	NeedsGo  bool
	commands []string
	skipped  []string
	with     []string
}

// Runner makes the process that runs crd2x with args in dir.
type Runner func(dir string, args []string) *exec.Cmd

// Cases finds all cases.
func Cases(t testing.TB) []Case {
	root := filepath.Join(gomod.Root("."), "testdata")
	names, err := doublestar.Glob(os.DirFS(root), "**/command")
	must(t, err)
	var cases []Case
	for _, name := range names {
		c := Case{Name: strings.TrimSuffix(name, "/command")}
		c.Dir = filepath.Join(root, filepath.FromSlash(c.Name))
		for line := range strings.Lines(string(c.inputs(t)["command"])) {
			line = strings.TrimSpace(line)
			if glob, ok := strings.CutPrefix(line, "# skip "); ok {
				c.skipped = append(c.skipped, glob)
			} else if dir, ok := strings.CutPrefix(line, "# with "); ok {
				c.with = append(c.with, filepath.Join(root, filepath.FromSlash(dir)))
			} else if line != "" && line[0] != '#' {
				c.commands = append(c.commands, line)
			}
			c.NeedsGo = c.NeedsGo || line == "# module"
		}
		for path := range c.inputs(t) {
			c.NeedsGo = c.NeedsGo || strings.HasSuffix(path, ".go")
		}
		cases = append(cases, c)
	}
	return cases
}

func (c Case) inputs(t testing.TB) map[string][]byte {
	files := map[string][]byte{}
	for _, dir := range append(slices.Clone(c.with), c.Dir) {
		maps.Copy(files, ReadTree(t, dir))
	}
	maps.DeleteFunc(files, func(path string, _ []byte) bool { return path == "want.txt" || strings.HasPrefix(path, "want/") })
	return files
}

// Prepare copies the case's inputs into dir.
func (c Case) Prepare(t testing.TB, dir string) {
	files := c.inputs(t)
	if c.NeedsGo && files["go.mod"] == nil {
		maps.Copy(files, Module(t, "example.com/case"))
	}
	WriteTree(t, dir, files)
}

// Module gives a go.mod and go.sum with crd2x's own requirements, which are therefore in the module cache.
func Module(t testing.TB, path string) map[string][]byte {
	mod, err := os.ReadFile(filepath.Join(gomod.Root("."), "go.mod"))
	must(t, err)
	sum, err := os.ReadFile(filepath.Join(gomod.Root("."), "go.sum"))
	must(t, err)
	_, rest, _ := bytes.Cut(mod, []byte("\n"))
	return map[string][]byte{"go.mod": append([]byte("module "+path+"\n"), rest...), "go.sum": sum}
}

var argument = regexp.MustCompile(`"[^"]*"|\S+`)

// Run runs the commands in a prepared dir and compares the result with the case's, or with update stores it.
func (c Case) Run(t testing.TB, dir string, crd2x Runner, update bool) {
	before := ReadTree(t, dir)
	var transcript bytes.Buffer
	for _, line := range c.commands {
		transcript.WriteString(runLine(t, dir, line, crd2x))
	}
	got := map[string][]byte{"want.txt": transcript.Bytes()}
	for path, content := range ReadTree(t, dir) {
		isSkipped := slices.ContainsFunc(c.skipped, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
		if old, existed := before[path]; !isSkipped && (!existed || !bytes.Equal(old, content)) {
			got["want/"+path] = content
		}
	}
	if update {
		must(t, os.RemoveAll(filepath.Join(c.Dir, "want")))
		WriteTree(t, c.Dir, got)
	}
	want := ReadTree(t, c.Dir)
	for path := range c.inputs(t) {
		delete(want, path)
	}
	for path := range want {
		if _, ok := got[path]; !ok {
			t.Errorf("%s: %s was not generated", c.Name, path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(got)) {
		if !bytes.Equal(want[path], got[path]) {
			diff, _ := output.Change{Path: path, Old: want[path], New: got[path]}.Diff()
			t.Errorf("%s differs (`make golden` accepts the new result):\n%s", c.Name, diff)
		}
	}
}

func runLine(t testing.TB, dir, line string, crd2x Runner) string {
	words, input, hasInput := strings.Cut(line, " < ")
	args := argument.FindAllString(words, -1)[1:]
	for i, arg := range args {
		args[i] = strings.Trim(arg, `"`)
	}
	command := crd2x(dir, args)
	command.Env = append(command.Environ(), "GITHUB_ACTIONS=")
	if hasInput {
		data, err := os.ReadFile(filepath.Join(dir, input))
		must(t, err)
		command.Stdin = bytes.NewReader(data)
	}
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(t, err)
	}
	text := "$ " + line + "\n" + stdout.String()
	if stderr.Len() > 0 {
		text += "[stderr]\n" + stderr.String()
	}
	if status := command.ProcessState.ExitCode(); status != 0 {
		text += fmt.Sprintf("[exit %d]\n", status)
	}
	return text
}

// ReadTree reads all files under dir, by their paths with slashes.
func ReadTree(t testing.TB, dir string) map[string][]byte {
	files := map[string][]byte{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path], err = os.ReadFile(filepath.Join(dir, filepath.FromSlash(path)))
		}
		return err
	}))
	return files
}

// WriteTree is the reverse of ReadTree.
func WriteTree(t testing.TB, dir string, files map[string][]byte) {
	for path, content := range files {
		path = filepath.Join(dir, filepath.FromSlash(path))
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, content, 0o666))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
