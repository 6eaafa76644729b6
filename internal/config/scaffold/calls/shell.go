package calls

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// shell follows a script's variables, functions and folder. Where it cannot tell which branch runs, it takes all.
type shell struct {
	*Reader
	dir       string
	pushed    []string
	vars      map[string][]string
	functions map[string]function
	args      []string
	depth     int
	// lines are those of the present statement. In a recipe or a chain of commands, all calls share them.
	lines          Lines
	isOneStatement bool
	stdout         string
	// printed is what a command substitution would give.
	printed *[]string
}

type function struct {
	file string
	body *syntax.Stmt
}

func (r *Reader) newShell(dir string) *shell {
	return &shell{Reader: r, dir: dir, vars: map[string][]string{}, functions: map[string]function{}, printed: new([]string)}
}

func (s *shell) subshell() *shell {
	sub := *s
	sub.vars, sub.functions, sub.pushed = maps.Clone(s.vars), maps.Clone(s.functions), slices.Clone(s.pushed)
	sub.depth++
	return &sub
}

// script reads a file in a shell of its own, and reports whether it is a shell script of the repository.
func (s *shell) script(name string, args []string) bool {
	sub := s.subshell()
	sub.vars["0"], sub.args = []string{absolute(s.dir, name)}, args
	return sub.source(name)
}

func (s *shell) source(name string) bool {
	file := repoPath(s.dir, name)
	if !s.isScript(file) {
		return false
	}
	text, _ := s.text(file)
	lines, isOneStatement, outer := s.lines, s.isOneStatement, s.vars["BASH_SOURCE"]
	s.lines, s.isOneStatement, s.vars["BASH_SOURCE"] = Lines{File: file}, false, []string{path.Join(repoRoot, file)}
	s.depth++
	s.code(text)
	s.depth--
	s.lines, s.isOneStatement, s.vars["BASH_SOURCE"] = lines, isOneStatement, outer
	return true
}

func (s *shell) code(text string) {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	switch {
	case err == nil:
		s.statements(parsed.Stmts)
	case !s.isOneStatement:
		s.noteUnread("%s:%v", s.lines.File, err)
	case slices.ContainsFunc(s.Tools, func(tool string) bool { return strings.Contains(text, tool) }):
		s.noteUnread("%s: the command cannot be read as shell", s.lines)
	}
}

func (s *shell) statements(list []*syntax.Stmt) {
	for _, statement := range list {
		s.statement(statement)
	}
}

func (s *shell) statement(statement *syntax.Stmt) {
	if !s.takeStep(s.depth) {
		return
	}
	lines, isOneStatement, stdout := s.lines, s.isOneStatement, s.stdout
	defer func() { s.lines, s.isOneStatement, s.stdout = lines, isOneStatement, stdout }()
	first, last := int(statement.Pos().Line()), int(statement.End().Line())
	if !s.isOneStatement {
		s.lines.First, s.lines.Last = first, last
		_, isChain := statement.Cmd.(*syntax.BinaryCmd)
		s.isOneStatement = isChain || first == last
	}
	for _, redirect := range statement.Redirs {
		if (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) && redirect.N == nil {
			s.stdout = absolute(s.dir, s.literal(redirect.Word))
		}
	}
	s.command(statement.Cmd)
}

func (s *shell) command(command syntax.Command) {
	switch c := command.(type) {
	case *syntax.CallExpr:
		words, in := s.fields(c.Args), s
		if len(words) > 0 && len(c.Assigns) > 0 {
			in = s.subshell()
		}
		in.assign(c.Assigns)
		in.run(words)
	case *syntax.DeclClause:
		s.assign(c.Args)
	case *syntax.BinaryCmd:
		s.chain(c)
	case *syntax.Block:
		s.statements(c.Stmts)
	case *syntax.Subshell:
		s.subshell().statements(c.Stmts)
	case *syntax.FuncDecl:
		s.functions[c.Name.Value] = function{s.lines.File, c.Body}
	case *syntax.IfClause:
		s.branch(c)
	case *syntax.CaseClause:
		for _, item := range c.Items {
			s.statements(item.Stmts)
		}
	case *syntax.WhileClause:
		s.statements(c.Do)
	case *syntax.ForClause:
		s.loop(c)
	}
}

func (s *shell) chain(c *syntax.BinaryCmd) {
	s.statement(c.X)
	holds, isDecided := s.test(c.X)
	switch {
	case isDecided && holds == (c.Op == syntax.OrStmt):
	case !isDecided && c.Op == syntax.OrStmt: // the first is taken to succeed
		sub := s.subshell()
		sub.printed = new([]string)
		sub.statement(c.Y)
	default:
		s.statement(c.Y)
	}
}

func (s *shell) branch(c *syntax.IfClause) {
	for ; c != nil; c = c.Else {
		s.statements(c.Cond)
		holds, isDecided := false, false
		if len(c.Cond) == 1 {
			holds, isDecided = s.test(c.Cond[0])
		}
		if holds || !isDecided {
			s.statements(c.Then)
		}
		if holds {
			return
		}
	}
}

func (s *shell) loop(c *syntax.ForClause) {
	over, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		s.statements(c.Do)
		return
	}
	for _, item := range s.fields(over.Items) {
		for _, value := range s.glob(s.dir, item) {
			s.vars[over.Name.Value] = []string{value}
			s.statements(c.Do)
		}
	}
}

func (s *shell) assign(assignments []*syntax.Assign) {
	for _, a := range assignments {
		if a.Name == nil || a.Naked {
			continue
		}
		var values []string
		if a.Append {
			values = slices.Clone(s.vars[a.Name.Value])
		}
		if a.Array == nil {
			values = []string{strings.Join(values, " ") + s.literal(a.Value)}
		} else {
			for _, element := range a.Array.Elems {
				values = append(values, s.fields([]*syntax.Word{element.Value})...)
			}
		}
		s.vars[a.Name.Value] = values
	}
}
