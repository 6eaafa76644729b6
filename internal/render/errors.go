package render

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/crd2x/crd2x/internal/diag"
)

var (
	templateError   = regexp.MustCompile(`(?s)^template: (file\d+\.tmpl:[\d:]*\d): (?:executing ".*?" at <.*?>: )?(.*)$`)
	parseNames      = regexp.MustCompile(`file\d+\.tmpl`)
	unknownFunction = regexp.MustCompile(`^function "(.*)" not defined$`)
)

// fault turns an error of text/template into a diagnostic.
func (s *Set) fault(err error) diag.Diagnostic {
	pos, message, remedy := diag.Pos{}, err.Error(), "correct the template"
	if parts := templateError.FindStringSubmatch(message); parts != nil {
		pos, message = s.position(parts[1]), parts[2]
	}
	message = parseNames.ReplaceAllStringFunc(message, func(name string) string {
		if origin, ok := s.origins[name]; ok {
			return origin
		}
		return name
	})
	if message == "unexpected EOF" {
		remedy = "an if, range, with or define in this file lacks its {{end}}"
	}
	if parts := unknownFunction.FindStringSubmatch(message); parts != nil {
		remedy = diag.DidYouMean(parts[1], slices.Collect(maps.Keys(s.functions)), "the template reference lists the functions")
		if _, ok := allFunctions(true)[parts[1]]; ok {
			remedy = "only the template target has this function; where other outputs share the folder, move its set into a subfolder template"
		}
	}
	return diag.Errorf(pos, "%s", message).As("invalid-template").Fix("%s", remedy)
}

// position reads a location of text/template: a parse name, a line, and perhaps a column that counts from 0.
func (s *Set) position(location string) diag.Pos {
	parts := strings.Split(location, ":")
	pos := diag.Pos{File: s.origins[parts[0]]}
	pos.Line, _ = strconv.Atoi(parts[1])
	if len(parts) > 2 {
		pos.Col, _ = strconv.Atoi(parts[2])
		pos.Col++
	}
	return pos
}

func (s *Set) positionOf(tree *parse.Tree, node parse.Node) diag.Pos {
	location, _ := tree.ErrorContext(node)
	return s.position(location)
}

var (
	ownFunction  = regexp.MustCompile(`^error calling (_\w+|fail|file|include): `)
	unknownField = regexp.MustCompile(`^can't evaluate field (\w+) in type \*?(\S+)$`)
)

func (e *execution) fault(err error, subject string) diag.Diagnostic {
	fault := e.set.fault(cmp.Or(e.cause, err))
	fault.Message = ownFunction.ReplaceAllString(fault.Message, "")
	if parts := unknownField.FindStringSubmatch(fault.Message); parts != nil {
		if fields := e.fieldsOf(parts[2]); len(fields) > 0 {
			fault.Remedy = diag.DidYouMean(parts[1], fields, "its fields are "+strings.Join(fields, ", "))
		}
	} else if strings.HasPrefix(fault.Message, "map has no entry for key") {
		fault.Remedy = "set a variable with --var NAME=VALUE or under vars; `index .Vars \"NAME\"` reads one that may be missing"
	}
	if trail := e.trail(subject); trail != "" {
		fault.Message += ", while rendering " + trail
	}
	return fault
}

// fieldsOf lists the fields of the struct of a name, among the types that the data leads to.
func (e *execution) fieldsOf(name string) []string {
	var fields []string
	seen := map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		switch t.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(t.Elem())
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(t) {
				if !field.IsExported() {
					continue
				}
				visit(field.Type)
				if t.String() == name {
					fields = append(fields, field.Name)
				}
			}
		}
	}
	for _, dot := range e.dots {
		if dot.IsValid() {
			visit(dot.Type())
		}
	}
	return fields
}
