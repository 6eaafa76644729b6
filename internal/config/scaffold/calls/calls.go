// Package calls reads which programs a repository's Makefiles, scripts and go:generate lines would run. It runs none.
package calls

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

const (
	// unknown starts the placeholder for a value that only running a program could give.
	unknown = "UNKNOWN_"
	// repoRoot stands for the repository's absolute path, so that no result depends on it.
	repoRoot = "/REPOSITORY_TOP"

	// These limits end recursion and runaway expansion.
	maxSteps       = 500_000
	maxDepth       = 24
	maxValueLength = 64 << 10
)

// Lines is a range of lines in a file of the repository.
type Lines struct {
	File        string
	First, Last int
}

func (l Lines) String() string {
	if l.Last > l.First {
		return fmt.Sprintf("%s:%d-%d", l.File, l.First, l.Last)
	}
	return fmt.Sprintf("%s:%d", l.File, l.First)
}

// Call is one run of a program.
type Call struct {
	// Lines hold the whole statement, which may have other calls too.
	Lines Lines
	// Program has no folder, version, `go run` or `go tool`.
	Program string
	Args    []string
	// Stdout is the file that the output is redirected to, or "".
	Stdout string
	dir    string
}

// IsKnown reports whether every part of a value could be worked out.
func IsKnown(value string) bool { return !strings.Contains(value, unknown) }

// KnownStart is a value up to its first unknown part.
func KnownStart(value string) string {
	start, _, _ := strings.Cut(value, unknown)
	return start
}

// Path turns an argument into a path from the repository's top, or "" if it is unknown or lies outside.
func (c Call) Path(arg string) string { return repoPath(c.dir, arg) }

func absolute(dir, name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, unknown) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// repoPath resolves name against dir, and returns it relative to the repository's top. It returns "" if the path is
// unknown or lies outside.
func repoPath(dir, name string) string {
	below, isInside := strings.CutPrefix(absolute(dir, name)+"/", repoRoot+"/")
	if name == "" || !isInside || !IsKnown(name) || !IsKnown(below) {
		return ""
	}
	return path.Clean("./" + below)
}

// Reader collects calls.
type Reader struct {
	Files fs.FS
	// Tools are the programs to recognise behind a variable's name or a version: CONTROLLER_GEN, controller-gen-v0.19.0.
	Tools []string

	// Calls are in the order of reading, and Read has the files that were read.
	Calls []Call
	Read  []string
	// Unread says which files or lines could not be followed.
	Unread []string

	steps int
	seen  map[string]bool
}

// Script reads a script that nothing has called, as if it were run from the top.
func (r *Reader) Script(name string) {
	if !slices.Contains(r.Read, name) {
		r.newShell(repoRoot).script(path.Join(repoRoot, name), nil)
	}
}

// GoGenerate reads the go:generate lines of a Go file.
func (r *Reader) GoGenerate(name string) {
	text, _ := r.text(name)
	aliases := map[string][]string{}
	for i, line := range strings.Split(text, "\n") {
		command, ok := strings.CutPrefix(line, "//go:generate ")
		if !ok {
			continue
		}
		s := r.newShell(path.Join(repoRoot, path.Dir(name)))
		s.lines, s.isOneStatement = Lines{name, i + 1, i + 1}, true
		s.vars["GOFILE"] = []string{path.Base(name)}
		switch words := s.goGenerateWords(command); {
		case len(words) > 2 && words[0] == "-command":
			aliases[words[1]] = words[2:]
		case len(words) > 0 && aliases[words[0]] != nil:
			s.run(slices.Concat(aliases[words[0]], words[1:]))
		default:
			s.run(words)
		}
	}
}

func (s *shell) goGenerateWords(line string) (words []string) {
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		word := strings.Fields(line)[0]
		length := len(word)
		if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
			word, _ = strconv.Unquote(quoted)
			length = len(quoted)
		}
		words = append(words, s.expandEnvironment(word))
		line = line[length:]
	}
	return words
}

func (r *Reader) text(name string) (string, bool) {
	if info, err := fs.Stat(r.Files, name); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	data, err := fs.ReadFile(r.Files, name)
	if err == nil && r.markSeen("file", name) {
		r.Read = append(r.Read, name)
	}
	return strings.ReplaceAll(string(yamldoc.Text(data)), "\r\n", "\n"), err == nil
}

// markSeen records a key, and reports whether this is the first time.
func (r *Reader) markSeen(parts ...string) bool {
	key := strings.Join(parts, "\x00")
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	wasSeen := r.seen[key]
	r.seen[key] = true
	return !wasSeen
}

func (r *Reader) noteUnread(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); r.markSeen("unread", text) {
		r.Unread = append(r.Unread, text)
	}
}

// takeStep counts a step of reading, and reports whether reading is still within its limits.
func (r *Reader) takeStep(depth int) bool {
	r.steps++
	if r.steps == maxSteps {
		r.noteUnread("the Makefile and its scripts take too many steps, and were not read to the end")
	}
	return r.steps < maxSteps && depth < maxDepth
}

// tool finds the tool that a file or variable is named after, or "".
func (r *Reader) tool(name string) string {
	plain := strings.NewReplacer("-", "", "_", "", ".exe", "").Replace
	name = plain(strings.ToLower(strings.TrimPrefix(name, unknown)))
	for _, tool := range r.Tools {
		rest, ok := strings.CutPrefix(name, plain(tool))
		isVersion := strings.IndexAny(strings.TrimPrefix(rest, "v"), "0123456789") == 0 || strings.HasPrefix(rest, "unknown")
		if ok && (isVersion || slices.Contains([]string{"", "bin", "binpath", "cmd"}, rest)) {
			return tool
		}
	}
	return ""
}

// valueOf returns the value to use for a variable. If one that is named after a tool, such as CONTROLLER_GEN, has no
// known value, it is taken to be that tool.
func (r *Reader) valueOf(name, value string, isSet bool) string {
	if tool := r.tool(name); tool != "" && (value == "" || !IsKnown(value)) {
		return tool
	}
	if (!isSet || !IsKnown(value)) && slices.Contains([]string{"SCRIPT_ROOT", "REPO_ROOT", "PROJECT_ROOT", "ROOT_DIR", "ROOT"}, name) {
		return repoRoot // the usual names for it
	}
	if !isSet || len(value) > maxValueLength {
		return unknown + name
	}
	return value
}

// glob expands a pattern as a shell does, against the repository.
func (r *Reader) glob(dir, word string) []string {
	if !strings.ContainsAny(word, "*?") {
		return []string{word}
	}
	matches, _ := fs.Glob(r.Files, repoPath(dir, word))
	if len(matches) == 0 {
		return []string{word}
	}
	for i, match := range matches {
		matches[i] = strings.TrimPrefix(path.Join(repoRoot, match), dir+"/")
	}
	return matches
}
