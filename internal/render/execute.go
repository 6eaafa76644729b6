package render

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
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
	// text is the buffer that is being written. It changes inside an include, and when a new file starts.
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
	e.textSize += len(text)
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
	e.text, e.includes, e.textSize = outer, e.includes-1, e.textSize-inner.Len()
	e.leaveCall()
	return limited(inner.String())
}
