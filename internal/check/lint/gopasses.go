package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/celproof"
)

// passesRules reports whether the CEL rules at and around a value let a new object have the example there.
// It runs them on an object that holds nothing else, so a rule that needs more counts as refusing.
func (v sourceValue) passesRules(example any) bool {
	if !holdsFor(v.props, "", example) {
		return false
	}
	var key string // of the innermost field on the way
	for i, around := range slices.Backward(v.above) {
		field := v.Fields[i]
		if key == "" && field != api.Element {
			key = field
		}
		n, isInteger := example.(int64)
		if around.Type == "array" {
			example = []any{example}
		} else {
			example = apiserver.Object{field: example}
		}
		if isInteger && field != api.Element && isComparedWithSibling(around, field) {
			if !allowsInteger(around, field, n) {
				return false
			}
		} else if !holdsFor(around, key, example) {
			return false
		}
	}
	return true
}

// holdsFor runs the rules of a schema that judge a new value. With a key, it runs only those that read such a field.
func holdsFor(props *apiextensionsv1.JSONSchemaProps, key string, value any) bool {
	narrowed := *props
	narrowed.XValidations = slices.DeleteFunc(slices.Clone(props.XValidations), func(rule apiextensionsv1.ValidationRule) bool {
		return strings.Contains(rule.Rule, "oldSelf") && rule.OptionalOldSelf == nil || key != "" && !readsField(rule.Rule, key)
	})
	if len(narrowed.XValidations) == 0 {
		return true
	}
	schema := structuralOf(&narrowed)
	return schema != nil && failedRule(schema, value) < 0
}

// readsField reports whether a rule uses the value of a field with this key, and not only its presence.
func readsField(rule, key string) bool {
	isField := func(e celexpr.Expr) bool {
		return e.Kind() == ast.SelectKind && celexpr.Key(e.AsSelect().FieldName()) == key
	}
	count := strings.Count(rule, ".?"+key)
	celexpr.Walk(celexpr.Parse(rule), func(e celexpr.Expr) {
		if isField(e) {
			count++
		} else if slices.ContainsFunc(celexpr.Call(e, "has"), isField) {
			count--
		}
	})
	return count > 0
}

func isComparedWithSibling(object *apiextensionsv1.JSONSchemaProps, key string) bool {
	return slices.ContainsFunc(object.XValidations, func(rule apiextensionsv1.ValidationRule) bool {
		return readsField(rule.Rule, key) && len(fieldsRead(rule.Rule)) > 1
	})
}

// allowsInteger reports whether the prover finds nothing against an object that has the number in a field.
func allowsInteger(object *apiextensionsv1.JSONSchemaProps, key string, n int64) bool {
	pinned, property := *object, object.Properties[key]
	property.Minimum, property.Maximum = new(float64(n)), new(float64(n))
	property.ExclusiveMinimum, property.ExclusiveMaximum, property.Default = false, false, nil
	pinned.Properties, pinned.Required = maps.Clone(object.Properties), append(slices.Clone(object.Required), key)
	pinned.Properties[key] = property
	return len(celproof.Contradiction(&pinned)) == 0
}
