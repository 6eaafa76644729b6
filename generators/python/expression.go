package python

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/effective"
	"github.com/crd2x/crd2x/internal/words"
)

// annotation spells a type with its checks.
func (m *module) annotation(t *model.Type) code {
	base, metadata := m.parts(t)
	if t.AcceptsNull() {
		base, metadata = m.orNone(t, base, metadata)
	}
	return m.annotated(base, metadata)
}

func (m *module) annotated(base code, metadata []code) code {
	if len(metadata) == 0 {
		return base
	}
	return subscript(m.typing("Annotated"), append([]code{base}, metadata...)...)
}

func (m *module) orNone(t *model.Type, base code, metadata []code) (code, []code) {
	switch {
	case t.Kind == model.Any && !effective.Of(t).HasEnum:
		return base, metadata
	case t.Kind == model.Custom || keepsUnknown(t): // their metadata applies to the type itself
		return union(m.annotated(base, metadata), atom("None")), nil
	}
	return union(base, atom("None")), metadata
}

// forward puts an annotation in quotes, so that it is evaluated once all of its types exist.
func forward(annotation code) code {
	text := annotation.String()
	if strings.Contains(text, `"`) && !strings.ContainsAny(text, `'\`) {
		return atom("'" + text + "'")
	}
	return atom(quote(text))
}

func (m *module) quotedIfForward(spell func() code) code {
	m.hasForwardRef = false
	annotation := spell()
	if m.hasForwardRef {
		return forward(annotation)
	}
	return annotation
}

func keepsUnknown(t *model.Type) bool { return t.OpensClosedObject() && len(t.Resolved().Fields) > 0 }

// parts returns the two parts of Annotated[base, metadata...]: the type that a type checker sees, and the checks on it.
func (m *module) parts(t *model.Type) (base code, metadata []code) {
	if t.Kind == model.Custom {
		return m.custom(t.Name), []code{atom(m.runtime("_types", "Custom"))}
	}
	// A named type brings its own checks, unless this use narrows its values.
	use := *t
	use.Kind = t.Resolved().Kind
	limits := effective.Of(&use)
	if limits.HasEnum {
		limits = effective.Of(t)
	}
	switch {
	case limits.HasEnum && isLiteral(t.Resolved().Kind, limits.Enum):
		base, metadata = m.literalType(limits.Enum)
		limits.HasEnum = false
	case t.Kind == model.Ref:
		base = m.reference(t)
	default:
		base = m.unnamed(t, &limits)
	}
	if keepsUnknown(t) {
		metadata = append(metadata, atom(m.runtime("_types", "KeepUnknown")))
	}
	return base, append(metadata, m.checks(t, limits)...)
}

var literalValue = regexp.MustCompile(`^(".*|-?\d+|true|false)$`)

// isLiteral reports whether Literal can hold the values. It has no floats, lists or dicts.
func isLiteral(kind model.Kind, values []model.EnumValue) bool {
	return kind != model.Number && len(values) > 0 &&
		!slices.ContainsFunc(values, func(v model.EnumValue) bool { return !literalValue.MatchString(string(v.Value)) })
}

func (m *module) literalType(values []model.EnumValue) (base code, metadata []code) {
	var items []code
	seen := map[model.Value]bool{}
	for _, v := range values {
		if !seen[v.Value] {
			items = append(items, literal(v.Value))
		}
		seen[v.Value] = true
		if !v.Value.IsString() {
			metadata = []code{atom(m.runtime("_types", "Exact"))}
		}
	}
	return subscript(m.typing("Literal"), items...), metadata
}

// namedFormats are the formats that have a type in the runtime.
var namedFormats = map[model.Kind]map[string]string{
	model.String:  {"date-time": "DateTime"},
	model.Integer: {"int32": "Int32", "int64": "Int64"},
}

// unnamed spells a type that is not a reference. It updates limits to match: Int32, for example, already checks its
// format.
func (m *module) unnamed(t *model.Type, limits *effective.Constraints) code {
	if name := namedFormats[t.Kind][limits.Format]; name != "" {
		limits.Format = ""
		return atom(m.runtime("_types", name))
	}
	switch t.Kind {
	case model.String:
		return atom("str")
	case model.Integer:
		return atom("int")
	case model.Boolean:
		return atom("bool")
	case model.Number:
		return atom(m.runtime("_types", "Number"))
	case model.IntOrString:
		return atom(m.runtime("_types", "IntOrString"))
	case model.Array:
		return subscript("list", m.annotation(t.Elem))
	case model.Map:
		return subscript("dict", atom("str"), m.annotation(t.Elem))
	case model.Object:
		if !t.Open { // the server would prune every key
			limits.MaxProperties = "0"
		}
		return subscript("dict", atom("str"), atom(m.typing("Any")))
	case model.Union:
		return union(lists.Map(t.Variants, m.annotation)...)
	}
	return atom(m.typing("Any"))
}

func (m *module) reference(t *model.Type) code {
	p := t.Decl.Package
	name := typeName(p, t.Name)
	if p == m.pkg {
		m.hasForwardRef = m.hasForwardRef || !m.declared[t.Decl]
		return atom(name)
	}
	from := relative(m.files.modules[m.pkg], m.files.modules[p])
	if m.files.cycles.Closes(m.pkg, p) {
		m.hasForwardRef, m.imports.late[from] = true, true
	}
	return atom(m.imports.use(from, name, words.Identifier(from)+name))
}
