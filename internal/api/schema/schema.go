// Package schema is what every reader produces: OpenAPI schemas with positions, grouped in packages.
// They are shared between outputs, so nothing changes them after loading.
package schema

import "github.com/crd2x/crd2x/internal/diag"

// Package is a group and version, or a set of shared types. Packages with one Path belong together.
// Its fields mean what they mean in model.Package. Kubernetes' metav1 types belong at MetaPath.
type Package struct {
	Path, Group, Version string
	Description          string
	GoPath               string
	Imported             bool
	Definitions          []*Definition
}

// Definition is a named schema.
type Definition struct {
	// ID is what Schema.Ref holds, and becomes model.Decl.Source. It is "" for the schema in a CRD file.
	ID string
	// Name is the source's own name. Lowering makes it a unique identifier.
	Name   string
	Schema *Schema
	// Resource is set for a kind.
	Resource *Resource
	// Root and Known are as in model.Decl.
	Root  bool
	Known string
}

// Schema is an OpenAPI v3.0 schema with Kubernetes' extensions.
type Schema struct {
	// Ref is the ID of a Definition, and Base is a type that has none, such as Go's metav1.Time. With either, the rest
	// of the schema is what this use adds to that type. Beside a Ref there are no Properties, Items or Additional.
	Ref  string
	Base *Schema
	// Source is as in model.Type.
	Source string
	// Type is "object", "array", "string", "integer", "number", "boolean" or "".
	Type        string
	Format      string
	Description string
	Default     Value
	Enum        []EnumValue
	OpenEnum    bool
	Nullable    bool
	// Deprecated is also inferred from a description with a "Deprecated:" paragraph.
	Deprecated bool

	IntOrString, PreserveUnknownFields, EmbeddedResource bool
	// AdditionalIsBool means that a CRD gives additionalProperties as true or false.
	AdditionalIsBool bool `json:",omitempty"`
	// ExternalDocs is that of a CRD. It is not in Constraints, which decide the types that are shared, and so their names.
	ExternalDocs *ExternalDocs `json:",omitempty"`

	// Properties keep their order in the model, so a reader whose source has no order sorts them by name.
	Properties []Property
	Required   []string
	// Additional is additionalProperties; `true` is an empty Schema.
	Additional *Schema
	Items      *Schema
	// Variants are the members of a oneOf or anyOf that declares types. One that only validates is in Constraints.
	Variants []*Schema
	// The next three are only for comparing releases. ExactlyOne means that the Variants are those of a oneOf.
	ExactlyOne bool `json:"-"`
	// EmbeddedUnions are the unions in an object's allOf, for which it keeps unknown fields.
	EmbeddedUnions []*Schema `json:"-"`
	// OtherKeywords is the text of keywords that have no field here, such as patternProperties, without prose.
	OtherKeywords string `json:"-"`
	// Constraints is nil when there are none.
	Constraints *Constraints
	Pos         diag.Pos `json:"-"`
	// Go is nil unless the schema was read from Go.
	Go *GoOrigin
}

// ExternalDocs links to more about a schema.
type ExternalDocs struct{ URL, Description string }

// Property is a property of an object, or an embedded struct.
type Property struct {
	// Name is the key on the wire.
	Name   string
	GoName string
	Schema *Schema
	// Embedded is set if Schema is an object whose properties stand here. Name is then unused.
	Embedded *Embedding
}

// Embedding says how an embedded object's properties differ in the object that embeds it.
type Embedding struct {
	// Hidden are the keys that another field takes over, or that two fields claim and neither gets.
	Hidden []string
	// Optional are the keys that are not required here, since the embedded struct is a pointer and may be nil.
	Optional []string
}

// GoOrigin is what Go source says about a schema beyond the schema itself.
type GoOrigin struct {
	// Foreign means that the source is a dependency's, which the user cannot edit.
	Foreign bool
	// Marshals means that the type's marshaler gives the schema. controller-gen leaves such a type's doc out of a CRD.
	Marshals bool
	// Unmarshals means that the type reads itself, so its schema does not tell what Go can decode.
	Unmarshals bool
	// OptionalByOmitZero means that only omitzero in its tag makes the field optional.
	OptionalByOmitZero bool
	// Duration means that Go decodes the value as a metav1.Duration.
	Duration bool
	// Integer is the predeclared type of an integer, such as "uint16".
	Integer string
	// Markers are in source order.
	Markers []Marker
	// FirstLine is where the comments of the type or field start. It is 0 if there are none.
	FirstLine int
	// Faults count only for an output that reaches the schema.
	Faults []Fault
}

// Marker is the place of a marker comment.
type Marker struct {
	// Keyword is the key of a CRD that the marker sets, in lower case: "maxlength", "x-kubernetes-validations".
	Keyword string
	// Rule is the text of a CEL rule.
	Rule string
	Pos  diag.Pos
}

// Fault is something wrong with a part of an API.
type Fault struct {
	diag.Diagnostic
	// OnlyInCRD means that the schema is true, and only a CRD cannot hold it.
	OnlyInCRD bool
}

// The rules of faults that do not always count.
const (
	// FloatRule is waived by the option allowDangerousTypes.
	FloatRule = "float"
	// OpaqueRule warns of a marshaler whose result is unknown. It does not count where unknown fields are kept.
	OpaqueRule = "opaque-marshaler"
)

// Walk calls visit on s and on every schema inside it. It does not follow a Ref.
func (s *Schema) Walk(visit func(*Schema)) {
	if s == nil {
		return
	}
	visit(s)
	s.Base.Walk(visit)
	for _, property := range s.Properties {
		property.Schema.Walk(visit)
	}
	s.Items.Walk(visit)
	s.Additional.Walk(visit)
	for _, variant := range s.Variants {
		variant.Walk(visit)
	}
}
