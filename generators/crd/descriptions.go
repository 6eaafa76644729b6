package crd

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// dropDescriptions removes those at and below a path such as Vm.spec.template, where * is any kind or field.
func (o *options) dropDescriptions(crds []*api.Manifest) (diags diag.List) {
	if len(o.DropDescriptions) == 0 {
		return nil
	}
	matched := map[string]bool{}
	for _, crd := range crds {
		crd.Object = crd.Object.DeepCopy()
		api.Walk(crd.Object, func(_ string, fields []string, s *apiextensionsv1.JSONSchemaProps) {
			place := slices.DeleteFunc(append([]string{crd.Object.Spec.Names.Kind}, fields...), func(field string) bool { return field == api.Element })
			for _, path := range o.DropDescriptions {
				if startsWith(place, strings.Split(strings.ReplaceAll(path, api.Element, ""), ".")) {
					s.Description, matched[path] = "", true
				}
			}
		})
	}
	for _, path := range o.DropDescriptions {
		if !matched[path] {
			diags.Add(diag.Errorf(o.Of("dropDescriptions"), "no CRD of this output has the field %s", path).As("unmatched-path").Fix("write a kind and its fields, such as Vm.spec.template"))
		}
	}
	return diags
}

func startsWith(place, steps []string) bool {
	return len(place) >= len(steps) && slices.EqualFunc(place[:len(steps)], steps, func(field, step string) bool { return step == "*" || step == field })
}
