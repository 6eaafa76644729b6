package render

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"text/template"

	"github.com/crd2x/crd2x/internal/diag"
)

// Execute renders the template file or block of a name. subject says what is being rendered, for an error.
func (s *Set) Execute(name, subject string, data any) ([]byte, diag.List) {
	e := s.newExecution()
	if err := e.root.ExecuteTemplate(e, name, data); err != nil {
		return nil, diag.List{e.fault(err, subject)}
	}
	return e.text.Bytes(), nil
}

// execution is one run of a template.
type execution struct {
	tracker
	set  *Set
	root *template.Template
	// text takes what is being written.
	text     *bytes.Buffer
	includes int
	// cause is the error inside the innermost include, whose position is the one that matters.
	cause error
}

func (s *Set) newExecution() *execution {
	e := &execution{set: s, text: &bytes.Buffer{}, tracker: tracker{dots: make([]reflect.Value, 1)}}
	e.root, _ = s.root.Clone() // it never fails
	e.root.Option("missingkey=error").Funcs(e.functions()).Funcs(template.FuncMap{"include": e.include})
	return e
}

func (e *execution) Write(text []byte) (int, error) {
	e.held += len(text)
	return e.text.Write(text)
}

var errInInclude = errors.New("the included block failed")

// include is the template action as a function, so that its text can go through a pipeline.
func (e *execution) include(name string, data reflect.Value) (string, error) {
	if err := e.call(data); err != nil {
		return "", err
	}
	block := e.root.Lookup(name)
	if block == nil {
		return "", errors.New(`there is no block or file "` + name + `"`)
	}
	outer, inner := e.text, &bytes.Buffer{}
	e.text, e.includes = inner, e.includes+1
	if err := block.Execute(e, data); err != nil {
		e.cause = cmp.Or(e.cause, err)
		return "", errInInclude
	}
	e.text, e.includes, e.held = outer, e.includes-1, e.held-inner.Len()
	e.leaveCall()
	return limited(inner.String())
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
