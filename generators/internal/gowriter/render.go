package gowriter

import (
	"bytes"
	"errors"
	"go/format"
	"go/scanner"
	"go/token"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// Render makes the Go file at path from a template. It puts after the package clause those of imports that the text
// refers to, so the template declares none of them, and may add to imports while it runs.
func Render[Data any](templates *render.Set, template, path string, data Data, imports *Imports) (target.File, diag.List) {
	source, diags := templates.Execute(template, path, data)
	if diags.HasErrors() {
		return target.File{Path: path}, diags
	}
	return Format(path, WithImports(source, imports))
}

// Format runs gofmt on the text of the file at path.
func Format(path string, source []byte) (target.File, diag.List) {
	formatted, err := format.Source(source)
	if err == nil {
		return target.File{Path: path, Data: bytes.Clone(formatted)}, nil // without the spare room of gofmt's buffer
	}
	var line []byte
	if faults, ok := errors.AsType[scanner.ErrorList](err); ok {
		lines := bytes.Split(source, []byte("\n"))
		line = bytes.TrimSpace(lines[min(max(faults[0].Pos.Line, 1), len(lines))-1])
	}
	return target.File{Path: path}, diag.List{diag.Errorf(diag.Pos{}, "%s would not be valid Go: %v, in %.200q", path, err, line).As("invalid-go").
		Fix("correct its template; if that is a built-in one, report this as a bug")}
}

// WithImports puts after the package clause those of imports that the source refers to.
func WithImports(source []byte, imports *Imports) []byte {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, source, nil, 0)
	used, clause := map[string]bool{}, -1
	for previous, qualifier := token.ILLEGAL, ""; previous != token.EOF; {
		pos, kind, text := tokens.Scan()
		switch {
		case kind == token.PACKAGE && clause < 0:
			clause = file.Offset(pos)
		case kind == token.PERIOD:
			used[qualifier] = true
		}
		qualifier = ""
		if kind == token.IDENT && previous != token.PERIOD {
			qualifier = text
		}
		previous = kind
	}
	if clause < 0 {
		return source
	}
	end := clause + bytes.IndexByte(source[clause:], '\n') + 1
	return bytes.Join([][]byte{source[:end], []byte(imports.declaration(used)), source[end:]}, nil)
}
