package openapi

import (
	"net/url"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// findInner notes the schemas that have no name and yet are referred to, so that each is declared only once.
func (r *reader) findInner(node yamldoc.Node) {
	for _, item := range node.Items() {
		r.findInner(item)
	}
	for entry := range node.Entries() {
		r.findInner(entry.Value)
		if entry.Name != "$ref" {
			continue
		}
		if path, ok := pointer(entry.Value.Text()); ok {
			if start, below, isNamed := r.lookUp(path); isNamed && len(below) > 0 && !start.Value.Get(below...).IsNull() {
				r.inner[start.Value.Get(below...)] = entry.Value
			}
		}
	}
}

// reference returns the schema that stands for a $ref, and the node that it leads to.
func (r *reader) reference(ref yamldoc.Node) (*schema.Schema, yamldoc.Node) {
	path, ok := pointer(ref.Text())
	if !ok {
		r.diags.Add(diag.Errorf(ref.Pos(), "the reference %q does not lead into this document", ref.Text()).As("invalid-reference").
			Fix("crd2x opens no file or address that a document names: bundle the schemas into one document, and refer to #/%s/NAME", strings.Join(r.section, "/")))
		return &schema.Schema{}, yamldoc.Node{}
	}
	entry, below, isNamed := r.lookUp(path)
	if isNamed && len(below) == 0 {
		if wire := wireType(path[len(path)-1]); wire != nil {
			return wire, yamldoc.Node{}
		}
	}
	target := entry.Value.Get(below...)
	switch {
	case target.IsNull():
		r.diags.Add(diag.Errorf(ref.Pos(), "the reference %q leads nowhere", ref.Text()).As("invalid-reference").Fix("%s", r.missingRemedy(path)))
		return &schema.Schema{}, target
	case isNamed && len(below) == 0:
		return &schema.Schema{Ref: r.declareNamed(entry).ID}, target
	}
	prefix, name := r.title, ""
	if isNamed {
		prefix, name = r.split(entry.Name)
	}
	for _, step := range below {
		if !slices.Contains([]string{"components", "properties", "schema", "definitions", "$defs"}, step) {
			name += " " + step
		}
	}
	return &schema.Schema{Ref: r.declare(prefix+"#/"+strings.Join(path, "/"), prefix, name, target, target.Pos()).ID}, target
}

// lookUp splits a path into the named schema that it starts with, or else the whole document, and the steps below.
func (r *reader) lookUp(path []string) (start yamldoc.Entry, below []string, isNamed bool) {
	if n := len(r.section); len(path) > n && slices.Equal(path[:n], r.section) {
		return r.named[path[n]], path[n+1:], true
	}
	return yamldoc.Entry{Value: r.doc}, path, false
}

func (r *reader) missingRemedy(path []string) string {
	const maxSuggestions = 20 // each one compares with every name
	remedy := "add the schema, or correct the reference"
	if len(r.diags) > maxSuggestions {
		return remedy
	}
	var names []string
	for entry := range r.doc.Get(r.section...).Entries() {
		names = append(names, entry.Name)
	}
	if name := path[len(path)-1]; slices.Contains(names, name) {
		return "write #/" + strings.Join(r.section, "/") + "/" + name
	}
	return diag.DidYouMean(path[len(path)-1], names, remedy)
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// pointer splits a reference within the document into its keys.
func pointer(ref string) ([]string, bool) {
	rest, ok := strings.CutPrefix(ref, "#/")
	path := strings.Split(rest, "/")
	for i, step := range path {
		if decoded, err := url.PathUnescape(step); err == nil {
			step = decoded
		}
		path[i] = pointerEscapes.Replace(step)
	}
	return path, ok
}
