package servers

import (
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/diag"
)

// isFixedBy asks the server's own validation whether the bounds end this overrun, and bring no fault of their own,
// such as a default that is now too long.
func (c Cost) isFixedBy(bounds []Bound) bool {
	after := c.faultsWith(bounds)
	if len(after) == 0 {
		return true
	}
	before := c.faultsWith(nil)
	return !slices.ContainsFunc(after, func(fault diag.Diagnostic) bool { return IsAboutCost(fault) || !slices.Contains(before, fault) })
}

// IsAboutCost reports whether a fault from apiserver.ValidateCRD is an overrun.
func IsAboutCost(fault diag.Diagnostic) bool {
	return strings.Contains(fault.Message, "estimated rule cost") || strings.Contains(fault.Message, "estimated messageExpression cost")
}

// faultsWith validates the CRD with the bounds set. It leaves out the versions and the CEL that have no part in the
// cost, since compiling them takes most of the time.
func (c Cost) faultsWith(bounds []Bound) diag.List {
	object := *c.crd.manifest.Object
	index := slices.IndexFunc(object.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == c.Place.Version })
	object.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{*object.Spec.Versions[index].DeepCopy()}
	object.Spec.Versions[0].Storage = true
	api.Walk(&object, func(_ string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
		if c.Source != "" {
			schema.XValidations = c.ownRule(fields, schema.XValidations)
		}
		for _, bound := range bounds {
			if slices.Equal(bound.Place.Fields, fields) {
				keywords := map[string]**int64{"maxItems": &schema.MaxItems, "maxLength": &schema.MaxLength, "maxProperties": &schema.MaxProperties}
				*keywords[bound.Keyword] = &bound.Limit
			}
		}
	})
	return apiserver.ValidateCRD(&api.Manifest{Object: &object, Locate: func(api.Place) diag.Pos { return diag.Pos{} }}, "")
}

// ownRule keeps of a value's rules only the expression whose cost this is.
func (c Cost) ownRule(fields []string, rules apiextensionsv1.ValidationRules) apiextensionsv1.ValidationRules {
	if !slices.Equal(fields, c.Place.Fields) {
		return nil
	}
	index, _ := strconv.Atoi(c.Place.Rest[1]) // as ruleAt wrote it
	rule := rules[index]
	if c.parts[0].isMessage {
		rule.Rule = "true || type(oldSelf) == int" // names oldSelf, as optionalOldSelf demands
		if rule.OptionalOldSelf == nil {
			rule.Rule = "true"
		}
	} else {
		rule.MessageExpression = ""
	}
	return apiextensionsv1.ValidationRules{rule}
}
