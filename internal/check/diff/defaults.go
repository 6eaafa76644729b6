package diff

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff/witness"
)

func (n *node) compareDefault() {
	was, now := defaultText(n.before), defaultText(n.after)
	switch {
	case was == now:
		return
	case was == "" && n.parent != nil && isRequired(n.parent.before, n.name):
		n.report("default", "validation-loosened", "the field, which every old object has, now defaults to %s", now)
		return
	case was == "":
		n.report("default", "default-added", "the field now defaults to %s", now).breaks(NewObjects, StoredObjects, Readers).
			note("Stored objects that lack it read as if they had it. If readers assumed that value already, waive this.")
	case now == "":
		c := n.reportGone("default", "default-removed", "the default %s is removed", was).breaks(NewObjects, Readers)
		if n.parent != nil && isRequired(n.parent.after, n.name) {
			c.goals = []witness.Goal{{Fields: n.parent.fields(), Keyword: "required", Missing: n.name}}
		}
	default:
		n.report("default", "default-changed", "the default changes from %s to %s", was, now).breaks(NewObjects, Readers).
			note("An object that was last written before the field had a default reads as the new value too.")
	}
	n.noteCELChange(true)
}

func isRequired(s *props, name string) bool {
	return slices.ContainsFunc(conjuncts(s), func(part *props) bool { return slices.Contains(part.Required, name) })
}

// compareNewField judges a field that the old schema pruned. No old object has it, so its validation matters only if a
// default fills it in.
func (n *node) compareNewField() {
	value := defaultText(n.after)
	if value != "" {
		n.noteNewFieldForCEL()
	}
	switch {
	case value == "" && isRequired(n.parent.after, n.name): // requiredAdded reports it
	case value == "":
		n.report("", "field-added", "the optional field is new")
	case takesItsDefault(n.after):
		n.report("", "field-added", "the field is new, and defaults to %s", value)
	default:
		goals := n.parent.goal("default")
		for _, rule := range n.after.XValidations {
			goals = append(goals, witness.Goal{Fields: n.parent.fields(), Keyword: rulesKeyword, Rule: &rule})
		}
		n.report("default", "default-refused", "the field is new, and its default %s fails its validation", value).mayBreak(goals, NewObjects, StoredObjects)
	}
}

// takesItsDefault reports whether a field's default passes the field's own validation. It creates and updates an object
// that leaves the field out, under a CRD that has no other field.
func takesItsDefault(field *props) bool {
	version := crdVersion{Name: "v1", Served: true, Storage: true, Schema: &apiextensionsv1.CustomResourceValidation{
		OpenAPIV3Schema: &props{Type: "object", Properties: map[string]props{"value": *field}},
	}}
	resource, err := apiserver.NewResource(&apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: "example.com", Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Holder"},
		Scope: apiextensionsv1.ClusterScoped, Versions: []crdVersion{version},
	}}, &version)
	if err != nil {
		return false
	}
	holder := apiserver.Object{"apiVersion": "example.com/v1", "kind": "Holder", "metadata": apiserver.Object{"name": "a"}}
	created := resource.Create(holder)
	return len(created.Errors) == 0 && len(resource.Update(holder, created.Stored).Errors) == 0
}
