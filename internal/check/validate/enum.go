package validate

import (
	"slices"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// enumAt lists the strings of the enum that some keys and indexes lead to.
func enumAt(s *structural.Structural, steps []string) []string {
	for _, step := range steps {
		s = child(s, step)
		if s == nil {
			return nil
		}
	}
	if s.ValueValidation == nil {
		return nil
	}
	return enumOf(*s.ValueValidation)
}

// enumOf includes the enums of branches. A value must fit all of allOf, and only one of the others.
func enumOf(v structural.ValueValidation) (values []string) {
	for _, member := range v.Enum {
		if text, ok := member.Object.(string); ok {
			values = append(values, text)
		}
	}
	for _, branch := range slices.Concat(v.AnyOf, v.OneOf) {
		values = append(values, enumOf(branch.ValueValidation)...)
	}
	for _, branch := range v.AllOf {
		if also := enumOf(branch.ValueValidation); values == nil {
			values = also
		} else if also != nil {
			values = slices.DeleteFunc(values, func(value string) bool { return !slices.Contains(also, value) })
		}
	}
	return values
}

// enumFinder gives the values that the schema allows where a fault is.
type enumFinder func(fault field.Error, at place) []string

// enumsOf finds the enums of a CRD's schema.
func enumsOf(s *structural.Structural) enumFinder {
	return func(_ field.Error, at place) []string { return enumAt(s, at.steps) }
}
