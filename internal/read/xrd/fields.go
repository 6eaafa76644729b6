package xrd

import (
	"encoding/json"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api/schema"
)

// The fields and columns that Crossplane adds. It describes hardly any, so the descriptions are crd2x's own.

type (
	field  = apiextensionsv1.JSONSchemaProps
	fields = map[string]field
	column = apiextensionsv1.CustomResourceColumnDefinition
)

// specFields returns the fields that Crossplane adds to spec. updatePolicy and deletePolicy are the defaults that the
// XRD sets.
func specFields(of role, updatePolicy, deletePolicy string) fields {
	added := fields{
		"compositionRef":              reference("The Composition to use.", "name"),
		"compositionSelector":         selector("Chooses the Composition by its labels."),
		"compositionRevisionRef":      reference("The revision of the Composition to use.", "name"),
		"compositionRevisionSelector": selector("Chooses the revision of the Composition by its labels."),
	}
	const updates = "Whether the resource moves to new revisions of its Composition by itself."
	if of == claim {
		added["compositionUpdatePolicy"] = choice(updates, "", updatePolicies())
		added["compositeDeletePolicy"] = choice("How the composite resource is deleted with this claim.", deletePolicy, deletePolicies())
		added["resourceRef"] = reference("The composite resource that this claim is bound to.", "apiVersion", "kind", "name")
		added["writeConnectionSecretToRef"] = reference("The Secret in the claim's namespace that gets the connection details.", "name")
		return added
	}
	composed := reference("", "apiVersion", "kind")
	composed.Properties["name"] = field{Type: "string"}
	if of != namespaced {
		composed.Properties["namespace"] = field{Type: "string"}
	}
	added["resourceRefs"] = list("The resources that this one is composed of.", "atomic", composed)
	added["compositionUpdatePolicy"] = choice(updates, updatePolicy, updatePolicies())
	if of != legacyCluster {
		return fields{"crossplane": {Type: "object", Description: "Crossplane's own settings for this resource.", Properties: added}}
	}
	added["claimRef"] = reference("The claim that this resource is bound to.", "apiVersion", "kind", "namespace", "name")
	added["writeConnectionSecretToRef"] = reference("The Secret that gets the connection details.", "name", "namespace")
	return added
}

func updatePolicies() []string { return []string{"Automatic", "Manual"} }
func deletePolicies() []string { return []string{"Background", "Foreground"} }

func statusFields(of role) fields {
	timestamp := field{Type: "string", Format: "date-time"}
	condition := reference("", "lastTransitionTime", "reason", "status", "type")
	condition.Properties["lastTransitionTime"] = timestamp
	condition.Properties["message"] = field{Type: "string"}
	condition.Properties["observedGeneration"] = field{Type: "integer", Format: "int64"}
	conditions := list("What Crossplane last observed, such as Ready and Synced.", "map", condition)
	conditions.XListMapKeys = []string{"type"}
	added := fields{"conditions": conditions}
	if of == legacyCluster || of == claim {
		added["connectionDetails"] = field{Type: "object", Description: "When the connection details were last written.", Properties: fields{"lastPublishedTime": timestamp}}
		added["claimConditionTypes"] = list("The types of the conditions that are copied to the claim.", "set", field{Type: "string"})
	}
	return added
}

func columns(of role) []column {
	added := []column{
		{Name: "SYNCED", Type: "string", JSONPath: ".status.conditions[?(@.type=='Synced')].status"},
		{Name: "READY", Type: "string", JSONPath: ".status.conditions[?(@.type=='Ready')].status"},
	}
	settings := ".spec.crossplane"
	if of == legacyCluster {
		settings = ".spec"
	}
	if of == claim {
		added = append(added, column{Name: "CONNECTION-SECRET", Type: "string", JSONPath: ".spec.writeConnectionSecretToRef.name"})
	} else {
		added = append(added,
			column{Name: "COMPOSITION", Type: "string", JSONPath: settings + ".compositionRef.name"},
			column{Name: "COMPOSITIONREVISION", Type: "string", JSONPath: settings + ".compositionRevisionRef.name", Priority: 1})
	}
	return append(added, column{Name: "AGE", Type: "date", JSONPath: ".metadata.creationTimestamp"})
}

// reference is an object of required strings.
func reference(description string, keys ...string) field {
	object := field{Type: "object", Description: description, Required: keys, Properties: fields{}}
	for _, key := range keys {
		object.Properties[key] = field{Type: "string"}
	}
	return object
}

func selector(description string) field {
	labels := field{Type: "object", AdditionalProperties: &apiextensionsv1.JSONSchemaPropsOrBool{Allows: true, Schema: &field{Type: "string"}}}
	return field{Type: "object", Description: description, Required: []string{"matchLabels"}, Properties: fields{"matchLabels": labels}}
}

func list(description, listType string, item field) field {
	return field{Type: "array", Description: description, XListType: &listType, Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

func choice(description, byDefault string, values []string) field {
	enum := field{Type: "string", Description: description}
	for _, value := range values {
		option := apiextensionsv1.JSON{Raw: []byte(schema.StringValue(value))}
		enum.Enum = append(enum.Enum, option)
		if value == byDefault {
			enum.Default = &option
		}
	}
	return enum
}

func asJSON[T fields | []column](value T) schema.Value {
	text, _ := json.Marshal(value) // plain data always encodes
	return schema.Value(text)
}
