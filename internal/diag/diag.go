// Package diag holds positioned errors and warnings as data. Only cmd/crd2x prints them.
package diag

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// Pos is a place in a file. Line and Col count from 1; 0 means unknown.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Col  int    `json:"col"`
}

func (p Pos) String() string {
	s := p.File
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
		if p.Col > 0 {
			s += ":" + strconv.Itoa(p.Col)
		}
	}
	return s
}

// Compare orders positions by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// Path spells an OS path as messages show it: with slashes, and relative to the working directory when below it.
func Path(path string) string {
	if filepath.IsAbs(path) {
		if wd, err := os.Getwd(); err == nil {
			if rel, err := filepath.Rel(wd, path); err == nil && filepath.IsLocal(rel) {
				path = rel
			}
		}
	}
	return filepath.ToSlash(path)
}

// File is the position of a whole file, given as an OS path.
func File(path string) Pos { return Pos{File: Path(path)} }

// Severity says whether a diagnostic stops the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	// Notice is for information only, so Strict does not make it an error.
	Notice Severity = "notice"
)

// Diagnostic is one fault: where it is, what it is, and what to do about it.
type Diagnostic struct {
	Severity Severity
	// Rule identifies the kind of fault, in kebab case. Users waive a warning by it, so it never changes.
	Rule    string
	Pos     Pos
	Message string
	Remedy  string
	// Related is a second place that has a part in the fault. It is zero if there is none.
	Related Note
	// Secret means that the source line must not be shown.
	Secret bool
	// Promoted marks a warning that Strict has made an error.
	Promoted bool
}

// Note is a remark about a place.
type Note struct {
	Pos     Pos
	Message string
}

// Errorf makes an error. Follow it with Fix.
func Errorf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Warnf makes a warning. Follow it with Fix.
func Warnf(pos Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Fix adds the remedy.
func (d Diagnostic) Fix(format string, args ...any) Diagnostic {
	d.Remedy = fmt.Sprintf(format, args...)
	return d
}

// As sets the rule.
func (d Diagnostic) As(rule string) Diagnostic {
	d.Rule = rule
	return d
}

// See adds the second place.
func (d Diagnostic) See(pos Pos, format string, args ...any) Diagnostic {
	d.Related = Note{pos, fmt.Sprintf(format, args...)}
	return d
}

// List collects the diagnostics of a step. It is not safe for concurrent use.
type List []Diagnostic

// Add appends diagnostics.
func (l *List) Add(ds ...Diagnostic) { *l = append(*l, ds...) }

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sorted returns the diagnostics in source order, without repeats.
func (l List) Sorted() List {
	sorted := slices.Clone(l)
	slices.SortFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Severity, b.Severity))
	})
	return slices.Compact(sorted)
}

// Strict returns the diagnostics with every warning made an error.
func (l List) Strict() List {
	strict := slices.Clone(l)
	for i := range strict {
		if strict[i].Severity == Warning {
			strict[i].Severity, strict[i].Promoted = Error, true
		}
	}
	return strict
}
