package logic

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/model"
)

// Rule is a CEL rule that is understood. Both formulas take it that the object's required fields are there.
type Rule struct {
	model.Rule
	// Stored is the rule on an object whose defaults are filled in, which is what the server judges.
	Stored Formula
	// Written is the rule on an object as a user writes it, where an absent field stands for its default.
	Written Formula
}

// Rules lists the understood rules of an object. For a Ref it lists those that the use adds to its Decl's.
func Rules(t *model.Type) []Rule {
	if t.Constraints == nil {
		return nil
	}
	var understood []Rule
	for _, source := range t.Constraints.Rules {
		if rule, ok := Read(t, source); ok {
			understood = append(understood, rule)
		}
	}
	return understood
}

// Read translates a rule on an object, or on a Ref to one. understood is false unless the whole rule can be
// translated. A rule that reads oldSelf or looks inside a field never can.
func Read(t *model.Type, source model.Rule) (rule Rule, understood bool) {
	object := t.Resolved()
	if object.Kind != model.Object || len(object.Fields) == 0 || readsOldSelf(source.Rule) {
		return rule, false
	}
	r := reader{object: object}
	stored := r.condition(celexpr.Parse(source.Rule)).yes
	if r.failed {
		return rule, false
	}
	return Rule{Rule: source, Stored: stored, Written: beforeDefaults(stored, object)}, true
}

// readsOldSelf finds a transition rule, which the server skips on create even if oldSelf is never evaluated.
func readsOldSelf(rule string) (found bool) {
	celexpr.Walk(celexpr.Parse(rule), func(e celexpr.Expr) { found = found || celexpr.IsVariable(e, "oldSelf") })
	return found
}

// keepsNull reports whether a field is nullable. In any other field, the server drops a null before it fills in
// defaults.
func keepsNull(f *model.Field) bool { return f.Type.Nullable || f.Type.Resolved().Nullable }

// beforeDefaults rewrites a formula for an object as it is written. If a field's default passes a test, then an absent
// field passes it too.
func beforeDefaults(stored Formula, object *model.Type) Formula {
	return stored.Substitute(func(test Formula) Formula {
		f := object.Field(test.Field)
		if !test.passes(Canonical(f.EffectiveDefault())) {
			return test
		}
		absent := Negate(has(f.Name))
		if keepsNull(f) {
			absent = All(absent, Negate(in(f.Name, model.Null)))
		}
		return Any(absent, test)
	})
}

// setByServer are the fields of a resource that may differ from what was written by the time that rules run.
var setByServer = []string{"apiVersion", "kind", "metadata", "status"}

// field finds the field that a name in a rule stands for.
func (r *reader) field(name string) *model.Field {
	f := r.object.Field(celexpr.Key(name))
	if f == nil || r.object.IsResource && slices.Contains(setByServer, f.Name) {
		return nil
	}
	return f
}

// present is has(self.f), which is false for null.
func present(f *model.Field) Formula {
	if (f.Required || f.EffectiveDefault() != "") && !keepsNull(f) {
		return Constant(true)
	}
	return has(f.Name)
}
