package example

import (
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/model"
)

// refusals has the server create a manifest whose values have each passed, and returns its errors. That adds the checks
// of an object as a whole: its metadata, its embedded resources and its subresources.
func refusals(r *model.Resource, root *node) (problems []string) {
	manifest, isObject := root.value.(apiserver.Object)
	if !isObject || !root.shape.IsResource {
		return nil
	}
	crd := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{Group: r.Group, Scope: apiextensionsv1.ClusterScoped}}
	crd.Spec.Names.Kind = r.Kind
	if r.Namespaced {
		crd.Spec.Scope = apiextensionsv1.NamespaceScoped
	}
	version := &apiextensionsv1.CustomResourceDefinitionVersion{
		Name: r.Version, Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: new(outline([]*node{root}))}, Subresources: subresources(r),
	}
	resource, err := apiserver.NewResource(crd, version)
	if err != nil {
		return []string{err.Error()}
	}
	verdict := resource.Create(manifest)
	for _, fault := range verdict.Errors {
		problems = append(problems, fault.Error())
	}
	for _, path := range verdict.Unknown {
		problems = append(problems, "unknown field "+path)
	}
	slices.Sort(problems)
	return problems
}

func subresources(r *model.Resource) *apiextensionsv1.CustomResourceSubresources {
	all := &apiextensionsv1.CustomResourceSubresources{}
	if r.Status {
		all.Status = &apiextensionsv1.CustomResourceSubresourceStatus{}
	}
	if r.Scale != nil && r.Scale.SpecReplicasPath != "" {
		all.Scale = &apiextensionsv1.CustomResourceSubresourceScale{SpecReplicasPath: r.Scale.SpecReplicasPath, StatusReplicasPath: r.Scale.StatusReplicasPath}
	}
	return all
}

// outline builds a schema for the nodes at one place and their members. It leaves out constraints and rules, which have
// already been checked.
func outline(nodes []*node) apiextensionsv1.JSONSchemaProps {
	first := nodes[0]
	props := first.shape.ownProps()
	props.XPreserveUnknownFields = new(true) // for what defaults have added
	props.XEmbeddedResource = first.shape.IsResource && first.depth > 0
	byKey := map[string][]*node{}
	for _, n := range nodes {
		for _, member := range n.members {
			byKey[member.key] = append(byKey[member.key], member)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if inner := outline(byKey[key]); first.shape.Kind == model.Array {
			props.Items = &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &inner}
		} else {
			props.Properties[key] = inner
		}
	}
	return props
}
