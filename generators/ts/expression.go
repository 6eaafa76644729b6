package ts

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// maxUnionWidth is the width past which a union gets a line for each member.
const maxUnionWidth = 90

const anyObject = "{ [key: string]: unknown }"

// expression spells a type after a colon or an equals sign, with the space or line break that goes before it.
func (m *module) expression(t *model.Type, indent string) string {
	members := m.members(t)
	if inline := strings.Join(members, " | "); len(inline) <= maxUnionWidth || len(members) == 1 {
		return " " + inline
	}
	separator := "\n" + indent + "  | "
	return separator + strings.Join(members, separator)
}

// members spells the alternatives of a type. Most have one.
func (m *module) members(t *model.Type) []string {
	members := m.nonNullMembers(t)
	if t.AcceptsNull() && !slices.Contains(members, "unknown") {
		members = append(members, "null")
	}
	if len(members) == 0 {
		return []string{"never"}
	}
	return members
}

func (m *module) nonNullMembers(t *model.Type) []string {
	if len(t.Enum) > 0 {
		return m.enum(t)
	}
	switch t.Kind {
	case model.String, model.Boolean, model.Number:
		return []string{string(t.Kind)}
	case model.Integer:
		return []string{"number"}
	case model.IntOrString:
		return []string{"number", "string"}
	case model.Array:
		items := m.members(t.Elem)
		if len(items) == 1 && t.Elem.Kind != model.Custom || isName.MatchString(strings.Join(items, "|")) {
			return []string{items[0] + "[]"}
		}
		return []string{"(" + strings.Join(items, " | ") + ")[]"}
	case model.Map:
		return []string{"{ [key: string]: " + strings.Join(m.members(t.Elem), " | ") + " }"}
	case model.Object:
		if t.Open {
			return []string{anyObject}
		}
		return []string{"{ [key: string]: never }"}
	case model.Union:
		var members []string
		for _, variant := range t.Variants {
			members = append(members, m.members(variant)...)
		}
		return withoutRedundant(members)
	case model.Ref:
		if isInlined(t.Decl) {
			return m.enum(t.Decl.Type)
		}
		if t.OpensClosedObject() {
			return m.opened(t)
		}
		return []string{m.reference(t)}
	case model.Custom:
		return []string{m.custom(t.Name)}
	}
	return []string{"unknown"}
}

// withoutRedundant drops each member of a union that another one includes, as "a" beside string. Linters refuse those.
func withoutRedundant(members []string) []string {
	if slices.Contains(members, "unknown") {
		return []string{"unknown"}
	}
	return slices.DeleteFunc(lists.Distinct(slices.Clone(members)), func(member string) bool {
		isHeld := func(kind model.Kind) bool {
			return slices.Contains(members, string(kind)) && fits(model.Value(member), kind)
		}
		return isHeld(model.String) || isHeld(model.Number) || isHeld(model.Boolean)
	})
}

// nameOf spells the type that a Ref names, in its stored form where that is wanted and differs.
func (m *module) nameOf(t *model.Type) string {
	p := t.Decl.Package
	switch {
	case !m.defaulted[t.Decl]:
		return m.qualified(p, t.Name)
	case p == m.pkg:
		return storedName(t.Decl)
	}
	return m.modules.of(m.options.specifier(m.options.modulePath(m.pkg), m.options.storedPath(p)), p.Path+" stored") + "." + storedName(t.Decl)
}

func (m *module) reference(t *model.Type) string {
	name := m.withRulesOfUse(m.nameOf(t), t)
	var narrowed []string
	for _, f := range t.Fields {
		if len(f.Type.Enum) > 0 {
			narrowed = append(narrowed, render.TSKey(f.Name)+"?: "+strings.Join(m.members(f.Type), " | "))
		}
	}
	if len(narrowed) > 0 {
		return name + " & { " + strings.Join(narrowed, "; ") + " }"
	}
	return name
}

// opened spells a Ref that keeps unknown fields, as `T | (T & { [key: string]: unknown })`. The bare T is needed
// because a value of an interface type is not assignable to an index signature.
func (m *module) opened(t *model.Type) []string {
	if len(t.Resolved().Fields) == 0 {
		return []string{anyObject}
	}
	name := m.reference(t)
	return []string{name, "(" + name + " & " + anyObject + ")"}
}

func (m *module) enum(t *model.Type) []string {
	var members []string
	for _, v := range t.Enum {
		if v.Value != model.Null && fits(v.Value, t.Resolved().Kind) {
			members = append(members, literal(v.Value))
		}
	}
	if !t.OpenEnum {
		return lists.Distinct(members)
	}
	open := *t
	open.Enum = nil
	for _, member := range m.nonNullMembers(&open) {
		members = append(members, "("+member+" & {})") // any value passes, and editors still offer the known ones
	}
	return lists.Distinct(members)
}

// fits reports whether a value has the type that its schema demands: the server accepts no other.
func fits(v model.Value, kind model.Kind) bool {
	isNumber := v[0] == '-' || v[0] >= '0' && v[0] <= '9'
	switch kind {
	case model.String:
		return v.IsString()
	case model.Integer, model.Number:
		return isNumber
	case model.Boolean:
		return v == "true" || v == "false"
	}
	return true
}

// literal is the type that has one JSON value.
func literal(v model.Value) string {
	var parts []string
	switch v[0] {
	case '"':
		return render.TSString(v.Text())
	case '[':
		var items []json.RawMessage
		_ = json.Unmarshal([]byte(v), &items) // a Value is valid JSON
		for _, item := range items {
			parts = append(parts, literal(model.Value(item)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case '{':
		var members map[string]json.RawMessage
		_ = json.Unmarshal([]byte(v), &members) // a Value is valid JSON
		for _, key := range slices.Sorted(maps.Keys(members)) {
			parts = append(parts, render.TSKey(key)+": "+literal(model.Value(members[key])))
		}
		if len(parts) == 0 {
			return "{ [key: string]: never }"
		}
		return "{ " + strings.Join(parts, "; ") + " }"
	}
	return string(v)
}

var isName = regexp.MustCompile(`^[\w$.]+$`)

func (m *module) qualified(p *model.Package, name string) string {
	label := p.Path
	if p == m.pkg {
		if m.defaulted == nil {
			return name
		}
		label = "written"
	}
	return m.modules.of(m.options.specifier(m.options.modulePath(m.pkg), m.options.modulePath(p)), label) + "." + name
}

// meta spells one of the helper types in meta.ts.
func (m *module) meta(name string) string {
	if m.pkg.Path == model.MetaPath {
		return name
	}
	return m.modules.of(m.options.specifier(m.options.modulePath(m.pkg), model.MetaPath), model.MetaPath) + "." + name
}
