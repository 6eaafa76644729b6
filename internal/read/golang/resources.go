package golang

import (
	"go/types"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

func resourceOf(crd *apiextensionsv1.CustomResourceDefinition, version apiextensionsv1.CustomResourceDefinitionVersion, pos diag.Pos) *schema.Resource {
	names := crd.Spec.Names
	r := &schema.Resource{
		Group: crd.Spec.Group, Version: version.Name, Kind: names.Kind, ListKind: names.ListKind, Plural: names.Plural, Singular: names.Singular,
		ShortNames: names.ShortNames, Categories: names.Categories, Namespaced: crd.Spec.Scope != apiextensionsv1.ClusterScoped,
		Storage: version.Storage, Unserved: !version.Served, Deprecated: version.Deprecated, DeprecationWarning: orZero(version.DeprecationWarning),
		Verbs: schema.AllVerbs(), Pos: pos,
	}
	if subresources := version.Subresources; subresources != nil {
		r.Status = subresources.Status != nil
		if scale := subresources.Scale; scale != nil {
			r.Scale = &schema.Scale{SpecReplicasPath: scale.SpecReplicasPath, StatusReplicasPath: scale.StatusReplicasPath, LabelSelectorPath: orZero(scale.LabelSelectorPath)}
		}
	}
	for _, column := range version.AdditionalPrinterColumns {
		r.Columns = append(r.Columns, schema.Column{
			Name: column.Name, Type: column.Type, Format: column.Format, Description: column.Description, JSONPath: column.JSONPath, Priority: int(column.Priority),
		})
	}
	for _, field := range version.SelectableFields {
		r.SelectableFields = append(r.SelectableFields, field.JSONPath)
	}
	return r
}

// describeBuiltIn reads from client-gen's tags what a kind of Kubernetes' own offers, as it has no CRD to say so.
func describeBuiltIn(r *schema.Resource, name *types.TypeName, tags markers.MarkerValues) {
	status, _, _ := types.LookupFieldOrMethod(name.Type(), false, nil, "Status")
	lists := func(tag, verb string) bool {
		verbs, _ := tags.Get("genclient:" + tag).(Tag)
		return slices.Contains(strings.Split(strings.ToLower(string(verbs)), ","), verb)
	}
	lacks := func(verb string) bool {
		return tags.Get("genclient:noVerbs") != nil || lists("skipVerbs", verb) || tags.Get("genclient:onlyVerbs") != nil && !lists("onlyVerbs", verb)
	}
	r.Verbs = slices.DeleteFunc(r.Verbs, lacks)
	r.Status = status != nil && tags.Get("genclient:noStatus") == nil && !lacks("updatestatus")
	if slices.ContainsFunc(tags["genclient:method"], func(tag any) bool { return strings.Contains(string(tag.(Tag)), "subresource=scale") }) {
		r.Scale = &schema.Scale{}
	}
}
