package celproof

import "slices"

// reshapedMark is appended to a term's text if the new schema may give the term another value than the old one did.
// Terms are identified by their text, so what the old rules say about the unmarked term does not apply to it.
const reshapedMark = "'"

// at attaches the old and the new schema to a stored value. If its type has changed, it marks the term instead, and
// nothing is known about it.
func (t *term) at(before, after *schema) *term {
	if isRetyped(before, after) {
		t.text += reshapedMark
		return t
	}
	t.before, t.after, t.kind = before, after, kindOf(before)
	t.preserved = isTrue(before.XPreserveUnknownFields)
	return t
}

// inside is like at, for list items and map values. Unlike a field, those can be null in CEL.
func (t *term) inside(before, after *schema) *term {
	if !before.Nullable {
		return t.at(before, after)
	}
	if changeOf(before, after) != unchanged {
		t.text += reshapedMark
	}
	return t
}

// stored returns a copy of the term as the old schema's rules see it.
func (t *term) stored() *term {
	copied := *t
	copied.after = t.before
	return &copied
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

func kindOf(s *schema) kind {
	switch {
	case s.XIntOrString:
		return kindUnknown
	case s.Type == "boolean":
		return kindBool
	case s.Type == "integer":
		return kindInt
	case s.Type == "number":
		return kindDouble
	case s.Type == "string" && s.Format == "duration":
		return kindDuration
	case s.Type == "string" && (s.Format == "date" || s.Format == "date-time"):
		return kindTimestamp
	case s.Type == "string" && s.Format != "byte":
		return kindString
	case s.Type == "array" && s.Items != nil && s.Items.Schema != nil:
		return kindList
	case s.Type == "object" && s.AdditionalProperties == nil:
		return kindObject
	case s.Type == "object" && s.AdditionalProperties.Schema != nil:
		return kindMap
	}
	return kindUnknown
}

func isRetyped(before, after *schema) bool {
	return kindOf(before) != kindOf(after) || before.Type != after.Type || before.XIntOrString != after.XIntOrString ||
		before.XEmbeddedResource != after.XEmbeddedResource || kindOf(before) == kindTimestamp && before.Format != after.Format ||
		kindOf(before) == kindMap && !before.AdditionalProperties.Schema.Nullable && after.AdditionalProperties.Schema.Nullable // it keeps nulls now
}

// change says how a whole stored value differs when it is read by the new schema.
type change int

const (
	unchanged change = iota
	// normalised values lose fields or gain defaults.
	normalised
	// retyped values are compared in another way.
	retyped
)

func changeOf(before, after *schema) (result change) {
	switch {
	case before == after:
		return unchanged
	case isRetyped(before, after) || listType(before) != listType(after) || !slices.Equal(before.XListMapKeys, after.XListMapKeys):
		return retyped
	case kindOf(before) == kindList:
		result = changeOf(before.Items.Schema, after.Items.Schema)
		if isTrue(before.XPreserveUnknownFields) { // the items of such a list preserve unknown fields too
			result = max(result, normalised)
		}
	case kindOf(before) == kindMap:
		result = changeOf(before.AdditionalProperties.Schema, after.AdditionalProperties.Schema)
	}
	if before.Nullable != after.Nullable || isTrue(before.XPreserveUnknownFields) != isTrue(after.XPreserveUnknownFields) {
		result = max(result, normalised)
	}
	ofKeys := normalised
	if hasHiddenKeys(before) { // equal objects may have different keys, and so be changed differently
		ofKeys = retyped
	}
	for key := range before.Properties {
		if _, kept := after.Properties[key]; !kept {
			result = max(result, ofKeys)
		}
	}
	for key, is := range after.Properties {
		was, existed := before.Properties[key]
		if existed {
			result = max(result, changeOf(&was, &is))
		}
		switch gainsDefault := was.Default == nil && is.Default != nil; {
		case existed && gainsDefault, !existed && isTrue(before.XPreserveUnknownFields):
			result = max(result, ofKeys)
		case gainsDefault:
			result = max(result, normalised)
		}
	}
	return result
}

func listType(s *schema) string {
	if s.XListType == nil {
		return "atomic"
	}
	return *s.XListType
}

// markReshaped appends reshapedMark to a term if the new schema changes a list, map or object among its arguments.
func (t *term) markReshaped() {
	if slices.ContainsFunc(t.args, isReshaped) {
		t.text += reshapedMark
	}
}

func isReshaped(t *term) bool {
	switch {
	case t.kind.isScalar():
		return false
	case t.before != nil:
		return changeOf(t.before, t.after) != unchanged
	case t.op == opMap:
		return isReshaped(t.args[1])
	case t.op == opField || t.op == opItem:
		return false // its text has the mark already
	}
	return slices.ContainsFunc(t.args, isReshaped)
}
