package ts

import (
	"cmp"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/cycles"
	"github.com/crd2x/crd2x/internal/model/logic"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

const zodSuffix = ".zod"

// These modules are the same for every API. New helpers go here and not into zod-meta.ts.tmpl, since users may have
// older copies of that template.
const (
	zodChecks     = "zod-checks"
	zodKubernetes = "zod-kubernetes"
	zodErrors     = "zod-errors"
)

var zodRuntimeModules = []string{zodChecks, zodErrors, zodKubernetes}

// zodModuleView is the data of zod.ts.tmpl and zod-meta.ts.tmpl.
type zodModuleView struct {
	// Imports are the modules of other schemas, and TypeImports those of types.
	Imports, TypeImports []importView
	// Decls each come after those that they use.
	Decls []zodDeclView
}

type zodDeclView struct {
	// Name and Aliases are the names of the constants, and Type is their type, or "" if Start gives it.
	Doc, Name, Type string
	Aliases         []string
	// An object's Fields stand between Start and End. Any other schema is all in Start.
	Start, End string
	Fields     []zodFieldView
}

type zodFieldView struct {
	Key, Schema string
	Optional    bool
	// Meta is the call that adds the description and the default, or "".
	Meta string
}

// zodModule builds the view of one package's schemas. It spells types as the package's own module does.
type zodModule struct {
	module
	// types is the name under which the package's own types are imported, and typeNames has their names.
	types     string
	typeNames map[string]bool
	// schemaModules are the names of the imports that are needed at run time.
	schemaModules map[string]bool
	// declared has the declarations that are finished.
	declared map[*model.Decl]bool
	// importCycles knows the packages that import each other.
	importCycles cycles.Set[*model.Package]
	// lazyUses counts the references that close a cycle.
	lazyUses int
	// builtIn is the BuiltInName of the declaration that is being spelt.
	builtIn         string
	hasBuiltInKinds bool
	// place and at say what is being spelt, for warnings.
	place string
	at    diag.Pos
	view  zodModuleView
}

func (o *options) zodFiles(in *target.Input) ([]target.File, diag.List) {
	var files []target.File
	var diags diag.List
	for _, module := range zodRuntimeModules {
		files = append(files, target.File{Path: module + ".ts", Data: in.Templates.Static(module + ".ts")})
	}
	importCycles, builtIn := cycles.OfPackages(in.API), in.API.HasBuiltInKinds()
	for _, p := range in.API.Packages {
		z := zodModule{
			module: module{options: o, pkg: p, pos: in.Pos}, schemaModules: map[string]bool{}, hasBuiltInKinds: builtIn,
			declared: map[*model.Decl]bool{}, importCycles: importCycles,
		}
		name := "zod.ts.tmpl"
		if p.Path == model.MetaPath {
			name = "zod-meta.ts.tmpl"
		}
		data, faults := in.Templates.Execute(name, p.Path, z.build())
		files, diags = append(files, target.File{Path: o.modulePath(p) + zodSuffix + ".ts", Data: data}), slices.Concat(diags, z.diags, faults)
	}
	return files, diags
}

func (z *zodModule) build() zodModuleView {
	z.types = z.modules.of(z.options.specifier(z.options.modulePath(z.pkg), z.options.modulePath(z.pkg)), "types")
	if z.pkg.Path == model.MetaPath {
		z.checks("form") // the template names it, so it must be imported
	}
	z.typeNames = map[string]bool{}
	for _, decl := range z.pkg.Decls {
		for _, name := range append([]string{decl.Name}, decl.Aliases...) {
			z.typeNames[name] = !isInlined(decl)
		}
	}
	// A constant cannot be read before it is set.
	for _, decl := range cycles.Order(slices.DeleteFunc(slices.Clone(z.pkg.Decls), isInlined)) {
		z.declare(decl)
	}
	for _, imported := range z.modules.imports() {
		if z.schemaModules[imported.Name] {
			z.view.Imports = append(z.view.Imports, imported)
		} else {
			z.view.TypeImports = append(z.view.TypeImports, imported)
		}
	}
	return z.view
}

func (z *zodModule) declare(decl *model.Decl) {
	t := decl.Type
	var doc tags
	doc.deprecation(decl)
	typeName := z.types + "." + decl.Name
	view := zodDeclView{Doc: render.TSComment("", "", doc...), Name: decl.Name + "Schema"}
	for _, alias := range decl.Aliases {
		view.Aliases = append(view.Aliases, alias+"Schema")
	}
	z.place, z.at, z.builtIn = decl.Name, decl.Pos, decl.BuiltInName(z.hasBuiltInKinds)
	lazyBefore, givenType := z.lazyUses, ""
	if t.Kind == model.Object && len(t.Fields) > 0 {
		givenType = z.object(&view, decl, typeName)
	} else {
		view.Start = z.schema(t)
	}
	switch {
	case givenType == "":
		view.Type = z.helper("Schema") + "<" + typeName + ">"
	case z.lazyUses > lazyBefore: // the compiler infers no type through a cycle
		view.Type = givenType
	}
	view.End += metadata(decl.Description, t.Default, decl.Deprecated)
	z.declared[decl] = true
	z.view.Decls = append(z.view.Decls, view)
}

// object fills in an object with fields. It returns the type that Start gives, if that says more than a plain Schema.
func (z *zodModule) object(view *zodDeclView, decl *model.Decl, typeName string) (givenType string) {
	t, rules := decl.Type, checkedRules(decl.Type)
	inherits := slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return inheritedMemberType(f) != "" })
	choices := slices.DeleteFunc(slices.Clone(t.Choices), func(choice model.Choice) bool {
		return slices.ContainsFunc(rules, func(rule logic.Rule) bool { return enforces(rule, t, choice) })
	})
	isNarrowed := len(choices) < len(t.Choices) || z.options.hasUnions(t)
	hasJustFields := !t.Open && t.Elem == nil && !inherits && len(choices) == 0
	isInterface := hasJustFields && !isNarrowed

	view.Start, view.End = "z.strictObject(", ")"
	switch {
	case isInterface:
		view.Start, givenType = z.helper("object")+"<"+typeName+">(", z.helper("ObjectSchema")+"<"+typeName+">"
	case t.Open:
		view.Start = "z.looseObject("
	case t.Elem != nil:
		view.Start, view.End = "z.object(", ").catchall("+z.element(t.Elem)+")"
	}
	switch {
	case len(rules) > 0:
		view.Start, view.End = z.checks("form")+"("+view.Start, view.End+", "+ruleList(rules, "")+")"
	case !isInterface:
		view.Start, view.End = z.checks("form")+"("+view.Start, view.End+")"
	}
	view.End += z.sizeChecks(t.Constraints, t)

	wrap := func(function, arguments string) {
		view.Start, view.End = function+"<"+typeName+">("+arguments+view.Start, view.End+")"
	}
	if isNarrowed {
		wrap(z.checks("narrowed"), "")
		if hasJustFields {
			givenType = z.checks("Narrowed") + "<" + typeName + ">"
		}
	}
	if inherits {
		wrap(z.helper("ownKeysOnly"), "")
	}
	for _, choice := range choices {
		function := "atMostOne"
		if choice.Required && !slices.Contains(choice.Fields, "__proto__") { // Zod drops that key, which may be the one
			function = "exactlyOne"
		}
		wrap(z.helper(function), arrayLiteral(quoted(choice.Fields))+", ")
	}
	place, at := z.place, z.at
	for _, f := range t.Fields {
		z.place, z.at = place+"."+f.Name, cmp.Or(f.Pos, at)
		view.Fields = append(view.Fields, zodFieldView{
			Key: valueKey(f.Name), Schema: z.schema(f.Type) + z.serverChecks(decl, f), Optional: !f.MustWrite(),
			Meta: metadata(f.Description, f.Default, f.Deprecated),
		})
	}
	return givenType
}

// valueKey spells a key in an object literal, where a plain __proto__ would set the prototype.
func valueKey(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return render.TSKey(name)
}

// exported spells what the schemas of a package export under a name.
func (z *zodModule) exported(path, label, name string) string {
	if path == z.options.modulePath(z.pkg) {
		return name
	}
	return z.imported(path+zodSuffix, label, name)
}

func (z *zodModule) imported(file, label, name string) string {
	namespace := z.modules.of(z.options.specifier(z.options.modulePath(z.pkg), file), label)
	z.schemaModules[namespace] = true
	return namespace + "." + name
}

func (z *zodModule) checks(name string) string { return z.imported(zodChecks, "checks", name) }

func (z *zodModule) kubernetes(name string) string {
	return z.imported(zodKubernetes, "kubernetes", name)
}

// helper spells one of the helpers in meta.zod.ts.
func (z *zodModule) helper(name string) string {
	return z.exported(model.MetaPath, model.MetaPath, name)
}
