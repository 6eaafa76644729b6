package jsonschema

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// builder makes each definition once, however many files hold it.
type builder struct {
	// dropsNulls means that a null stands for a missing value, as it does on the API server.
	dropsNulls  bool
	prefixes    map[*model.Package]string
	keys        map[*model.Decl]string
	definitions map[*model.Decl]*definition
	fields      map[*model.Type]map[string]*model.Field
	// inlining holds the types that are being written out in place, to stop at a cycle.
	inlining map[*model.Decl]bool
	// current is the definition being made; place and pos say where in it, for warnings.
	current *definition
	place   string
	pos     diag.Pos
	diags   diag.List
}

type definition struct {
	entry entryView
	// keywords are kept only for a kind, whose file has them at its top.
	keywords []member
	uses     []*model.Decl
}

func newBuilder(api *model.API, dropsNulls bool) *builder {
	b := &builder{
		dropsNulls: dropsNulls, keys: map[*model.Decl]string{}, definitions: map[*model.Decl]*definition{}, inlining: map[*model.Decl]bool{},
		fields: map[*model.Type]map[string]*model.Field{}, prefixes: map[*model.Package]string{},
	}
	taken := map[string]bool{}
	for _, p := range api.Packages {
		prefix := strings.NewReplacer("/", ".", "~", "_").Replace(p.Path) // a JSON pointer would have to escape these
		for taken[prefix] {
			prefix += "_"
		}
		taken[prefix], b.prefixes[p] = true, prefix+"."
		for _, decl := range p.Decls {
			b.keys[decl] = b.prefixes[p] + definitionName(decl)
		}
	}
	return b
}

// definitionName prefers the name that the frozen naming rule gives to a neutral name. Editors show neither, and users'
// $refs rely on the former.
func definitionName(decl *model.Decl) string {
	if slices.Contains(decl.Aliases, decl.Foremost) {
		return decl.Foremost
	}
	return decl.Name
}

func (b *builder) pointer(decl *model.Decl) string {
	return "#/definitions/" + url.PathEscape(b.keys[decl])
}

func (b *builder) definition(decl *model.Decl) *definition {
	if b.definitions[decl] != nil {
		return b.definitions[decl]
	}
	d := &definition{}
	b.definitions[decl], b.current, b.place, b.pos = d, d, decl.Name, decl.Pos
	deprecation := ""
	if decl.Deprecated {
		deprecation = decl.Name + " is deprecated."
	}
	if r := decl.Resource; r != nil && r.Deprecated {
		deprecation = cmp.Or(r.DeprecationWarning, r.Kind+" of "+r.APIVersion()+" is deprecated.")
	}
	schema := annotated(b.schema(decl.Type, false), decl.Description, deprecation, decl.Type.Default)
	d.entry = entryView{quote(b.keys[decl]), strings.Clone(schema.text(2))} // the clone has no spare room
	if decl.Resource != nil {
		d.keywords = schema.members
	}
	return d
}

// annotated adds what editors show. Validators ignore it, so it may stand beside a $ref.
func annotated(schema node, description, deprecation string, value model.Value) node {
	var n node
	description = strings.TrimSpace(strings.ReplaceAll(description, "\r\n", "\n"))
	if description != "" {
		n.add("description", str(description))
	}
	if deprecation != "" {
		n.add("deprecationMessage", str(deprecation))
	}
	n.members = append(n.members, schema.members...)
	n.addValue("default", value)
	return n
}

// schema describes one use of a type. mayBeMissing says that the value need not be there.
func (b *builder) schema(t *model.Type, mayBeMissing bool) node {
	n := b.shape(t)
	b.addEnum(&n, t)
	addFormat(&n, t.Format, t.Constraints)
	b.addConstraints(&n, t.Constraints, t.Resolved())
	if ref := n.find("$ref"); ref != nil && len(n.members) > 1 { // draft-07 ignores what stands beside a $ref
		target := object("$ref", *ref)
		n.members = n.members[1:]
		n.also(target)
	}
	if t.AcceptsNull() || mayBeMissing && b.dropsNulls && !t.Nullable && !t.Resolved().Nullable {
		return orNull(n)
	}
	return n
}

