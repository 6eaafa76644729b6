//go:build unix

// Package tutorial follows docs/tutorial.md as a reader would.
package tutorial

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// block matches a fenced block, and the file that the sentence before it ends with, if there is one.
var block = regexp.MustCompile("(?ms)(?:`([^`\n]+)`:\n\n)?^```(\\w+)\n(.*?)^```")

func TestTutorial(t *testing.T) {
	t.Parallel()
	reader := newReader(t)
	blocks := block.FindAllStringSubmatch(harness.Read(t, harness.Path("docs/tutorial.md")), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no steps")
	}
	for _, found := range blocks {
		file, language, text := found[1], found[2], found[3]
		switch {
		case language == "sh":
			reader.runQuietly(text)
		case language == "console":
			reader.runSession(text)
		case language == "text":
			reader.openPage(text)
		case file == "":
			t.Fatalf("the sentence before this block does not end with a file's name:\n%s", text)
		case language == "diff":
			reader.edit(file, text)
		default:
			harness.Write(t, reader.dir, file, text)
		}
	}
}

// A reader has the tutorial's folder and a shell's environment.
type reader struct {
	t   *testing.T
	dir string
	env []string
}

func newReader(t *testing.T) reader {
	bin := t.TempDir()
	harness.Must(t, os.Symlink(harness.Binary(t), filepath.Join(bin, "crd2x")))
	return reader{t: t, dir: harness.NodeProject(t), env: []string{
		"PATH=" + bin + ":" + os.Getenv("PATH"),
		"GITHUB_ACTIONS=", // or findings would be printed as annotations too
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"npm_config_offline=true", "npm_config_update_notifier=false",
	}}
}

// run returns all that a command line prints, and its exit status.
func (r reader) run(line string) (out string, status int) {
	command := harness.Command(r.dir, "sh", "-c", line)
	command.Env = append(command.Env, r.env...)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		r.t.Fatal(err)
	}
	return string(printed), command.ProcessState.ExitCode()
}

// runQuietly runs commands whose output the page does not show. Those that download are left out, so that the test
// works offline. It uses this repository's dependencies, and checks that the page asks for the same versions.
func (r reader) runQuietly(lines string) {
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		switch {
		case strings.HasPrefix(line, "go get "):
			r.goGet(words[2])
		case strings.HasPrefix(line, "npm install --save-dev "):
			r.npmInstall(words[3:])
		default:
			if out, status := r.run(line); status != 0 {
				r.t.Fatalf("%sexits with %d:\n%s", line, status, out)
			}
		}
	}
}

func (r reader) goGet(argument string) {
	module, _, _ := strings.Cut(harness.Read(r.t, r.dir, "go.mod"), "\n")
	prepared := harness.Module(r.t, strings.TrimPrefix(module, "module "))
	for _, name := range []string{"go.mod", "go.sum"} {
		harness.Write(r.t, r.dir, name, harness.Read(r.t, prepared, name))
	}
	path, version, _ := strings.Cut(argument, "@")
	if tested := strings.TrimSpace(harness.Run(r.t, r.dir, "go", "list", "-f", "{{.Module.Version}}", path)); tested != version {
		r.t.Errorf("the page asks for %s, but is tested with %s", argument, tested)
	}
}

func (r reader) npmInstall(packages []string) {
	tested := harness.Read(r.t, harness.Path("package.json"))
	for _, argument := range packages {
		name, version, _ := strings.Cut(argument, "@")
		if !strings.Contains(tested, fmt.Sprintf("%q: %q", name, version)) {
			r.t.Errorf("the page asks for %s, which package.json lacks", argument)
		}
	}
}

// runSession runs each command after "$ " and compares what it prints. A line "..." stands for any lines.
// A command must succeed, unless the page shows its exit status with `echo $?`.
func (r reader) runSession(session string) {
	session = strings.ReplaceAll(session, "$ echo $?\n", "exit status ")
	for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(session, -1)[1:] {
		line, want, _ := strings.Cut(step, "\n")
		got, status := r.run(line)
		if status != 0 {
			got += fmt.Sprintf("exit status %d\n", status)
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`+"\n", `(?s:.*)`)
		if !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
			r.t.Errorf("%s prints:\n%s\nThe page says:\n%s", line, got, want)
		}
	}
}

// edit applies a diff that replaces one line.
func (r reader) edit(file, diff string) {
	removed, added, _ := strings.Cut(strings.TrimPrefix(strings.TrimSuffix(diff, "\n"), "-"), "\n+")
	text := harness.Read(r.t, r.dir, file)
	if strings.Count(text, removed) != 1 {
		r.t.Fatalf("%s does not have this line once: %s", file, removed)
	}
	harness.Write(r.t, r.dir, file, strings.Replace(text, removed, added, 1))
}

// showPage runs the script that index.html names, in a simulated browser, and prints the page's text once it is done.
const showPage = `
import { readFileSync } from "node:fs";
import { Window } from "happy-dom";

globalThis.document = new Window().document;
document.write(readFileSync("web/index.html", "utf8"));
await import("./web/" + document.querySelector("script").getAttribute("src"));
process.once("beforeExit", () => console.log(document.body.textContent));
`

func (r reader) openPage(want string) {
	if got := harness.Run(r.t, r.dir, "node", "--input-type=module", "--eval", showPage); got != want {
		r.t.Errorf("the page shows:\n%s\nThe tutorial says:\n%s", got, want)
	}
}
