package crd

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// warnings finds what the API server accepts in a CRD made from Go, though it cannot work.
func warnings(c *api.Manifest) diag.List {
	var diags diag.List
	api.Walk(c.Object, func(version string, fields []string, schema *apiextensionsv1.JSONSchemaProps) {
		if keyword, fault, remedy := contradiction(schema); keyword != "" {
			place := api.Place{Version: version, Fields: slices.Clone(fields)}
			name := place.Describe(c.Object)
			place.Rest = []string{keyword}
			diags.Add(diag.Warnf(c.Locate(place), "%s %s", name, fault).As("impossible-schema").Fix("%s", remedy))
		}
	})
	for _, version := range c.Object.Spec.Versions {
		checkPath := func(path, effect string, rest ...string) {
			if version.Schema != nil && leadsNowhere(version.Schema.OpenAPIV3Schema, path) {
				diags.Add(diag.Warnf(c.Locate(api.Place{Version: version.Name, Rest: rest}), "%s has no field %s, so %s", c.Object.Spec.Names.Kind, path, effect).As("path-to-nowhere").
					Fix("write the path with the names in the json tags"))
			}
		}
		for i, column := range version.AdditionalPrinterColumns {
			checkPath(column.JSONPath, "the column "+column.Name+" stays empty", "additionalPrinterColumns", strconv.Itoa(i))
		}
		if version.Subresources != nil && version.Subresources.Scale != nil {
			scale := version.Subresources.Scale
			checkPath(scale.SpecReplicasPath, "it cannot be scaled", "subresources")
			checkPath(scale.StatusReplicasPath, "its scale always shows 0 replicas", "subresources")
			if scale.LabelSelectorPath != nil {
				checkPath(*scale.LabelSelectorPath, "its scale has no selector", "subresources")
			}
		}
	}
	return diags
}

// contradiction finds a keyword that shuts out the values which it was meant to allow, or lets all others in.
func contradiction(s *apiextensionsv1.JSONSchemaProps) (keyword, fault, remedy string) {
	if format := misspeltFormat(s.Format); s.Type == "string" && format != "" {
		return "format", "has the format " + s.Format + ", which the API server does not know, and so does not check", "did you mean " + format + "?"
	}
	for _, value := range s.Enum {
		if text := string(value.Raw); s.Type == "string" && text != "" && text != "null" && text[0] != '"' {
			return "enum", "is a string, so it can never be the " + text + " in its enum", `put the value in quotes: "` + text + `"`
		}
	}
	switch {
	case exceeds(s.Minimum, s.Maximum):
		keyword = "minimum"
	case exceeds(s.MinLength, s.MaxLength):
		keyword = "minLength"
	case exceeds(s.MinItems, s.MaxItems):
		keyword = "minItems"
	case exceeds(s.MinProperties, s.MaxProperties):
		keyword = "minProperties"
	default:
		return "", "", ""
	}
	return keyword, "accepts no value, since its " + keyword + " is above its max" + keyword[len("min"):], "correct one of the two"
}

func exceeds[T int64 | float64](low, high *T) bool { return low != nil && high != nil && *low > *high }

// plainPath matches a JSON path of names alone, up to any index or filter.
var plainPath = regexp.MustCompile(`^((?:\.[\w-]+)+)(?:\[|$)`)

// leadsNowhere reports whether a JSON path names a field that the server would prune.
func leadsNowhere(schema *apiextensionsv1.JSONSchemaProps, path string) bool {
	found := plainPath.FindStringSubmatch(path)
	if found == nil {
		return false
	}
	for name := range strings.SplitSeq(found[1][1:], ".") {
		if schema == nil || schema.Type != "object" || schema.AdditionalProperties != nil || schema.XEmbeddedResource || name == "metadata" {
			return false
		}
		property, isDeclared := schema.Properties[name]
		if !isDeclared {
			return schema.XPreserveUnknownFields == nil || !*schema.XPreserveUnknownFields
		}
		schema = &property
	}
	return false
}
