package evolution

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Requests are slow, so Kubernetes' libraries screen many objects for the few that are worth sending. The server decides.

func isInstallable(crd object) bool {
	if crd == nil {
		return true
	}
	var external apiextensionsv1.CustomResourceDefinition
	var internal apiextensions.CustomResourceDefinition
	if json.Unmarshal([]byte(harness.JSONOf(crd)), &external) != nil {
		return false
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&external)
	return apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&external, &internal, nil) == nil &&
		len(crdvalidation.ValidateCustomResourceDefinition(context.Background(), &internal)) == 0
}

func internalSchema(schema object) *apiextensions.JSONSchemaProps {
	var external apiextensionsv1.JSONSchemaProps
	var internal apiextensions.JSONSchemaProps
	must(json.Unmarshal([]byte(harness.JSONOf(schema)), &external))
	must(apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil))
	return &internal
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// allowed keeps the values that pass a schema's keywords.
func allowed(schema object, values []any) []any {
	validator, _, err := validation.NewSchemaValidator(internalSchema(schema))
	must(err)
	return slices.DeleteFunc(values, func(value any) bool {
		// With a format, the validator lets some values of other types pass.
		_, isFraction := value.(float64)
		_, isList := value.([]any)
		return isFraction && is("integer")(schema) || isList && isScalar(schema) || !validator.Validate(value).IsValid()
	})
}

type screen struct {
	structural *structuralschema.Structural
	keywords   validation.SchemaValidator
	rules      *cel.Validator
}

func newScreen(schema object) screen {
	internal := internalSchema(schema)
	structural, err := structuralschema.NewStructural(internal)
	must(err)
	keywords, _, err := validation.NewSchemaValidator(internal)
	must(err)
	return screen{structural, keywords, cel.NewValidator(structural, true, celconfig.PerCallLimit)}
}

func (s screen) decode(manifest object) object {
	decoded := runtime.DeepCopyJSON(manifest)
	pruning.Prune(decoded, s.structural, true)
	defaulting.PruneNonNullableNullsWithoutDefaults(decoded, s.structural)
	defaulting.Default(decoded, s.structural)
	return decoded
}

func (s screen) passes(p *probe) bool {
	var old any
	if p.update != nil {
		old = s.decode(p.object)
	}
	decoded := s.decode(p.last())
	if !keeps(decoded, p.last()) || !s.keywords.Validate(decoded).IsValid() || len(listtype.ValidateListSetsAndMaps(nil, s.structural, decoded)) > 0 {
		return false
	}
	errs, _ := s.rules.Validate(context.Background(), nil, s.structural, decoded, old, celconfig.RuntimeCELCostBudget)
	return len(errs) == 0
}

func failsOnlyNumberFormat(crd object, p *probe) bool {
	schema := schemaOf(findVersion(crd, p.version()))
	without := runtime.DeepCopyJSON(schema)
	for _, n := range nodes(without) {
		if isNumber(n.schema) {
			delete(n.schema, "format")
		}
	}
	return !newScreen(schema).passes(p) && newScreen(without).passes(p)
}

// probes draws creates and updates that the old version should take. First come those that the new one may not.
func (g generator) probes(tr *trial, version object) []*probe {
	const draws, sent = 120, 4
	before, after := schemaOf(version), schemaOf(findVersion(tr.new, text(version["name"])))
	if after == nil {
		after = before
	}
	oldScreen, newScreen := newScreen(before), newScreen(after)
	shape := g.shape(before, after, constantsOf(before, after))
	var creates, updates []*probe
	seen := map[string]bool{}
	for range draws {
		manifest := shape.object(g, pick(g, 0, 30, 70, 100))
		manifest["apiVersion"], manifest["kind"] = fmt.Sprint(tr.group, "/", version["name"]), at(tr.old, "spec", "names")["kind"]
		manifest["metadata"] = object{"name": "probe"}
		key := harness.JSONOf(manifest)
		if p := (&probe{object: manifest}); !seen[key] && oldScreen.passes(p) {
			creates = append(creates, p)
		}
		seen[key] = true
	}
	for range min(len(creates)*len(creates), draws) {
		if p := (&probe{object: pick(g, creates...).object, update: pick(g, creates...).object}); oldScreen.passes(p) {
			updates = append(updates, p)
		}
	}
	best := func(probes []*probe) []*probe {
		var suspects, reaching, others []*probe
		for _, p := range probes {
			switch {
			case len(suspects) < sent-1 && !newScreen.passes(p):
				suspects = append(suspects, p)
			case reaches(p.last(), tr.path):
				reaching = append(reaching, p)
			default:
				others = append(others, p)
			}
		}
		// One object that lacks the place meets its default, or its absence.
		return slices.Concat(suspects, others[:min(1, len(others))], reaching, others[min(1, len(others)):])[:min(sent, len(probes))]
	}
	tr.screened += len(creates) + len(updates)
	return append(best(creates), best(updates)...)
}
