package suite

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// Coverage says which of the API's CEL rules some case has made false.
type Coverage struct {
	Rules int
	// Untested has a warning for each rule that none has.
	Untested diag.List
}

// rule identifies a rule in the source. A marker on a Go type is one rule, however many fields have that type.
type rule struct {
	pos        diag.Pos
	expression string
}

// use is a rule at one place in a CRD.
type use struct {
	rule
	place string
}

// Coverage covers the suites that have run, and all the served versions of all kinds, whether they have a suite or not.
func (r *Runner) Coverage() (Coverage, diag.List) {
	var all []use
	var diags diag.List
	failed := map[rule]bool{}
	for _, name := range slices.Sorted(maps.Keys(r.kinds)) {
		manifest, faults := r.kinds[name].Manifest()
		if manifest == nil {
			diags.Add(faults...)
			continue
		}
		for _, version := range manifest.Object.Spec.Versions {
			writes := r.refused[crdVersion{name, version.Name}]
			if !version.Served && len(writes) == 0 {
				continue
			}
			tagged, uses := tagRules(manifest, version)
			all = append(all, uses...)
			if len(writes) == 0 || len(uses) == 0 {
				continue
			}
			resource, faults := compile(tagged, version.Name, manifest.Locate(api.Place{Version: version.Name}))
			if resource == nil {
				diags.Add(faults...)
				continue
			}
			for _, w := range writes {
				for _, fault := range w(resource).Errors {
					if index, ok := taggedIndex(fault.Detail); ok {
						failed[uses[index].rule] = true
					}
				}
			}
		}
	}
	return summarize(all, failed), diags
}

const tagPrefix = "\x00rule "

// tagRules copies one version of a CRD, and gives each rule its index as a message. Real messages cannot tell which
// rule failed: they repeat, are computed, or are dropped by a reason.
func tagRules(manifest *api.Manifest, version apiextensionsv1.CustomResourceDefinitionVersion) (*apiextensionsv1.CustomResourceDefinition, []use) {
	tagged := *manifest.Object
	tagged.Spec.Versions = []apiextensionsv1.CustomResourceDefinitionVersion{*version.DeepCopy()}
	var uses []use
	api.Walk(&tagged, func(_ string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
		for i := range schema.XValidations {
			validation := &schema.XValidations[i]
			validation.Message, validation.MessageExpression, validation.Reason = tagPrefix+strconv.Itoa(len(uses)), "", nil
			place := api.Place{Version: version.Name, Fields: fields, Keys: schemaKeys(version.Schema.OpenAPIV3Schema, fields)}
			name := place.Describe(manifest.Object)
			place.Rest = []string{"x-kubernetes-validations", strconv.Itoa(i)}
			uses = append(uses, use{rule{manifest.Locate(place), validation.Rule}, name})
		}
	})
	return &tagged, uses
}

func taggedIndex(detail string) (index int, ok bool) {
	number, isTag := strings.CutPrefix(detail, tagPrefix)
	index, err := strconv.Atoi(number)
	return index, isTag && err == nil
}

// schemaKeys spells a path of fields as api.Place.Keys does.
func schemaKeys(schema *apiextensionsv1.JSONSchemaProps, fields []string) []string {
	keys := []string{"openAPIV3Schema"}
	for _, name := range fields {
		switch property, isProperty := schema.Properties[name]; {
		case isProperty:
			keys, schema = append(keys, "properties", name), &property
		case schema.Items != nil && schema.Items.Schema != nil:
			keys, schema = append(keys, "items"), schema.Items.Schema
		case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
			keys, schema = append(keys, "additionalProperties"), schema.AdditionalProperties.Schema
		}
	}
	return keys
}

func summarize(uses []use, failed map[rule]bool) Coverage {
	var c Coverage
	seen := map[rule]bool{}
	for _, u := range uses {
		if !seen[u.rule] && !failed[u.rule] {
			c.Untested.Add(diag.Warnf(u.pos, "no case makes this rule of %s fail: %s", u.place, strings.Join(strings.Fields(u.expression), " ")).
				As("untested-rule").Fix("add a case that breaks it, with expectedError or expectedStatusError"))
		}
		seen[u.rule] = true
	}
	c.Rules, c.Untested = len(seen), c.Untested.Sorted()
	return c
}
