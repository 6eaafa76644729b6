package conversion

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

const (
	conversionPackage = "k8s.io/apimachinery/pkg/conversion"
	runtimePackage    = "k8s.io/apimachinery/pkg/runtime"
)

// engine makes the conversion functions of one package. Callers first ask for functions with export or request, and
// then call run, which writes those and every function that they call.
type engine struct {
	// match says where the fields of a function's input go. If it is nil, they go byName.
	match func(f *function) []link
	// handleGap is called for each gap that no hand-written function covers. If it returns true, its code is written in
	// place of the field's conversion. It may be nil.
	handleGap func(f *function, g gap) (code string, ok bool)
	// refusesNumberCasts makes it a gap if a number's counterpart has another numeric type. conversion-gen casts those.
	refusesNumberCasts bool

	self        *goapi.Root
	code        *goapi.Code
	graph       importGraph
	imports     *gowriter.Imports
	handWritten *handWritten
	// functions are in the order in which they were asked for.
	functions []*function
	byKey     map[functionKey]*function
	byName    map[string]*function
	layouts   map[pair]bool
}

type functionKey struct {
	pair
	whole bool
}

// function converts one type to another. The template sees its exported fields.
type function struct {
	// Name is the name of Convert_…, which may be generated, hand-written or absent. Auto is the name of autoConvert_…,
	// which has the Body.
	Name, Auto string
	// In and Out are the types as the file spells them.
	In, Out string
	Body    string
	// Exported means that the function called Name is generated.
	Exported bool
	// Whole marks a helper that also copies the fields that the ordinary function drops.
	Whole bool

	from, to *goapi.Type
	// manual is the hand-written function for the same types, or nil. It must convert what Auto leaves out.
	manual *goapi.Func
	// usedBy is the first field that needs this function, if it was not asked for directly.
	usedBy    *goapi.Field
	fromQuery bool
	// gaps are the fields that nothing converts.
	gaps []gap
}

// link pairs a field of the input with its counterpart in the output. From and To are paths of fields, starting at the
// function's two types. To is nil if there is no counterpart.
type link struct{ From, To []*goapi.Field }

// gap is a field that cannot be converted. From is empty if the types have no fields to match.
type gap struct {
	link
	// reason follows the field's name in a sentence.
	reason string
}

// byName links the fields of two struct types that have the same Go name.
func byName(in, out *goapi.Type) (links []link) {
	for _, field := range in.Fields {
		if field.Name == "_" {
			continue
		}
		l := link{From: []*goapi.Field{field}}
		if i := slices.IndexFunc(out.Fields, func(other *goapi.Field) bool { return other.Name == field.Name }); i >= 0 {
			l.To = []*goapi.Field{out.Fields[i]}
		}
		links = append(links, l)
	}
	return links
}

// newEngine prepares the functions of the package self. Hand-written functions in peers are preferred to those in other
// packages.
func newEngine(self *goapi.Root, code *goapi.Code, graph importGraph, peers ...*goapi.Root) *engine {
	return &engine{
		self: self, code: code, graph: graph, imports: newImports(self), handWritten: findHandWritten(self, code, graph, peers),
		byKey: map[functionKey]*function{}, byName: map[string]*function{}, layouts: map[pair]bool{},
	}
}

func newImports(self *goapi.Root) *gowriter.Imports {
	variables := []string{"in", "out", "s", "err", "i", "key", "newKey", "value", "converted", "values", "a", "b", "scope"}
	imports := gowriter.NewImports(self.Path, slices.AppendSeq(variables, maps.Keys(self.Declared))...)
	imports.Add(conversionPackage, "")
	imports.Add(runtimePackage, "")
	imports.Add(schema.MetaV1, "metav1")
	return imports
}

// export asks for autoConvert_…, and for Convert_… unless that is written by hand.
func (e *engine) export(in, out *goapi.Named) *function {
	f := e.request(in.Ref(), out.Ref())
	f.Exported = f.manual == nil
	return f
}

// request asks for autoConvert_… alone. Use callee to get the name to call.
func (e *engine) request(in, out *goapi.Type) *function { return e.function(in, out, false) }

func (e *engine) function(in, out *goapi.Type, whole bool) *function {
	key := functionKey{pairOf(in, out), whole}
	if f := e.byKey[key]; f != nil {
		return f
	}
	f := &function{Name: functionName(in, out), In: e.imports.Type(in), Out: e.imports.Type(out), Whole: whole, from: in, to: out, manual: e.handWritten.find(in, out)}
	name := "auto" + f.Name
	if whole {
		name = "copy" + strings.TrimPrefix(f.Name, "Convert")
	}
	// Packages of two groups may both be called v1.
	f.Auto = name
	for n := 2; e.byName[f.Auto] != nil || e.code.Func(e.self.Path, f.Auto) != nil; n++ {
		f.Auto = name + strconv.Itoa(n)
	}
	e.byKey[key], e.byName[f.Auto] = f, f
	e.functions = append(e.functions, f)
	return f
}

// callee spells the function that other code must call for a conversion.
func (e *engine) callee(f *function) string {
	switch {
	case f.manual != nil:
		return e.qualify(f.manual)
	case f.Exported:
		return f.Name
	}
	return f.Auto
}

func (e *engine) qualify(f *goapi.Func) string {
	e.graph.add(e.self.Path, f.Package.Path)
	return e.imports.Qualify(f.Package, f.Name)
}

// run writes the bodies.
func (e *engine) run() []*function {
	e.requestCalled()
	for i := 0; i < len(e.functions); i++ { // a body may ask for more
		f := e.functions[i]
		if f.fromQuery {
			f.Body = e.queryBody(f)
		} else {
			f.Body = e.body(f)
		}
	}
	return e.functions
}

// requestCalled asks for each autoConvert_… that a hand-written function calls, even if its types are not peers.
func (e *engine) requestCalled() {
	for _, f := range e.handWritten.own {
		if auto := "auto" + f.Name; slices.Contains(f.Calls, auto) && e.code.Func(e.self.Path, auto) == nil {
			e.request(f.Params[0].Elem, f.Params[1].Elem)
		}
	}
}

func (e *engine) body(f *function) string {
	in, out := f.from.Resolved(), f.to.Resolved()
	if in.Form != goapi.Struct || out.Form != goapi.Struct {
		return e.recordGap(f, gap{reason: "and " + display(f.to) + " are not both structs"})
	}
	links := byName(in, out)
	if e.match != nil {
		links = e.match(f)
	}
	whole := f.Whole || e.sameLayout(f.from, f.to) && !e.dropsField(f.from, f.to)
	if whole && e.needsCast(in, out) {
		return "*out = " + f.Out + "(*in)\n"
	}
	var body strings.Builder
	for _, l := range links {
		w := writer{engine: e, whole: whole, owner: l.From[len(l.From)-1]}
		code, reason := w.link(l, "in", "out", f.to)
		if reason != "" {
			code = e.recordGap(f, gap{l, reason})
		}
		body.WriteString(code)
	}
	return body.String()
}

// recordGap returns the code that stands for a gap, and records the gap if nothing takes care of it.
func (e *engine) recordGap(f *function, g gap) string {
	if f.manual != nil {
		return "// " + selector(f.gapSide(), g.From) + " is left to the hand-written function: it " + g.reason + ".\n"
	}
	if e.handleGap != nil {
		if code, ok := e.handleGap(f, g); ok {
			return code
		}
	}
	f.gaps = append(f.gaps, g)
	return ""
}

func selector(value string, fields []*goapi.Field) string {
	for _, field := range fields {
		value += "." + field.Name
	}
	return value
}
