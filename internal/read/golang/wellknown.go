package golang

import (
	"github.com/crd2x/crd2x/internal/api/schema"
)

const (
	apimachinery    = "k8s.io/apimachinery/pkg/"
	apiextensions   = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/"
	quantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`
)

// wellKnown returns a new schema for a well-known type that marshals itself, and nil for any other type.
func wellKnown(id string) *schema.Schema {
	switch id {
	case schema.MetaV1 + ".Time", schema.MetaV1 + ".MicroTime", "time.Time":
		return &schema.Schema{Type: "string", Format: "date-time"}
	case schema.MetaV1 + ".Duration":
		return &schema.Schema{Type: "string"}
	case apimachinery + "api/resource.Quantity":
		return &schema.Schema{IntOrString: true, Constraints: &schema.Constraints{Pattern: quantityPattern, SpellsIntOrString: true}}
	case apimachinery + "util/intstr.IntOrString":
		return &schema.Schema{IntOrString: true, Constraints: &schema.Constraints{SpellsIntOrString: true}}
	case apimachinery + "runtime.RawExtension", schema.MetaV1 + ".FieldsV1",
		schema.MetaV1 + "/unstructured.Unstructured", schema.MetaV1 + "/unstructured.UnstructuredList":
		return &schema.Schema{Type: "object", PreserveUnknownFields: true}
	case apiextensions + "v1.JSON", apiextensions + "v1beta1.JSON", "encoding/json.RawMessage":
		return &schema.Schema{PreserveUnknownFields: true}
	case "encoding/json.Number":
		return &schema.Schema{Type: "number"}
	case "math/big.Int":
		return &schema.Schema{Type: "integer"}
	}
	return nil
}
