package deepcopy

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/words"
)

// writer adds code to the file that controller-tools has written for a package.
type writer struct {
	program *gosource.Program
	root    *loader.Package
	code    bytes.Buffer
	// aliases are by import path. taken has them too, and the other names that the code may not use.
	aliases    map[string]string
	taken      map[string]bool
	newImports string
	// functions copy the types that have no methods. Go has no way to give a method to one instantiation of a generic.
	functions []function
	diags     diag.List
}

type function struct {
	name string
	of   types.Type
	pos  token.Pos
}

func newWriter(program *gosource.Program, root *loader.Package, base []byte) *writer {
	w := &writer{program: program, root: root, aliases: map[string]string{}, taken: map[string]bool{}}
	for _, name := range append(root.Types.Scope().Names(), "in", "out", "i", "key", "val", "c", "copied", root.Name) {
		w.taken[name] = true
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", base, parser.ImportsOnly) // controller-tools has formatted it
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		alias := path.Base(importPath)
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		w.aliases[importPath], w.taken[alias] = alias, true
	}
	return w
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.code, format+"\n", args...) }

// qualifier returns what goes before the names of a package, which it imports.
func (w *writer) qualifier(importPath string) string {
	if importPath == w.root.PkgPath {
		return ""
	}
	if w.aliases[importPath] == "" {
		alias := ""
		for _, segment := range slices.Backward(strings.Split(importPath, "/")) {
			if alias = strings.ToLower(words.Pascal(segment)) + alias; token.IsIdentifier(alias) && !w.taken[alias] && types.Universe.Lookup(alias) == nil {
				break
			}
		}
		w.aliases[importPath] = w.take(alias)
		w.newImports += fmt.Sprintf("\n%s %q", w.aliases[importPath], importPath)
	}
	return w.aliases[importPath]
}

func (w *writer) take(name string) string {
	free := name
	for n := 2; w.taken[free]; n++ {
		free = name + strconv.Itoa(n)
	}
	w.taken[free] = true
	return free
}

func (w *writer) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return w.qualifier(pkg.Path()) })
}

// methods writes all the methods of a type if they are ours to write, and else those for code-generator's interfaces.
func (w *writer) methods(name *types.TypeName, isOurs bool) {
	t, values := name.Type(), w.program.TypeInfo(name).Markers
	if gosource.IsGeneric(t) {
		return
	}
	receiver, star := "*"+name.Name(), ""
	if isReference(t) {
		receiver, star = name.Name(), "*"
	}
	if isOurs {
		w.line("\n// DeepCopyInto copies the receiver into out. Neither may be nil.")
		w.line("func (in %s) DeepCopyInto(out *%s) {", receiver, name.Name())
		if isReference(t) {
			w.line("{\nin := &in")
		}
		w.line("*out = *in")
		w.unshareUnderlying(t, "(*in)", "(*out)", name.Pos())
		if isReference(t) {
			w.line("}")
		}
		w.line("}\n\n// DeepCopy returns a copy that shares no memory with the receiver.")
		w.line("func (in %[1]s) DeepCopy() %[1]s {\nif in == nil {\nreturn nil\n}", receiver)
		w.line("out := new(%s)\nin.DeepCopyInto(out)\nreturn %sout\n}", name.Name(), star)
		if isObject(values) {
			w.asInterface(name, receiver, runtimeObject)
		}
	}
	if values.Get("k8s:deepcopy-gen:nonpointer-interfaces") == gosource.Tag("true") {
		receiver = name.Name()
	}
	for _, value := range values[interfacesTag] {
		if value != runtimeObject {
			w.asInterface(name, receiver, value.(string))
		}
	}
}

