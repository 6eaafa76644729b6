package diff

import (
	"slices"

	"github.com/crd2x/crd2x/internal/lists"
)

// truth is a three-valued boolean. Its values are ordered so that "and" is min and "or" is max.
type truth int

const (
	no truth = iota
	maybe
	yes
)

// presence says whether an old object has a key after the new schema's defaults are applied to it.
func (n *node) presence(name string) truth {
	field := n.field(name)
	switch {
	case defaultText(field.after) != "", isRequired(n.before, name),
		n.isResource(n.before) && (name == "apiVersion" || name == "kind"), n.parent == nil && name == "metadata":
		return yes
	case field.before == nil:
		return no
	}
	return maybe
}

// impliesComposite is implies for the keywords anyOf, oneOf and not.
func (n *node) impliesComposite(d demand) (implied bool, counterexamples []any) {
	if n.before.Type == "object" && n.presenceImplies(d.asSchema()) {
		return true, nil
	}
	isUnaffectedByDefaults := !n.gainAffects(d, gainsDefault)
	switch d.keyword {
	case "oneOf": // a branch that no old object can match does not count
		possible := slices.DeleteFunc(slices.Clone(d.part.OneOf), func(branch props) bool { return n.neverPasses(&branch) })
		same := demand{keyword: "oneOf", text: branchesText(possible)}
		return isUnaffectedByDefaults && same.isAmong(demands(n.before)) || len(possible) == 1 && n.passes(&possible[0]), nil
	case "anyOf":
		passesAny := func(narrowed *node) bool {
			return slices.ContainsFunc(d.part.AnyOf, func(branch props) bool { return narrowed.passes(&branch) })
		}
		return passesAny(n) || isUnaffectedByDefaults && slices.ContainsFunc(conjuncts(n.before), func(part *props) bool {
			return slices.ContainsFunc([][]props{part.AnyOf, part.OneOf}, func(branches []props) bool {
				return len(branches) > 0 && !slices.ContainsFunc(branches, func(branch props) bool { return !passesAny(n.narrowedToBranch(branch)) })
			})
		}), nil
	}
	return n.neverPasses(d.part.Not), nil
}

// narrowedToBranch returns a node whose old values are only those that match one branch of an anyOf or oneOf. It drops
// the other branches, so that the proof cannot recurse forever.
func (n *node) narrowedToBranch(branch props) *node {
	narrowed, was := *n, *n.before
	was.AnyOf, was.OneOf, was.AllOf = nil, nil, []props{branch}
	narrowed.before = &was
	return &narrowed
}

// neverPasses reports whether it is proved that no old value passes a check.
func (n *node) neverPasses(check *props) bool {
	if values, isFinite := n.finiteValues(); isFinite {
		return len(failingValues(values, check)) == len(values)
	}
	if n.before.Type != "object" {
		return false
	}
	for name, wanted := range check.Properties {
		field := n.field(name)
		isPresent := n.presence(name) == yes || isRequired(check, name)
		if isPresent && field.before != nil && !field.before.Nullable && defaultText(field.before) == defaultText(field.after) && field.neverPasses(&wanted) {
			return true
		}
	}
	return evaluateByKeys(check, n.presence) == no
}

// maxToggled bounds the fields whose presence is tried in every combination.
const maxToggled = 14

// presenceImplies proves a schema such as `oneOf: [{required: [a]}, {required: [b]}]`. It tries every combination of
// present and absent fields, and succeeds if each one that the old schema may allow passes the check.
func (n *node) presenceImplies(check *props) bool {
	was := withoutChildren(n.before)
	names := slices.DeleteFunc(lists.Distinct(slices.Concat(requiredNames(check), requiredNames(was))), func(name string) bool {
		return isRequired(was, name) || n.field(name).before == nil
	})
	if len(names) > maxToggled {
		return false
	}
	known := map[string]truth{}
	for _, name := range slices.Concat(requiredNames(check), requiredNames(was)) {
		known[name] = n.presence(name)
	}
	for combination := range 1 << len(names) {
		// had describes the old object, and has the same object with the new defaults.
		had := func(name string) truth {
			i := slices.Index(names, name)
			switch _, isNamed := known[name]; {
			case !isNamed:
				return maybe
			case i >= 0 && combination>>i&1 == 1, isRequired(was, name):
				return yes
			}
			return no
		}
		has := func(name string) truth {
			if known[name] == yes {
				return yes
			}
			return had(name)
		}
		if evaluateByKeys(was, had) != no && evaluateByKeys(check, has) != yes {
			return false
		}
	}
	return true
}

// requiredNames lists the fields that a schema or any of its branches requires.
func requiredNames(s *props) []string {
	names := slices.Clone(s.Required)
	for _, branch := range slices.Concat(s.AllOf, s.AnyOf, s.OneOf) {
		names = append(names, requiredNames(&branch)...)
	}
	if s.Not != nil {
		names = append(names, requiredNames(s.Not)...)
	}
	return names
}

// evaluateByKeys validates an object whose keys are known and whose values are not. The answer is maybe if it depends
// on the values.
func evaluateByKeys(s *props, has func(name string) truth) truth {
	result := yes
	if len(s.Enum) > 0 || s.MinProperties != nil || s.MaxProperties != nil || s.Format != "" || s.Type != "" && s.Type != "object" {
		result = maybe
	}
	for _, name := range s.Required {
		result = min(result, has(name))
	}
	for name, field := range s.Properties {
		if has(name) != no && canonicalText(&field) != "{}" {
			result = min(result, maybe)
		}
	}
	count := func(branches []props) (passing, possible int) {
		for i := range branches {
			answer := evaluateByKeys(&branches[i], has)
			if answer == yes {
				passing++
			}
			if answer != no {
				possible++
			}
		}
		return passing, possible
	}
	between := func(branches []props, least, most int) truth {
		switch passing, possible := count(branches); {
		case len(branches) == 0, passing >= least && possible <= most:
			return yes
		case possible < least, passing > most:
			return no
		}
		return maybe
	}
	result = min(result, between(s.AllOf, len(s.AllOf), len(s.AllOf)), between(s.AnyOf, 1, len(s.AnyOf)), between(s.OneOf, 1, 1))
	if s.Not != nil {
		result = min(result, yes-evaluateByKeys(s.Not, has))
	}
	return result
}