func orNull(n node) node {
	null := object("type", str("null"))
	types, variants := n.find("type"), n.find("anyOf")
	switch {
	case len(n.members) == 0:
		return n
	case len(n.members) == 1 && variants != nil:
		variants.items = append(variants.items, null)
		return n
	case types == nil || slices.ContainsFunc(n.members, func(m member) bool { return slices.Contains([]string{"allOf", "anyOf", "oneOf", "not"}, m.key) }):
		return object("anyOf", list(n, null))
	case types.items == nil:
		*types = list(*types)
	}
	types.items = append(types.items, str("null"))
	if enum := n.find("enum"); enum != nil {
		enum.items = append(enum.items, raw(model.Null))
	}
	return n
}

func (b *builder) shape(t *model.Type) node {
	switch t.Kind {
	case model.Any, model.Custom:
		return node{}
	case model.IntOrString:
		return object("type", stringList([]string{"integer", "string"}))
	case model.Array:
		n := object("type", str("array"))
		n.add("items", b.element(t.Elem, t.Elem.Default != ""))
		return n
	case model.Map, model.Object:
		return b.object(t)
	case model.Union:
		return object("anyOf", listOf(t.Variants, func(variant *model.Type) node { return b.element(variant, false) }))
	case model.Ref:
		return b.reference(t)
	}
	return object("type", str(string(t.Kind)))
}

func (b *builder) element(t *model.Type, mayBeMissing bool) node {
	return annotated(b.schema(t, mayBeMissing), t.Description, "", t.Default)
}

func (b *builder) reference(t *model.Type) node {
	switch target := t.Resolved(); {
	case t.Decl.Derived && target.Kind == model.String: // an enum reads better at its field
		n := b.schema(t.Decl.Type, false)
		if len(t.Enum) == 0 && t.Constraints == nil {
			return n
		}
		return object("allOf", list(n))
	case t.OpensClosedObject() && !b.inlining[t.Decl]:
		// This use keeps unknown fields, which the definition would refuse.
		b.inlining[t.Decl] = true
		defer delete(b.inlining, t.Decl)
		open := *target
		open.Open = true
		return object("allOf", list(b.schema(&open, false)))
	}
	b.current.uses = append(b.current.uses, t.Decl)
	n := object("$ref", str(b.pointer(t.Decl)))
	// Of the metadata that a CRD restates, only what it narrows says anything new.
	narrowed := slices.DeleteFunc(slices.Clone(t.Fields), func(f *model.Field) bool { return len(f.Type.Enum) == 0 && f.Type.Constraints == nil })
	if len(narrowed) > 0 {
		n.add("properties", b.properties(narrowed))
	}
	return n
}

func (b *builder) object(t *model.Type) node {
	n := object("type", str("object"))
	var required []string
	for _, f := range t.Fields {
		if f.MustWrite() {
			required = append(required, f.Name)
		}
	}
	if len(required) > 0 {
		n.add("required", stringList(required))
	}
	if len(t.Fields) > 0 {
		n.add("properties", b.properties(t.Fields))
	}
	switch {
	case t.Elem != nil:
		n.add("additionalProperties", b.element(t.Elem, true))
	case !t.Open:
		n.add("additionalProperties", raw("false"))
	}
	return n
}

func (b *builder) properties(fields []*model.Field) node {
	var n node
	place, pos := b.place, b.pos
	for _, f := range fields {
		b.place, b.pos = place+"."+f.Name, cmp.Or(f.Pos, pos)
		deprecation := ""
		if f.Deprecated {
			deprecation = f.Name + " is deprecated."
		}
		n.add(f.Name, annotated(b.schema(f.Type, !f.MustWrite()), f.Description, deprecation, f.Default))
	}
	b.place, b.pos = place, pos
	return n
}

func (b *builder) addEnum(n *node, t *model.Type) {
	values := slices.DeleteFunc(slices.Clone(t.Enum), func(v model.EnumValue) bool { return v.Value == model.Null })
	all := listOf(values, func(v model.EnumValue) node { return raw(v.Value) })
	switch {
	case len(t.Enum) == 0:
	case t.OpenEnum:
		n.add("examples", all)
	case len(values) == 0: // an empty enum is no valid schema
		n.also(object("not", node{}))
	default:
		n.add("enum", all)
		if slices.ContainsFunc(values, func(v model.EnumValue) bool { return v.Description != "" }) {
			n.add("enumDescriptions", listOf(values, func(v model.EnumValue) node { return str(v.Description) }))
		}
	}
}