// asInterface writes DeepCopyObject, or the like for another interface, which is given as path.Name.
func (w *writer) asInterface(name *types.TypeName, receiver, qualified string) {
	dot := strings.LastIndex(qualified, ".")
	short := qualified[dot+1:]
	if !token.IsIdentifier(short) {
		w.diags.Add(diag.Errorf(w.program.Pos(name.Pos()), "+%s=%s names no interface", interfacesTag, qualified).Fix("write it like %s", runtimeObject))
		return
	}
	if hasMethod(name.Type(), "DeepCopy"+short) {
		return
	}
	result := short
	if dot > 0 {
		result = strings.TrimPrefix(w.qualifier(qualified[:dot])+"."+short, ".")
	}
	w.line("\n// DeepCopy%s returns a copy as a %s.\nfunc (in %s) DeepCopy%[1]s() %[2]s {", short, result, receiver)
	if strings.HasPrefix(receiver, "*") || isReference(name.Type()) {
		w.line("if c := in.DeepCopy(); c != nil {\nreturn c\n}\nreturn nil\n}")
	} else {
		w.line("return *in.DeepCopy()\n}")
	}
}

func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Map, *types.Slice:
		return true
	}
	return false
}

// maxFunctions ends a generic type that expands without end.
const maxFunctions = 2000

func (w *writer) helpers() {
	for i := 0; i < len(w.functions); i++ { // writing one may ask for more
		f := w.functions[i]
		spelling := w.spell(f.of)
		if i > maxFunctions || len(spelling) > gosource.MaxInstanceName {
			w.diags.Add(diag.Errorf(w.program.Pos(f.pos), "the type of this field expands without end").Fix("let the type refer to itself only with the same type arguments"))
			return
		}
		w.line("\nfunc %s(in, out *%s) {\n*out = *in", f.name, spelling)
		w.unshareUnderlying(f.of, "(*in)", "(*out)", f.pos)
		w.line("}")
	}
}

func (w *writer) functionFor(t types.Type, pos token.Pos) string {
	if i := slices.IndexFunc(w.functions, func(f function) bool { return types.Identical(f.of, t) }); i >= 0 {
		return w.functions[i].name
	}
	name := w.take("deepCopy" + gosource.PlainName(t))
	w.functions = append(w.functions, function{name, t, pos})
	return name
}

// getsMethods reports whether a type has DeepCopyInto once everything is generated.
func (w *writer) getsMethods(t *types.Named) bool {
	name := t.Obj()
	switch pkg := w.program.Packages[name.Pkg().Path()]; {
	case hasMethod(t, "DeepCopyInto"):
		return true
	case t.TypeArgs().Len() > 0:
		return false
	case w.program.IsRoot(pkg):
		return isEnabled(w.program, name) || hasMethodsElsewhere(w.program, pkg, name)
	default:
		return isEnabled(w.program, name) && hasHiddenMethods(pkg)
	}
}

// unshare writes what makes a value, which has been assigned from in to out, share no memory.
func (w *writer) unshare(t types.Type, in, out string, pos token.Pos) {
	named, isNamed := types.Unalias(t).(*types.Named)
	switch {
	case isPlain(t, true) || isNamed && types.TypeString(named, nil) == "time.Time":
	case !isNamed:
		w.unshareUnderlying(t, in, out, pos)
	case types.IsInterface(t):
		method := "DeepCopy" + named.Obj().Name()
		if found, _, _ := types.LookupFieldOrMethod(t, false, nil, method); found == nil {
			w.refuse(t, pos, "give the interface a method "+method+"() that returns it, or use a concrete type")
		}
		w.line("if %s != nil {\n%s = %s.%s()\n}", bare(in), bare(out), in, method)
	case w.getsMethods(named) && isReference(t):
		w.line("%s = %s.DeepCopy()", bare(out), in)
	case w.getsMethods(named):
		w.line("%s.DeepCopyInto(%s)", selectable(in), address(out))
	case hasMethod(t, "DeepCopy"):
		method, _, _ := types.LookupFieldOrMethod(t, true, nil, "DeepCopy")
		star := ""
		if results := method.(*types.Func).Signature().Results(); results.Len() == 1 && !types.Identical(results.At(0).Type(), t) {
			star = "*"
		}
		w.line("%s = %s%s.DeepCopy()", bare(out), star, selectable(in))
	case !named.Obj().Exported() && named.Obj().Pkg() != w.root.Types:
		w.refuse(t, pos, "give the type that holds it a DeepCopyInto method")
	default:
		w.line("%s(%s, %s)", w.functionFor(t, pos), address(in), address(out))
	}
}

