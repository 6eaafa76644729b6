package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

func versionConversionRule() Rule {
	const stored = "type WidgetSpec struct {\n\tSize int32 `json:\"size,omitempty\"`\n}\n\n" +
		"// +kubebuilder:object:root=true\n// +kubebuilder:storageversion\n" + widgetOfVersions
	const other = "type WidgetSpec struct {\n\tSize int32 `json:\"%s,omitempty\"`\n}\n\n// +kubebuilder:object:root=true\n" + widgetOfVersions
	return Rule{
		ID: "version-without-conversion", Set: Production,
		Reason: "Without a conversion webhook the server changes only the apiVersion. A field that the stored version lacks is never saved, " +
			"and an update through a version that lacks a field erases it. For Go types, Hub, ConvertTo, conversion functions or a `conversion` output count as a webhook.",
		Bad:  Example{Go: stored, OtherGo: fmt.Sprintf(other, "replicas")},
		Good: Example{Go: stored, OtherGo: fmt.Sprintf(other, "size")},
		Check: func(subject *Subject) (findings []Finding) {
			for _, crd := range subject.CRDs {
				if !hasConversion(subject.API, crd) {
					findings = append(findings, compareVersions(crd)...)
				}
			}
			return findings
		},
	}
}

const widgetOfVersions = "type Widget struct {\n\tmetav1.TypeMeta   `json:\",inline\"`\n\tmetav1.ObjectMeta `json:\"metadata,omitempty\"`\n" +
	"\tSpec              WidgetSpec `json:\"spec\"`\n}\n"

func hasConversion(served *check.API, crd CRD) bool {
	if conversion := crd.Manifest.Object.Spec.Conversion; conversion != nil || !crd.Manifest.FromGo {
		return conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter
	}
	for _, root := range served.Snapshot.Go.Roots {
		if kind := root.Type(crd.Kind); kind != nil && root.Group == crd.Group && convertsInGo(root, kind) {
			return true
		}
	}
	return slices.Contains(served.Converted, crd.CRD)
}

func convertsInGo(root *goapi.Root, kind *goapi.Named) bool {
	for name := range root.Declared {
		if strings.HasPrefix(name, "Convert_") && strings.Contains(name, "_"+kind.Name+"_To_") {
			return true
		}
	}
	return kind.HasMethod("Hub") || kind.HasMethod("ConvertTo") || root.HiddenFile("conversion") != ""
}

func compareVersions(crd CRD) (findings []Finding) {
	versions := crd.Manifest.Object.Spec.Versions
	index := slices.IndexFunc(versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage })
	if index < 0 {
		return nil
	}
	stored := versions[index]
	for _, version := range versions {
		if !version.Served {
			continue
		}
		var harms []string
		say := func(format string, paths []string) {
			if len(paths) > 0 {
				harms = append(harms, fmt.Sprintf(format, check.ShortList(paths)))
			}
		}
		say("the stored version prunes %s", lossBetween(version, stored).pruned)
		var incoming conversionLoss
		for _, other := range versions {
			if other.Served && other.Name != version.Name {
				incoming.add(lossBetween(other, version), lossBetween(other, stored).pruned)
			}
		}
		say("an update through it erases %s", incoming.pruned)
		say("it has another type for %s", incoming.retyped)
		say("it refuses another version's object that lacks %s", incoming.missing)
		if len(harms) > 0 {
			fault := diag.Warnf(crd.Manifest.Locate(api.Place{Version: version.Name}), "%s %s differs from the other versions, and nothing converts it: %s",
				crd.Kind, version.Name, strings.Join(harms, "; "))
			findings = append(findings, Finding{fault.Fix("%s", conversionRemedy(crd)), check.Location{Group: crd.Group, Version: version.Name, Kind: crd.Kind}})
		}
	}
	return findings
}

func conversionRemedy(crd CRD) string {
	return crd.forSource(
		"give the versions the same fields, mark one +kubebuilder:unservedversion, or add a conversion output, which writes Hub and ConvertTo; if a webhook converts elsewhere, add its patch to the crd output",
		"give the versions the same fields, set served: false on one, or set spec.conversion.strategy to Webhook; if a patch does that, add it to the crd output")
}

