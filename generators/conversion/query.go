package conversion

import (
	"fmt"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// exportFromQuery asks for the conversion from url.Values to a struct of options.
func (e *engine) exportFromQuery(t *goapi.Named) {
	values := &goapi.Named{Package: &goapi.Package{Path: "net/url", Name: "url"}, Name: "Values"}
	e.export(values, t).fromQuery = true
}

// queryBody fills each field from the parameter with its JSON name, or zeroes it.
func (e *engine) queryBody(f *function) string {
	var body strings.Builder
	for _, field := range f.to.Resolved().Fields {
		name := goapi.ParseJSONTag(field.Tag).Name
		if name == "" || optsOut(field.Tags) || !e.canUse(field) {
			continue
		}
		w, out := writer{engine: e, owner: field}, operand{"out." + field.Name, field.Type}
		code, ok := w.fromParameter(out)
		if !ok {
			body.WriteString(e.recordGap(f, gap{link{From: []*goapi.Field{field}}, "is " + display(field.Type) + ", which no function makes of a query parameter"}))
			continue
		}
		fmt.Fprintf(&body, "if values := (*in)[%q]; len(values) > 0 {\n%s} else {\n%s = %s\n}\n", name, code, out.text, e.zero(field.Type))
	}
	return body.String()
}

func (w writer) fromParameter(out operand) (code string, ok bool) {
	text := goapi.BuiltinType("string")
	values := operand{"values", goapi.SliceOf(text)}
	if code, ok := w.value(values, out); ok {
		return code, true
	}
	if identical(out.Resolved(), text) {
		return w.value(values.index("0"), out)
	}
	return "", false
}
