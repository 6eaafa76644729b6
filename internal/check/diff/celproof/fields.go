package celproof

import (
	"slices"
	"strconv"

	"github.com/google/cel-go/common/operators"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/api/celexpr"
)

// field is holder.name.
func field(holder *term, name string) *term {
	return inBranches(holder, func(holder *term) *term {
		if holder.op == opOptional {
			return optionalField(holder, name)
		}
		_, value := lookUp(holder, name)
		return value
	})
}

// has is has(holder.name).
func has(holder *term, name string) *term {
	return inBranches(holder, func(holder *term) *term {
		if holder.op == opOptional {
			return conditional(holder.args[0], has(holder.args[1], name), literal(false))
		}
		present, _ := lookUp(holder, name)
		return present
	})
}

// optionalField is holder.?name.
func optionalField(holder *term, name string) *term {
	if holder.op == opOptional {
		return optional(has(holder, name), field(holder.args[1], name))
	}
	if holder.kind == kindUnknown && holder.op != opField && holder.op != opVariable && holder.op != opItem {
		return opaque(operators.OptSelect, holder, literal(name)) // the holder may be an optional itself
	}
	return optional(has(holder, name), field(holder, name))
}

func presence(t *term) *term {
	if t.always {
		return defined(t.args[0])
	}
	return node(opHas, kindBool, t)
}

// lookUp returns the terms for has(holder.name) and holder.name.
func lookUp(holder *term, name string) (present, value *term) {
	switch {
	case holder.op == opDefault && holder.kind == kindObject:
		return defaultField(holder, celexpr.Key(name))
	case holder.before != nil && holder.kind == kindObject:
		return property(holder, celexpr.Key(name))
	}
	value = entry(holder, literal(name))
	return presence(value), value
}

// entry is a value in a map, or in something of an unknown type.
func entry(holder, key *term) *term {
	t := &term{op: opField, args: []*term{holder, key}, text: holder.text + "[" + key.text + "]"}
	if holder.before == nil || holder.kind != kindMap {
		return t
	}
	t.always = key.op == opItem && len(key.args) == 1 && key.args[0].text == holder.text
	return t.inside(holder.before.AdditionalProperties.Schema, holder.after.AdditionalProperties.Schema)
}

// property is lookUp for a stored object that is read by the new schema, with its pruning and defaults. To CEL, a null
// field is absent.
func property(holder *term, key string) (present, value *term) {
	before, was := holder.before.Properties[key]
	after, is := holder.after.Properties[key]
	value = entry(holder, literal(key))
	switch {
	case !was && (!is || holder.preserved || isImplicit(holder, key)):
		if is {
			value.text += reshapedMark
		}
		return presence(value), value
	case !was && after.Default != nil:
		return withDefault(holder, key, &after)
	case !was:
		return negation(defined(holder)), failure()
	case !is || before.Nullable != after.Nullable || before.Nullable && before.Default == nil && after.Default != nil:
		value.text += reshapedMark
		return presence(value), value
	}
	value.always = !before.Nullable && (before.Default != nil || slices.Contains(holder.before.Required, key))
	if holder.before == holder.after {
		value = value.at(&before, &before)
	} else {
		value = value.at(&before, &after)
	}
	if before.Default == nil && after.Default != nil && !value.always {
		present, filled := withDefault(holder, key, &after)
		return present, conditional(presence(value), value, filled)
	}
	return presence(value), value
}

// isImplicit reports whether an object may have a field that no schema needs to declare.
func isImplicit(holder *term, key string) bool {
	switch key {
	case "apiVersion", "kind", "metadata":
		return holder.before.XEmbeddedResource || holder.op == opVariable // which may be the whole resource
	case "name", "generateName":
		return len(holder.before.Properties) == 0 || holder.op == opField && holder.args[1].isLiteral("metadata") || holder.op == opVariable && isMetadata(holder.before)
	}
	return holder.op == opField && holder.args[1].isLiteral("metadata") && holder.args[0].before.XEmbeddedResource
}

func isMetadata(s *schema) bool {
	_, named := s.Properties["name"]
	_, generated := s.Properties["generateName"]
	return len(s.Properties) == 1 && (named || generated)
}

// withDefault is lookUp for a field that is known to get its default.
func withDefault(holder *term, key string, s *schema) (present, value *term) {
	var decoded any
	if err := json.Unmarshal(s.Default.Raw, &decoded); err != nil || decoded == nil {
		value = opaque(opDefault+"?", holder, literal(key))
		return node(opHas+"?", kindBool, value), value
	}
	return defined(holder), provided(holder, constant(decoded, s))
}

// defaultField is lookUp for an object that is itself a default.
func defaultField(holder *term, key string) (present, value *term) {
	fields, _ := holder.value.(map[string]any)
	s, declared := holder.after.Properties[key]
	switch given, isGiven := fields[key]; {
	case !declared || isGiven && given == nil:
		value = opaque(opDefault+"?", holder, literal(key))
		return node(opHas+"?", kindBool, value), value
	case isGiven:
		return literal(true), constant(given, &s)
	case s.Default != nil:
		return withDefault(holder, key, &s)
	}
	return literal(false), failure()
}

// constant is the term for a default or an enum value.
func constant(value any, s *schema) *term {
	k := kindOf(s)
	if whole, ok := value.(int64); ok && k == kindDouble {
		value = float64(whole)
	}
	if items, ok := value.([]any); ok && len(items) == 0 {
		return node(opList, kindList)
	}
	if t := literal(value); t.kind == k && k != kindUnknown {
		return t
	}
	// The schema is in the text, since its defaults are part of the value.
	text, _ := json.Marshal([]any{value, s}) // both came from JSON
	return &term{op: opDefault, kind: k, value: value, after: s, text: opDefault + string(text)}
}

// item is an item of a list, or a key of a map. Its name is a position, or one that the solver made up.
func item(collection *term, name string) *term {
	if collection.op == opFilter {
		return item(collection.args[0], name)
	}
	t := &term{op: opItem, args: []*term{collection}, value: name, text: collection.text + "<" + name + ">"}
	switch {
	case collection.kind == kindMap || collection.op == "split":
		t.kind = kindString
	case collection.kind == kindList && collection.before != nil:
		t.inside(collection.before.Items.Schema, collection.after.Items.Schema)
		t.preserved = t.preserved || collection.preserved
	}
	return t
}

func index(holder, key *term) *term {
	switch position, isPosition := key.value.(int64); {
	case holder.before != nil && holder.kind == kindMap && key.kind == kindString:
		return entry(holder, key)
	case holder.before != nil && holder.kind == kindList && key.op == opLiteral && isPosition && position >= 0:
		return conditional(ordered(opLess, key, size(holder)), item(holder, strconv.FormatInt(position, 10)), failure())
	}
	return opaque(operators.Index, holder, key)
}