func (w *writer) unshareUnderlying(t types.Type, in, out string, pos token.Pos) {
	// Inside a block, in and out are pointers to the value, so that nesting needs no new names.
	open := func() {
		if w.line("if %s != nil {", bare(in)); in != "(*in)" {
			w.line("in, out := %s, %s", address(in), address(out))
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for field := range u.Fields() {
			if !field.Exported() && field.Pkg() != w.root.Types && !isPlain(field.Type(), true) {
				w.refuse(t, pos, "give it a DeepCopyInto method: its field "+field.Name()+" is out of this package's reach")
			} else if field.Name() != "_" {
				at := pos
				if field.Pkg() == w.root.Types && gosource.Instance(t) == nil {
					at = field.Pos()
				}
				w.unshare(field.Type(), selectable(in)+"."+field.Name(), selectable(out)+"."+field.Name(), at)
			}
		}
	case *types.Pointer:
		open()
		w.line("*out = new(%s)\n**out = **in", w.spell(u.Elem()))
		w.unshare(u.Elem(), "(**in)", "(**out)", pos)
		w.line("}")
	case *types.Slice:
		open()
		w.line("*out = make(%s, len(*in))\ncopy(*out, *in)", w.spell(t))
		w.unshareItems(u.Elem(), "(*in)", "(*out)", pos)
		w.line("}")
	case *types.Array:
		if in == "(*in)" {
			w.unshareItems(u.Elem(), in, out, pos)
		} else {
			w.line("{\nin, out := %s, %s", address(in), address(out))
			w.unshareItems(u.Elem(), "(*in)", "(*out)", pos)
			w.line("}")
		}
	case *types.Map:
		open()
		if w.line("*out = make(%s, len(*in))\nfor key, val := range *in {", w.spell(t)); isPlain(u.Elem(), true) {
			w.line("(*out)[key] = val\n}\n}")
			return
		}
		w.line("copied := val")
		w.unshare(u.Elem(), "val", "copied", pos)
		w.line("(*out)[key] = copied\n}\n}")
	default:
		w.refuse(t, pos, "use a type that can be copied, such as apiextensionsv1.JSON for any value, or write DeepCopyInto by hand")
	}
}

func (w *writer) unshareItems(item types.Type, in, out string, pos token.Pos) {
	if !isPlain(item, true) && types.TypeString(item, nil) != "time.Time" {
		w.line("for i := range %s {", bare(in))
		w.unshare(item, in+"[i]", out+"[i]", pos)
		w.line("}")
	}
}

func (w *writer) refuse(t types.Type, pos token.Pos, remedy string) {
	w.diags.Add(diag.Errorf(w.program.Pos(pos), "cannot deep-copy %s", types.TypeString(t, (*types.Package).Name)).Fix("%s", remedy))
}

// bare drops the parentheses of a whole dereference: (*in) becomes *in.
func bare(value string) string {
	if strings.HasSuffix(value, ")") {
		return value[1 : len(value)-1]
	}
	return value
}

// address is in for (*in), and &in.X for in.X.
func address(value string) string {
	if strings.HasSuffix(value, ")") {
		return bare(value)[1:]
	}
	return "&" + value
}

// selectable leaves one dereference to Go: in for (*in), and (*in) for (**in).
func selectable(value string) string {
	if !strings.HasSuffix(value, ")") {
		return value
	}
	if pointer := address(value); strings.HasPrefix(pointer, "*") {
		return "(" + pointer + ")"
	}
	return address(value)
}
