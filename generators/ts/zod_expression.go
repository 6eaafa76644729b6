package ts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/effective"
)

func (z *zodModule) schema(t *model.Type) string {
	text := z.nonNullSchema(t)
	if t.AcceptsNull() && text != "z.unknown()" {
		return text + ".nullable()"
	}
	return text
}

// element spells the type of items or map values, which holds its own description.
func (z *zodModule) element(t *model.Type) string {
	return z.schema(t) + metadata(t.Description, t.Default, false)
}

func (z *zodModule) nonNullSchema(t *model.Type) string {
	if len(t.Enum) > 0 && !t.OpenEnum {
		return z.enumSchema(t) + z.besideEnum(t)
	}
	if text := z.builtInScalar(t); text != "" {
		return text
	}
	switch t.Kind {
	case model.String, model.Integer, model.Number, model.Boolean, model.IntOrString:
		return z.scalar(t.Kind, t.Format, t.Constraints)
	case model.Array:
		return "z.array(" + z.element(t.Elem) + ")" + z.sizeChecks(t.Constraints, t)
	case model.Map:
		return z.checks("record") + "(" + z.element(t.Elem) + ")" + z.sizeChecks(t.Constraints, t)
	case model.Object:
		if t.Open {
			return z.checks("record") + "(z.unknown())" + z.sizeChecks(t.Constraints, t)
		}
		return z.checks("form") + "(z.strictObject({}))"
	case model.Union:
		variants := lists.Map(t.Variants, z.schema)
		if len(variants) == 1 {
			return variants[0]
		}
		return "z.union([" + strings.Join(variants, ", ") + "])"
	case model.Ref:
		return z.referenceSchema(t)
	case model.Custom:
		return z.customSchema(t.Name)
	}
	return "z.unknown()"
}

func (z *zodModule) referenceSchema(t *model.Type) string {
	if isInlined(t.Decl) {
		return z.nonNullSchema(t.Decl.Type) + z.ownChecks(t)
	}
	p, resolved := t.Decl.Package, t.Resolved()
	text := z.exported(z.options.modulePath(p), p.Path, t.Name+"Schema")
	var narrowed []string
	for _, f := range t.Fields {
		if own := resolved.Field(f.Name); own != nil && own.Type.Kind == model.String && f.Type.Kind == model.String && (len(f.Type.Enum) > 0 || f.Type.Constraints != nil) {
			narrowed = append(narrowed, valueKey(f.Name)+": "+z.nonNullSchema(f.Type)+".exactOptional()")
		}
	}
	if len(narrowed) > 0 {
		text += ".extend({ " + strings.Join(narrowed, ", ") + " })"
	}
	if p == z.pkg && !z.declared[t.Decl] || p != z.pkg && z.importCycles.Closes(z.pkg, p) {
		z.lazyUses++
		text = "z.lazy(() => " + text + ")"
	}
	if t.OpensClosedObject() {
		keys := lists.Map(resolved.Fields, func(f *model.Field) string { return f.Name })
		text = z.helper("withUnknownKeys") + "([" + strings.Join(quoted(keys), ", ") + "], " + text + ")"
	}
	switch resolved.Kind {
	case model.String, model.Integer, model.Number, model.IntOrString:
		if own := z.constrainedScalar(t); own != "" {
			return text + ".and(" + own + ")"
		}
		return text
	}
	if rules := checkedRules(t); len(rules) > 0 {
		text += ".check(" + z.checks("rules") + "(" + ruleList(rules, "  ") + "))"
	}
	text += z.sizeChecks(t.Constraints, resolved)
	if z.options.Precise && len(unions(t, nil, maxCasesOfUse)) > 0 {
		return z.checks("narrowedUse") + "(" + text + ")"
	}
	return text
}

// constrainedScalar spells a scalar with only t's own format and constraints. It is "" if they demand nothing.
func (z *zodModule) constrainedScalar(t *model.Type) string {
	switch kind := t.Resolved().Kind; kind {
	case model.String, model.Integer, model.Number, model.IntOrString:
		if own := z.scalar(kind, t.Format, t.Constraints); own != z.scalar(kind, "", nil) {
			return own
		}
	}
	return ""
}

func (z *zodModule) ownChecks(t *model.Type) string {
	if own := z.constrainedScalar(t); own != "" {
		return ".check(" + z.checks("also") + "(" + own + "))"
	}
	return ""
}

// besideEnum spells the constraints that hold beside an enum, with those of the types that it narrows.
func (z *zodModule) besideEnum(t *model.Type) string {
	if t.Kind == model.Ref {
		return z.ownChecks(t) + z.besideEnum(t.Decl.Type)
	}
	return z.ownChecks(t)
}

