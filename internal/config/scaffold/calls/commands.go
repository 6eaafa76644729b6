package calls

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// run follows a command into a function, script or Makefile, and notes it as a call.
func (s *shell) run(words []string) {
	if len(words) == 0 || !s.takeStep(s.depth) {
		return
	}
	name, args := words[0], words[1:]
	isBuiltin := s.runBuiltin(name, args)
	if isBuiltin {
		return
	}
	program, _, _ := strings.Cut(path.Base(name), "@")
	called, isFunction := s.functions[name]
	switch tool := s.tool(program); {
	case tool != "":
		s.recordCall(tool, args)
	case isFunction:
		s.recordCall(program, args)
		s.call(called, args)
	case program == "go" && len(args) > 1 && (args[0] == "run" || args[0] == "tool"):
		s.run(afterOptions(args[1:], "-modfile", "-mod", "-tags", "-ldflags"))
	case slices.Contains([]string{"bash", "sh", "env", "exec", "time", "xargs"}, program):
		s.runWrapped(args)
	case program == "make":
		s.recordCall(program, args)
		if at := slices.Index(args, "-C"); at >= 0 && at+1 < len(args) {
			s.Makefile(repoPath(s.dir, args[at+1]))
		}
	case strings.HasPrefix(name, unknown) && len(args) > 0 && !strings.Contains(name, "/"): // a prefix such as $(Q) or $(GO)
		s.recordCall(program, args)
		if args[0] == "run" || args[0] == "tool" {
			args = append([]string{"go"}, args...)
		}
		s.run(args)
	default:
		s.recordCall(program, args)
		isScript := s.script(name, args)
		if !isScript {
			*s.printed = append(*s.printed, s.stdoutOf(program, args))
		}
	}
}

func (s *shell) recordCall(program string, args []string) {
	if s.markSeen(slices.Concat([]string{"call", s.lines.String(), s.dir, s.stdout, program}, args)...) {
		s.Calls = append(s.Calls, Call{Lines: s.lines, Program: program, Args: args, Stdout: s.stdout, dir: s.dir})
	}
}

func (s *shell) call(called function, args []string) {
	lines, isOneStatement, outer := s.lines, s.isOneStatement, s.args
	if called.file != s.lines.File || s.lines.File == repoPath(repoRoot, s.value("BASH_SOURCE")) { // else it is part of a recipe
		s.lines, s.isOneStatement = Lines{File: called.file}, false
	}
	s.args = args
	s.depth++
	s.statement(called.body)
	s.depth--
	s.lines, s.isOneStatement, s.args = lines, isOneStatement, outer
}

// runWrapped runs the command that bash, env and their like are given.
func (s *shell) runWrapped(args []string) {
	sub := s.subshell()
	if len(args) > 1 && args[0] == "-c" {
		sub.isOneStatement = true
		sub.code(args[1])
		return
	}
	for args = afterOptions(args); len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		sub.vars[name] = []string{value}
	}
	sub.run(args)
}

func afterOptions(args []string, withValue ...string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if slices.Contains(withValue, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// runBuiltin simulates the shell builtins that change the shell's state, and reports whether name is one of them.
func (s *shell) runBuiltin(name string, args []string) bool {
	operand := unknown
	if rest := afterOptions(args); len(rest) > 0 {
		operand = rest[0]
	}
	switch name {
	case "pushd":
		s.pushed = append(s.pushed, s.dir)
		fallthrough
	case "cd":
		s.dir = absolute(s.dir, operand)
	case "popd":
		if last := len(s.pushed) - 1; last >= 0 {
			s.dir, s.pushed = s.pushed[last], s.pushed[:last]
		}
	case "shift":
		s.args = s.args[min(1, len(s.args)):]
	case "source", ".":
		if path.Base(operand) == "kube_codegen.sh" {
			break // code-generator's own script is not read, since calls of its functions are recognised by name
		}
		isScript := s.source(operand)
		if isScript {
			s.recordCall("source", args)
		} else if !IsKnown(operand) {
			s.noteUnread("%s: cannot tell which file is sourced", s.lines)
		}
	default:
		return false
	}
	return true
}

// stdoutOf simulates the output of the programs that scripts use to work out paths, such as pwd and dirname. For any
// other program it returns unknown.
func (s *shell) stdoutOf(program string, args []string) string {
	operands := afterOptions(args)
	switch line := program + " " + strings.Join(args, " "); {
	case program == "pwd":
		return s.dir
	case line == "git rev-parse --show-toplevel":
		return repoRoot
	case line == "go list -m":
		if data, err := fs.ReadFile(s.Files, repoPath(s.dir, "go.mod")); err == nil {
			return modfile.ModulePath(data)
		}
	case len(operands) == 0:
	case slices.Contains([]string{"echo", "which", "command"}, program):
		return strings.Join(operands, " ")
	case program == "dirname" && IsKnown(operands[0]):
		return path.Dir(operands[0])
	case program == "basename":
		return path.Base(operands[0])
	case program == "realpath" || program == "readlink":
		return absolute(s.dir, operands[0])
	}
	return unknown
}

func (r *Reader) isScript(name string) bool {
	if info, err := fs.Stat(r.Files, name); err != nil || !info.Mode().IsRegular() || strings.HasPrefix(name, "vendor/") {
		return false
	}
	file, err := r.Files.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 80))
	first, _, _ := strings.Cut(string(head), "\n")
	return slices.Contains([]string{".sh", ".bash", ".env"}, path.Ext(name)) || strings.HasPrefix(first, "#!") && strings.Contains(first, "sh")
}
