package lint

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/celproof"
)

func contradictoryDefaultRule() Rule {
	const spec = "// +kubebuilder:validation:XValidation:rule=\"self.minCrew <= self.maxCrew\"\ntype WidgetSpec struct {\n" +
		"\t// +kubebuilder:default=%d\n\tMinCrew int32 `json:\"minCrew,omitempty\"`\n\t// +kubebuilder:default=3\n\tMaxCrew int32 `json:\"maxCrew,omitempty\"`\n}\n"
	return Rule{
		ID: "contradictory-default", Set: Production,
		Reason: "The server fills in defaults before it validates, so a field with a default is always there. " +
			"A default can then fail its parent's rule, or shut out the other choices of a oneOf or of a rule that allows only one field.",
		Bad: Example{Go: fmt.Sprintf(spec, 5)}, Good: Example{Go: fmt.Sprintf(spec, 1)},
		Check: eachSchema(func(n *schemaNode) []Finding {
			defaulted := defaultedKeys(n.JSONSchemaProps)
			if len(defaulted) == 0 || n.isForbidden() {
				return nil
			}
			if findings := slices.Concat(defaultsFailRules(n), defaultsBreakOneOf(n, defaulted)); len(findings) > 0 {
				return findings // the others would only repeat it
			}
			return slices.Concat(defaultsBlockFields(n, defaulted), defaultsInvalidateParent(n))
		}),
	}
}

