// Package git reads and fetches commits through the user's git command. It changes no work tree, index or ref.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// Repository is a git repository with a work tree.
type Repository struct {
	// Top is the real OS path of the work tree.
	Top string
	// isScratch marks the bare repository that a fetch fills.
	isScratch bool
}

func (r Repository) command(args ...string) *exec.Cmd {
	command := exec.Command("git", args...)
	command.Dir = r.Top
	// The messages are read below, so they must be in English.
	command.Env = append(command.Environ(), "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if r.isScratch {
		command.Env = scratchEnvironment(command.Env, r.Top)
	}
	return command
}

// run returns git's standard output. If git fails, the error is the first line of its standard error.
func (r Repository) run(args ...string) ([]byte, error) {
	out, err := r.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, stderrError(exit.Stderr)
	}
	return out, err
}

func stderrError(stderr []byte) error {
	first, _, _ := bytes.Cut(bytes.TrimSpace(stderr), []byte("\n"))
	return errors.New(strings.TrimPrefix(string(first), "fatal: "))
}

func (r Repository) line(args ...string) (string, error) {
	out, err := r.run(args...)
	return strings.TrimRight(string(out), "\r\n"), err
}

// Open finds the repository that holds a folder.
func Open(dir string) (Repository, diag.List) {
	top, err := Repository{Top: dir}.line("rev-parse", "--show-toplevel")
	if err == nil {
		top, err = filepath.EvalSymlinks(filepath.FromSlash(top))
	}
	var fault diag.Diagnostic
	switch {
	case err == nil:
		return Repository{Top: top}, nil
	case errors.Is(err, exec.ErrNotFound):
		fault = diag.Errorf(diag.Pos{}, "the git command was not found").As("no-git").Fix("install git and put it on the PATH, or name the old API's files")
	case strings.Contains(err.Error(), "not a git repository"):
		fault = diag.Errorf(diag.Pos{}, "this folder is in no git repository").As("no-repository").Fix("run crd2x in a clone, or name the old API's files")
	default:
		fault = diag.Errorf(diag.Pos{}, "git cannot open the repository: %v", err).As("no-repository").Fix("run `git status` here, and follow its advice")
	}
	return Repository{}, diag.List{fault}
}

// Commit returns the id of the commit that a ref names, or "" if there is none.
func (r Repository) Commit(ref string) string {
	if ref == "" || strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") { // an option and an exclusion
		return ""
	}
	id, _ := r.line("rev-parse", "--verify", "--quiet", ref+"^{commit}") // it prints nothing if it fails
	return id
}

// RemedyForMissing says how to come by a ref that Commit does not find.
func (r Repository) RemedyForMissing(ref string) string {
	if strings.HasPrefix(ref, "-") {
		return "a ref does not start with a dash; write a path as ./" + ref
	}
	if r.Commit("origin/"+ref) != "" {
		return fmt.Sprintf("did you mean %q?", "origin/"+ref)
	}
	if shallow, _ := r.line("rev-parse", "--is-shallow-repository"); shallow == "true" {
		const inActions = "; in GitHub Actions, give actions/checkout `fetch-depth: 0`"
		if branch := strings.TrimPrefix(ref, "origin/"); !strings.ContainsAny(ref, "~^@") {
			return fmt.Sprintf("this clone is shallow: run `git fetch --depth=1 origin %s` and compare with FETCH_HEAD%s", branch, inActions)
		}
		return "this clone is shallow: run `git fetch --unshallow`" + inActions
	}
	refs, _ := r.line("for-each-ref", "--format=%(refname:short)") // without them there is no suggestion
	return diag.DidYouMean(ref, strings.Fields(refs), "check the name, or run `git fetch --tags origin`")
}

// Ignores reports whether git leaves an OS path out of commits.
func (r Repository) Ignores(name string) bool {
	_, err := r.run("check-ignore", "--quiet", "--", name)
	return err == nil
}