// conversionLoss has the paths that go wrong when an object is read as another version without a webhook.
type conversionLoss struct{ pruned, retyped, missing []string }

func lossBetween(from, to apiextensionsv1.CustomResourceDefinitionVersion) (p conversionLoss) {
	if from.Name != to.Name && from.Schema != nil && to.Schema != nil {
		p.compare("", from.Schema.OpenAPIV3Schema, to.Schema.OpenAPIV3Schema)
	}
	return p
}

// add merges another loss into this one. It skips the paths at or below unstored: those are never saved, so no other
// version can lose them.
func (p *conversionLoss) add(more conversionLoss, unstored []string) {
	merge := func(paths, others []string) []string {
		others = slices.DeleteFunc(others, func(path string) bool {
			return slices.ContainsFunc(unstored, func(gone string) bool {
				return path == gone || strings.HasPrefix(path, gone+".") || strings.HasPrefix(path, gone+api.Element)
			})
		})
		return slices.Compact(slices.Sorted(slices.Values(append(paths, others...))))
	}
	p.pruned, p.retyped, p.missing = merge(p.pruned, more.pruned), merge(p.retyped, more.retyped), merge(p.missing, more.missing)
}

func (p *conversionLoss) compare(path string, from, to *apiextensionsv1.JSONSchemaProps) {
	switch {
	case from == nil || to == nil:
	case !takesTypeOf(to, from):
		p.retyped = append(p.retyped, path)
	case from.Items != nil && to.Items != nil:
		if !preservesUnknown(to) { // the server carries that over to the items
			p.compare(pathBelow(path, api.Element), from.Items.Schema, to.Items.Schema)
		}
	case from.Type == "object":
		p.compareFields(path, from, to)
	}
}

func (p *conversionLoss) compareFields(path string, from, to *apiextensionsv1.JSONSchemaProps) {
	isImplied := func(key string) bool { return (path == "" || to.XEmbeddedResource) && isResourceKey(key) }
	pass := func(step string, value, declared *apiextensionsv1.JSONSchemaProps) {
		if declared != nil {
			p.compare(pathBelow(path, step), value, declared)
		} else if !keepsUndeclared(to) {
			p.pruned = append(p.pruned, pathBelow(path, step))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(from.Properties)) {
		if isImplied(key) {
			continue
		}
		if declared, ok := to.Properties[key]; ok {
			pass(key, new(from.Properties[key]), &declared)
		} else {
			pass(key, new(from.Properties[key]), valuesOf(to))
		}
	}
	if keepsUndeclared(from) {
		pass("*", valuesOf(from), valuesOf(to))
	}
	for _, key := range to.Required {
		if !isImplied(key) && !slices.Contains(from.Required, key) && from.Properties[key].Default == nil && to.Properties[key].Default == nil {
			p.missing = append(p.missing, pathBelow(path, key))
		}
	}
}

func takesTypeOf(to, from *apiextensionsv1.JSONSchemaProps) bool {
	switch {
	case to.XIntOrString:
		return from.Type == "" || from.Type == "integer" || from.Type == "string"
	case from.XIntOrString:
		return to.Type == ""
	}
	return to.Type == from.Type || to.Type == "" || from.Type == "" || to.Type == "number" && from.Type == "integer"
}

func preservesUnknown(s *apiextensionsv1.JSONSchemaProps) bool {
	return s.XPreserveUnknownFields != nil && *s.XPreserveUnknownFields
}

// keepsUndeclared reports whether an object keeps the keys that are not among its properties.
func keepsUndeclared(s *apiextensionsv1.JSONSchemaProps) bool {
	return preservesUnknown(s) || s.AdditionalProperties != nil && s.AdditionalProperties.Allows
}

// valuesOf is the schema of a map's values, or nil.
func valuesOf(s *apiextensionsv1.JSONSchemaProps) *apiextensionsv1.JSONSchemaProps {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Schema
}