func defaultedKeys(s *apiextensionsv1.JSONSchemaProps) (keys []string) {
	for key, property := range s.Properties {
		if property.Default != nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// withoutDefaults gives an object's schema as it would be if its own fields had no defaults.
func withoutDefaults(s *apiextensionsv1.JSONSchemaProps) *apiextensionsv1.JSONSchemaProps {
	bare := *s
	bare.Properties = maps.Clone(s.Properties)
	for key, property := range s.Properties {
		property.Default = nil
		bare.Properties[key] = property
	}
	return &bare
}

// structuralOf is nil for a schema that the server refuses, which is reported as such.
func structuralOf(s *apiextensionsv1.JSONSchemaProps) *structural.Structural {
	var internal apiextensions.JSONSchemaProps
	if apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(s, &internal, nil) != nil {
		return nil
	}
	result, err := structural.NewStructural(&internal)
	if err != nil {
		return nil
	}
	return result
}

// failedRule is the index of the first of a schema's own rules that refuses a value, or -1.
func failedRule(schema *structural.Structural, value any) int {
	if len(schema.XValidations) == 0 {
		return -1
	}
	rules := apiserver.NewPartRules(schema, celconfig.PerCallLimit)
	for i := range schema.XValidations {
		if holds, _ := rules.Holds(i, value); !holds && rules.Compiles(i) {
			return i
		}
	}
	return -1
}

// fieldsRead gives the keys of the fields that a rule reads from self. It is nil if the rule uses self in another way too.
func fieldsRead(rule string) (keys []string) {
	uses := 0
	celexpr.Walk(celexpr.Parse(rule), func(e celexpr.Expr) {
		if celexpr.IsVariable(e, "self") {
			uses++
		} else if name, ok := celexpr.OwnField(e); ok {
			keys = append(keys, celexpr.Key(name))
		} else if name, ok := celexpr.OptionalField(e); ok {
			keys = append(keys, celexpr.Key(name))
		}
	})
	if uses != len(keys) {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

// defaultsFailRules reports the rules that fail when every field that they read has its default. It skips a rule that
// also reads a field without a default, which may be meant to require that field. A default of "" counts as none,
// because refusing it is the only way to require the name in a LocalObjectReference.
func defaultsFailRules(n *schemaNode) (findings []Finding) {
	lacksDefault := func(key string) bool {
		value := decodeJSON(n.Properties[key].Default)
		return value == nil || value == ""
	}
	for i, rule := range n.XValidations {
		keys := fieldsRead(rule.Rule)
		if len(keys) == 0 || slices.ContainsFunc(keys, lacksDefault) {
			continue
		}
		read := &apiextensionsv1.JSONSchemaProps{Type: "object", Properties: map[string]apiextensionsv1.JSONSchemaProps{}, XValidations: n.XValidations[i : i+1]}
		for _, key := range keys {
			read.Properties[key] = n.Properties[key]
		}
		schema, value := structuralOf(read), apiserver.Object{}
		if schema == nil {
			continue
		}
		defaulting.Default(value, schema)
		if failedRule(schema, value) >= 0 {
			message := fmt.Sprintf("%s is refused if it leaves out %s: the defaults fail the rule %s", n.title(), strings.Join(keys, " and "), quoteRules(n.XValidations, []int{i}))
			findings = append(findings, n.report(message, "change or remove a default, or correct the rule", validationsKey, strconv.Itoa(i), "rule")...)
		}
	}
	return findings
}

func defaultsBreakOneOf(n *schemaNode, defaulted []string) []Finding {
	met := branchesMetBy(n.OneOf, slices.Concat(n.Required, defaulted))
	if len(n.OneOf) < 2 || len(met) == 0 || len(branchesMetBy(n.OneOf, n.Required)) > 0 {
		return nil
	}
	key := met[0].Required[slices.IndexFunc(met[0].Required, func(key string) bool { return slices.Contains(defaulted, key) })]
	result := "no other branch can be chosen"
	if len(met) > 1 {
		result = "no value can pass, as defaults meet another too"
	}
	return n.property(key).report(fmt.Sprintf("the default of %s always meets a branch of the oneOf of %s, so %s", key, n.title(), result), removeDefault, "default")
}

const removeDefault = "remove the default, and let the controller choose where nothing is set"

// defaultsBlockFields finds the fields that can never be set, because a rule forbids them beside a field that has a
// default.
func defaultsBlockFields(n *schemaNode, defaulted []string) (findings []Finding) {
	var keys []string
	for _, rule := range n.XValidations {
		if read := fieldsRead(rule.Rule); slices.ContainsFunc(read, func(key string) bool { return slices.Contains(defaulted, key) }) {
			keys = append(keys, read...)
		}
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if _, ok := n.Properties[key]; !ok || slices.Contains(defaulted, key) {
			continue
		}
		with := *n.forProver()
		with.Required = append(slices.Clone(n.Required), key)
		if indexes := celproof.Contradiction(&with); len(indexes) > 0 && celproof.Contradiction(withoutDefaults(&with)) == nil {
			message := fmt.Sprintf("%s can never be set: a field with a default is always there, and then it fails %s", n.property(key).title(), quoteRules(n.XValidations, indexes))
			findings = append(findings, n.report(message, removeDefault, validationsKey, strconv.Itoa(indexes[0]), "rule")...)
		}
	}
	return findings
}

// defaultsInvalidateParent judges an object's default with those of its fields filled in. The server checks it only without them.
func defaultsInvalidateParent(n *schemaNode) []Finding {
	if n.Default == nil {
		return nil
	}
	schema, written, filled := structuralOf(n.JSONSchemaProps), decodeJSON(n.Default), decodeJSON(n.Default)
	part, err := apiserver.NewPart(n.JSONSchemaProps)
	if schema == nil || err != nil {
		return nil
	}
	defaulting.Default(filled, schema)
	if reflect.DeepEqual(written, filled) || refusal(part, written) != "" {
		return nil
	}
	why := refusal(part, filled)
	if i := failedRule(schema, filled); why == "" && i >= 0 {
		why = "it fails the rule " + quoteRules(n.XValidations, []int{i})
	}
	if why == "" {
		return nil
	}
	return n.report(fmt.Sprintf("the default of %s is refused once its fields have their defaults: %s", n.title(), why), "change or remove a default", "default")
}
