// Package schema is what every reader produces: OpenAPI schemas with positions, grouped in packages.
// Package lower turns them into the model.
package schema

import (
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// Package is a group and version, or a set of shared types. Packages with one Path are merged.
// Its fields mean what they mean in model.Package. Kubernetes' metav1 types belong at model.MetaPath.
type Package struct {
	Path, Group, Version string
	Description          string
	GoPath               string
	Imported             bool
	Definitions          []*Definition
}

// Definition is a named schema.
type Definition struct {
	// ID is what Schema.Ref holds, and becomes model.Decl.Source. It is "" for the schema of a CRD.
	ID string
	// Name is the source's own name. Lowering makes it a unique identifier.
	Name   string
	Schema *Schema
	// Resource is set for a kind. Lowering fills in its Decl, ListName and Preferred, and a missing ListKind.
	Resource *model.Resource
	// Root and Known are as in model.Decl.
	Root  bool
	Known string
}

// The IDs that refer to the metadata types built into crd2x. A reader need not define them.
const (
	MetaV1     = "k8s.io/apimachinery/pkg/apis/meta/v1"
	ObjectMeta = MetaV1 + ".ObjectMeta"
	ListMeta   = MetaV1 + ".ListMeta"
)

// Schema is an OpenAPI v3.0 schema with Kubernetes' extensions.
type Schema struct {
	// Ref is the ID of a Definition. Description, Default, Nullable, Format, Enum and Constraints may stand beside it.
	Ref string
	// Source is as in model.Type.
	Source string
	// Type is "object", "array", "string", "integer", "number", "boolean" or "".
	Type        string
	Format      string
	Description string
	Default     model.Value
	Enum        []model.EnumValue
	OpenEnum    bool
	Nullable    bool
	// Deprecated is also inferred from a description with a "Deprecated:" paragraph.
	Deprecated bool

	IntOrString, PreserveUnknownFields, EmbeddedResource bool

	// Properties keep their order in the model, so a reader whose source has no order sorts them by name.
	Properties []Property
	Required   []string
	// Additional is additionalProperties; `true` is an empty Schema.
	Additional *Schema
	Items      *Schema
	// Variants are the members of a oneOf or anyOf that declares types. One that only validates is in Constraints.
	Variants []*Schema
	// Constraints is nil when there are none.
	Constraints *model.Constraints
	Pos         diag.Pos `json:"-"`
}

// Property is a property of an object, or an embedded struct.
type Property struct {
	// Name is the key on the wire.
	Name string
	// Embedded means that Schema is a Ref to an object whose properties stand here. Name is then unused.
	Embedded bool
	GoName   string
	Schema   *Schema
}
