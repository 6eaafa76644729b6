package lower

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// verbatim lists the places in a CRD's schema where the model says something else than the source.
type verbatim []model.Verbatim

func (v *verbatim) keep(path []string, s *schema.Schema, keywords ...string) {
	kept := *s
	if len(keywords) > 0 && !slices.Contains(keywords, "additionalProperties") { // the schemas below may be freed
		kept.Additional = nil
	}
	if len(keywords) > 0 {
		kept.Properties, kept.Items = nil, nil
	}
	*v = append(*v, model.Verbatim{Path: slices.Clone(path), Schema: &kept, Keywords: keywords})
}

func (v *verbatim) absent(path []string, name string) {
	*v = append(*v, model.Verbatim{Path: append(slices.Clone(path), name)})
}

// walk follows typeOf. inOpenList marks the items of a list that keeps unknown fields.
func (v *verbatim) walk(path []string, s *schema.Schema, inOpenList bool) {
	if s.Type == "" && !s.EmbeddedResource && (len(s.Properties) > 0 || s.Additional != nil || s.Items != nil) {
		v.keep(path, s)
		return
	}
	isResource := len(path) == 0 || s.EmbeddedResource
	if changed := changedKeywords(s, len(path) == 0, inOpenList); len(changed) > 0 {
		v.keep(path, s, changed...)
	}
	var added []string
	if isResource {
		added = resourceFields
	}
	if s.PreserveUnknownFields || inOpenList || s.Additional != nil {
		added = slices.Concat(added, withImplied(s).Required)
	}
	for _, name := range added {
		if !declares(s, name) {
			v.absent(path, name)
		}
	}
	for _, p := range s.Properties {
		if !isResource || !slices.Contains(resourceFields, p.Name) {
			v.walk(append(path, p.Name), p.Schema, false)
		} else if !isPlain(p.Schema) {
			v.keep(append(path, p.Name), p.Schema)
		}
	}
	if s.Items != nil {
		v.walk(append(path, "[]"), s.Items, s.PreserveUnknownFields || inOpenList)
	}
	if s.Additional != nil && !s.AdditionalIsBool && len(path) > 0 {
		v.walk(append(path, "[]"), s.Additional, false)
	}
}

func changedKeywords(s *schema.Schema, isRoot, inOpenList bool) (keywords []string) {
	const preserve = "x-kubernetes-preserve-unknown-fields"
	add := func(isChanged bool, names ...string) {
		if isChanged {
			keywords = append(keywords, names...)
		}
	}
	stricter := withImplied(s)
	isSpecial := func(name string) bool {
		return !declares(s, name) || (isRoot || s.EmbeddedResource) && slices.Contains(resourceFields, name)
	}
	isScalar := s.IntOrString || !slices.Contains([]string{"", "object", "array"}, s.Type)
	add(s.ExternalDocs != nil, "externalDocs")
	add(len(stricter.Required) != len(s.Required) || slices.ContainsFunc(s.Required, isSpecial), "required")
	add(len(stricter.Enum) != len(s.Enum), "enum")
	add(s.AdditionalIsBool || isRoot && s.Additional != nil, "additionalProperties", preserve)
	add(inOpenList && !s.PreserveUnknownFields || isScalar && s.PreserveUnknownFields, preserve)
	c := s.Constraints
	add(c != nil && len(c.OneOf)+len(c.AllOf) > 0 && spellsIntOrString(c) && !isIntOrStringPair(c.AnyOf), "allOf", "anyOf", "oneOf")
	add(s.Type == "object" && s.Additional != nil && len(s.Properties) == 0 && len(s.Required) > 0, "allOf")
	return keywords
}

func declares(s *schema.Schema, name string) bool {
	_, found := slices.BinarySearchFunc(s.Properties, name, func(p schema.Property, name string) int { return strings.Compare(p.Name, name) })
	return found
}

// isPlain reports whether a resource's apiVersion, kind or metadata has only a type and a description.
func isPlain(s *schema.Schema) bool {
	return s.Type != "" && len(s.Properties)+len(s.Enum)+len(s.Required) == 0 && s.Constraints == nil && s.Additional == nil && s.ExternalDocs == nil &&
		s.Default == "" && s.Format == "" && !s.Nullable && !s.PreserveUnknownFields && !s.EmbeddedResource
}
