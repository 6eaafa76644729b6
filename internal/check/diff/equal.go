package diff

import (
	"bytes"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

// areEqual compares two schemas in all that a CRD allows them to have. Most schemas are the same in both releases, and
// reflect.DeepEqual would take as long to find that out as the whole rest of the comparison.
func areEqual(a, b *props) bool {
	if a == nil || b == nil {
		return a == b
	}
	if !haveEqualProse(a, b) || !haveEqualKeywords(a, b) || len(a.Properties) != len(b.Properties) ||
		(a.Items == nil) != (b.Items == nil) || (a.AdditionalProperties == nil) != (b.AdditionalProperties == nil) {
		return false
	}
	var field, other props
	var name string
	for name, field = range a.Properties {
		var found bool
		other, found = b.Properties[name]
		if !found || !areEqual(&field, &other) {
			return false
		}
	}
	return (a.Items == nil || areEqual(a.Items.Schema, b.Items.Schema)) && (a.AdditionalProperties == nil ||
		a.AdditionalProperties.Allows == b.AdditionalProperties.Allows && areEqual(a.AdditionalProperties.Schema, b.AdditionalProperties.Schema))
}

func haveEqualProse(a, b *props) bool {
	return a.Description == b.Description && a.Title == b.Title && equalJSON(a.Example, b.Example) && ptr.Equal(a.ExternalDocs, b.ExternalDocs)
}

// haveEqualKeywords ignores descriptions, titles and examples, and the schemas of fields and items.
func haveEqualKeywords(a, b *props) bool {
	equalBranches := func(a, b []props) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }
	return a.Type == b.Type && a.Format == b.Format && a.Pattern == b.Pattern && a.Nullable == b.Nullable && a.UniqueItems == b.UniqueItems &&
		ptr.Equal(a.Minimum, b.Minimum) && ptr.Equal(a.Maximum, b.Maximum) && ptr.Equal(a.MultipleOf, b.MultipleOf) &&
		a.ExclusiveMinimum == b.ExclusiveMinimum && a.ExclusiveMaximum == b.ExclusiveMaximum &&
		ptr.Equal(a.MinLength, b.MinLength) && ptr.Equal(a.MaxLength, b.MaxLength) && ptr.Equal(a.MinItems, b.MinItems) && ptr.Equal(a.MaxItems, b.MaxItems) &&
		ptr.Equal(a.MinProperties, b.MinProperties) && ptr.Equal(a.MaxProperties, b.MaxProperties) &&
		haveSameNames(a.Required, b.Required) && equalJSON(a.Default, b.Default) &&
		slices.EqualFunc(a.Enum, b.Enum, func(a, b apiextensionsv1.JSON) bool { return equalJSON(&a, &b) }) &&
		equalBranches(a.AllOf, b.AllOf) && equalBranches(a.AnyOf, b.AnyOf) && equalBranches(a.OneOf, b.OneOf) && areEqual(a.Not, b.Not) &&
		a.XIntOrString == b.XIntOrString && a.XEmbeddedResource == b.XEmbeddedResource && preserves(a) == preserves(b) &&
		ptr.Equal(a.XListType, b.XListType) && slices.Equal(a.XListMapKeys, b.XListMapKeys) && ptr.Equal(a.XMapType, b.XMapType) &&
		(len(a.XValidations)+len(b.XValidations) == 0 || reflect.DeepEqual(a.XValidations, b.XValidations))
}

func haveSameNames(a, b []string) bool {
	return slices.Equal(a, b) || slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func equalJSON(a, b *apiextensionsv1.JSON) bool {
	return a == b || a != nil && b != nil && bytes.Equal(a.Raw, b.Raw)
}
