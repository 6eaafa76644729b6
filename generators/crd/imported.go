package crd

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
)

// kubernetesTypes has telling fields of the large Kubernetes types that CRDs embed. A CRD file does not say where a
// schema came from, and a wrong guess only changes which descriptions are dropped first.
var kubernetesTypes = map[string][]string{
	"Affinity":                  {"nodeAffinity", "podAffinity", "podAntiAffinity"},
	"Condition":                 {"lastTransitionTime", "observedGeneration", "reason"},
	"Container":                 {"terminationMessagePath", "stdinOnce", "image"},
	"EnvVarSource":              {"fieldRef", "resourceFieldRef", "secretKeyRef"},
	"LabelSelector":             {"matchExpressions", "matchLabels"},
	"PersistentVolumeClaimSpec": {"dataSourceRef", "accessModes", "volumeMode"},
	"PodSpec":                   {"ephemeralContainers", "containers", "restartPolicy"},
	"Probe":                     {"tcpSocket", "httpGet", "failureThreshold"},
	"SecurityContext":           {"seLinuxOptions", "runAsUser", "windowsOptions"},
	"Toleration":                {"tolerationSeconds", "effect", "operator"},
	"TopologySpreadConstraint":  {"maxSkew", "topologyKey", "whenUnsatisfiable"},
	"Volume":                    {"awsElasticBlockStore", "emptyDir", "hostPath"},
}

// isImported reports whether the description at a path of fields comes from another project's type.
func isImported(crd *api.Manifest, version string, fields []string) bool {
	if crd.Imported != nil {
		return crd.Imported(version, fields)
	}
	return isWithinKubernetesType(crd.Object, version, fields)
}

// isWithinKubernetesType reports whether a path of fields passes through one of kubernetesTypes.
func isWithinKubernetesType(crd *apiextensionsv1.CustomResourceDefinition, version string, fields []string) bool {
	index := slices.IndexFunc(crd.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version })
	schema := *crd.Spec.Versions[index].Schema.OpenAPIV3Schema
	for _, field := range fields {
		switch {
		case isKubernetesType(schema.Properties):
			return true
		case field == api.Element && schema.Items != nil && schema.Items.Schema != nil:
			schema = *schema.Items.Schema
		case field == api.Element && schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
			schema = *schema.AdditionalProperties.Schema
		default:
			schema = schema.Properties[field]
		}
	}
	return false
}

func isKubernetesType(properties map[string]apiextensionsv1.JSONSchemaProps) bool {
	lacks := func(name string) bool { _, ok := properties[name]; return !ok }
	for _, telling := range kubernetesTypes {
		if !slices.ContainsFunc(telling, lacks) {
			return true
		}
	}
	return false
}
