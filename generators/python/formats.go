package python

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/jsregex"
)

// The string formats that the runtime checks, by hand or with the patterns that the other targets use.
var (
	handWrittenFormats = strings.Fields("date datetime ipv4 ipv6")
	patternFormats     = strings.Fields("bsonobjectid byte cidr email hexcolor hostname k8slongname k8sshortname mac uri uuid uuid3 uuid4 uuid5")
)

func isChecked(format string) bool {
	format = strings.ReplaceAll(format, "-", "")
	return slices.Contains(handWrittenFormats, format) || slices.Contains(patternFormats, format)
}

// formatView is one row of _formats.py.tmpl. Its fields are Python expressions.
type formatView struct{ Name, Check string }

func newFormats() []formatView {
	formats := make([]formatView, len(patternFormats))
	for i, name := range patternFormats {
		pattern, _ := translate(jsregex.ForFormat(name)) // they are valid
		check := call("partial", atom("matches"), atom(quotePattern(pattern)))
		formats[i] = formatView{Name: quote(name), Check: check.lines(indentation, len(quote(name)+": ,"))}
	}
	return formats
}