func (z *zodModule) enumSchema(t *model.Type) string {
	types := z.enum(t)
	values := lists.Map(t.Enum, func(v model.EnumValue) string { return jsValue(v.Value) })
	startsWith := func(chars string) func(string) bool {
		return func(text string) bool { return strings.Contains(chars, text[:1]) }
	}
	switch {
	case len(types) == 0:
		return "z.never()"
	case slices.ContainsFunc(types, startsWith("[{")):
		return z.helper("oneOfValues") + "<" + strings.Join(types, " | ") + ">([" + strings.Join(values, ", ") + "])"
	case len(types) == 1:
		return "z.literal(" + types[0] + ")"
	case slices.ContainsFunc(types, startsWith("-0123456789tf")):
		return "z.literal([" + strings.Join(types, ", ") + "])"
	}
	return "z.enum([" + strings.Join(types, ", ") + "])"
}

// call spells a method call, or nothing if the argument is not set.
func call(method string, argument model.Value) string {
	if argument == "" {
		return ""
	}
	return "." + method + "(" + jsValue(argument) + ")"
}

func (z *zodModule) scalar(kind model.Kind, format string, c *model.Constraints) string {
	switch kind {
	case model.Boolean:
		return "z.boolean()"
	case model.IntOrString:
		return "z.union([" + z.scalar(model.Integer, format, c) + ", " + z.scalar(model.String, format, c) + "])"
	case model.String:
		return z.formattedString(format) + withAllOf(c, z.stringChecks)
	case model.Integer:
		return "z.int()" + withAllOf(c, numberChecks)
	}
	return "z.number()" + withAllOf(c, numberChecks)
}

// withAllOf spells c, and then the constraints under its allOf.
func withAllOf(c *model.Constraints, spell func(*model.Constraints) string) string {
	var text strings.Builder
	for _, each := range effective.WithAllOf(c) {
		text.WriteString(spell(each))
	}
	return text.String()
}

func (z *zodModule) stringChecks(c *model.Constraints) string {
	return call("min", c.MinLength) + call("max", c.MaxLength) + z.regex(c.Pattern)
}

func numberChecks(c *model.Constraints) string {
	lower, upper := "min", "max"
	if c.ExclusiveMinimum {
		lower = "gt"
	}
	if c.ExclusiveMaximum {
		upper = "lt"
	}
	text := call(lower, c.Minimum) + call(upper, c.Maximum)
	if factor, _ := strconv.ParseFloat(string(c.MultipleOf), 64); factor > 0 {
		text += call("multipleOf", c.MultipleOf)
	}
	return text
}

// sizeChecks spells the constraints on the number and uniqueness of the items or keys of a value of type t.
func (z *zodModule) sizeChecks(c *model.Constraints, t *model.Type) string {
	return withAllOf(c, func(c *model.Constraints) string { return z.ownSizeChecks(c, t) })
}

func (z *zodModule) ownSizeChecks(c *model.Constraints, t *model.Type) string {
	var checks []string
	add := func(function string, argument model.Value) {
		if argument != "" {
			checks = append(checks, function+"("+jsValue(argument)+")")
		}
	}
	switch t.Kind {
	case model.Array:
		add("z.minLength", c.MinItems)
		add("z.maxLength", c.MaxItems)
		if z.builtIn == "" { // in a built-in kind, a list's type only guides merging
			checks = append(checks, z.uniqueChecks(c, t.Elem.Resolved())...)
		}
	case model.Map, model.Object:
		if fewest := t.FewestWritten(c.MinProperties); fewest != "" {
			add(z.helper("minProperties"), fewest)
		}
		if c.MaxProperties != "" {
			add(z.helper("maxProperties"), c.MaxProperties)
		}
	}
	if len(checks) == 0 {
		return ""
	}
	return ".check(" + strings.Join(checks, ", ") + ")"
}

func (z *zodModule) uniqueChecks(c *model.Constraints, item *model.Type) (checks []string) {
	if c.UniqueItems || c.ListType == "set" {
		checks = append(checks, z.helper("unique")+"()")
	}
	if c.ListType != "map" || len(c.ListMapKeys) == 0 {
		return checks
	}
	keys := strings.Join(quoted(c.ListMapKeys), ", ")
	if defaults := defaultsOf(item, c.ListMapKeys); defaults != "" {
		return append(checks, z.checks("uniqueWithDefaults")+"(["+keys+"], "+defaults+")")
	}
	return append(checks, z.helper("unique")+"("+keys+")")
}
