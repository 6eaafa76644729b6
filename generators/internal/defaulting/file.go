// Package defaulting writes the functions that fill in the defaults of Go API types.
//
// An object's function has two passes. The first does what defaulter-gen does. The second does what the API server
// does with the defaults in a CRD.
package defaulting

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// FileName is the file that holds a package's functions.
const FileName = "zz_generated.defaults.go"

// The names of the file's unexported functions.
const helperPrefix, pointerName, decodeName = "applyDefaultsTo", "pointerToDefault", "decodeDefault"

// Request describes the file of one package.
type Request struct {
	Package *goapi.Package
	// Declared has the names that the package's other files declare.
	Declared map[string]bool
	// Objects get a SetObjectDefaults function if they have any default.
	Objects []Object
	// Checked are the types whose defaults must fit, even if no object holds them.
	Checked []*goapi.Named
	// ByHand has the hand-written functions by the ID of their type.
	ByHand map[string]*ByHand
	// Tagged means that the package has defaulter-gen's tag, so +default works as it does there.
	Tagged bool
	// Generated means that the types were made from schemas.
	Generated bool
}

// Object is a type at which defaulting starts. InScheme means that it is a runtime.Object.
type Object struct {
	*goapi.Named
	InScheme bool
}

// fileView is what the template receives. Users' templates read these types, so their names are public.
type fileView struct {
	Package string
	// JSON, Fmt and Runtime are the names by which the file knows those packages.
	JSON, Fmt, Runtime string
	// Register is false if RegisterDefaults is written by hand.
	Register  bool
	Functions []function
	// PointerTo and Decode name the two helpers, or are "" if nothing calls them.
	PointerTo, Decode string
}

type function struct {
	Name, Type           string
	IsExported, IsObject bool
	Body                 []statement
}

// statement is a line, or the head of a block.
type statement struct {
	Code       string
	Body, Else []statement
}

func line(code string) []statement { return []statement{{Code: code}} }

// block returns no statement if the body is empty.
func block(head string, body []statement) []statement {
	if len(body) == 0 {
		return nil
	}
	return []statement{{Code: head, Body: body}}
}

// writer holds the state of one file.
type writer struct {
	Request
	imports *gowriter.Imports
	taken   map[string]bool
	// objects are those of Objects that get a function.
	objects map[*goapi.Named]bool
	// helpers has the function for each struct in the second pass, and pending the structs in the order of their first use.
	helpers       map[*goapi.Named]string
	pending       []*goapi.Named
	first, second reachability
	// declared finds hand-written functions and +default, even where the first pass does not go.
	declared          reachability
	pointerTo, decode string
	diags             diag.List
}

// Render makes the file. Its Data is nil if a package that did not ask for it has no defaults.
func Render(request Request, templates *render.Set) (target.File, diag.List) {
	w := newWriter(request)
	view := fileView{
		Package: w.Package.Name, Register: !w.Declared["RegisterDefaults"],
		JSON: w.imports.Add("encoding/json", ""), Fmt: w.imports.Add("fmt", ""), Runtime: w.imports.Add("k8s.io/apimachinery/pkg/runtime", ""),
	}
	w.check()
	hasMarkers := func(o Object) bool { return w.second.hasWork(o.Ref()) }
	if !w.Tagged && !w.Generated && !slices.ContainsFunc(w.Objects, hasMarkers) {
		return target.File{}, w.diags
	}
	view.Functions = w.functions()
	if w.diags.HasErrors() {
		return target.File{}, w.diags
	}
	for _, f := range view.Functions {
		if calls(f.Body, w.pointerTo) {
			view.PointerTo = w.pointerTo
		}
		if calls(f.Body, w.decode) {
			view.Decode = w.decode
		}
	}
	return gowriter.Render(templates, FileName+render.Suffix, path.Join(w.Package.Dir, FileName), view, w.imports)
}

func newWriter(request Request) *writer {
	w := &writer{Request: request, taken: map[string]bool{}, objects: map[*goapi.Named]bool{}, helpers: map[*goapi.Named]string{}}
	w.first, w.second = newReachability(w.firstPassEdges), newReachability(w.secondPassEdges)
	w.declared = newReachability(w.declaredEdges)
	w.pointerTo, w.decode = w.claim(pointerName), w.claim(decodeName)
	reserved := []string{"in", "obj", "scheme", "i", "j", "k", "key", "value"}
	for name := range w.Declared {
		reserved = append(reserved, name)
	}
	w.imports = gowriter.NewImports(w.Package.Path, reserved...)
	return w
}

func (w *writer) functions() (functions []function) {
	objects := slices.DeleteFunc(slices.Clone(w.Objects), func(o Object) bool {
		return w.byHand(o.Named).Object != nil || !w.second.hasWork(o.Ref()) && !w.declared.hasWork(o.Ref())
	})
	slices.SortFunc(objects, func(a, b Object) int { return cmp.Compare(a.Name, b.Name) })
	for _, o := range objects {
		w.objects[o.Named] = true
	}
	for _, o := range objects {
		body := w.firstPassOf(o.Named)
		if !w.isListOfObjects(o.Named) {
			body = append(body, w.secondPassInside(o.Underlying, pointee("in"), nil)...)
		}
		functions = append(functions, function{Name: objectPrefix + o.Name, Type: w.spell(o.Ref()), IsExported: true, IsObject: o.InScheme, Body: body})
	}
	for i := 0; i < len(w.pending); i++ {
		t := w.pending[i]
		functions = append(functions, function{Name: w.helpers[t], Type: w.spell(t.Ref()), Body: w.secondPassInside(t.Underlying, pointee("in"), nil)})
	}
	return functions
}

// isListOfObjects reports whether a type is a list of objects. The first pass covers it by calling the items' function.
func (w *writer) isListOfObjects(t *goapi.Named) bool {
	items := t.Field("Items")
	return items != nil && (w.Generated && t.Kind == nil || t.EmbedsMeta("ListMeta")) && items.Type.Form == goapi.Slice && w.objects[items.Type.Elem.Dereference().Unalias().Named]
}

func calls(body []statement, name string) bool {
	return slices.ContainsFunc(body, func(s statement) bool {
		return strings.Contains(s.Code, name+"(") || strings.Contains(s.Code, name+"[") || calls(s.Body, name) || calls(s.Else, name)
	})
}
