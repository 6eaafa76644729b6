package model

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// Kind tells which of a Type's fields apply.
type Kind string

// The kinds of type.
const (
	Any         Kind = "any" // any JSON value
	String      Kind = "string"
	Integer     Kind = "integer"
	Number      Kind = "number"
	Boolean     Kind = "boolean"
	IntOrString Kind = "intOrString"
	Array       Kind = "array"  // of Elem
	Map         Kind = "map"    // from strings to Elem
	Object      Kind = "object" // with Fields; inline only when it has none
	Union       Kind = "union"  // any of Variants
	Ref         Kind = "ref"    // to Decl
	Custom      Kind = "custom" // a type of the user's, spelt in Name
)

// Type is one use of a type.
type Type struct {
	Kind     Kind
	Nullable bool
	// Open means x-kubernetes-preserve-unknown-fields: an Object takes keys beyond its Fields.
	Open bool
	// IsResource marks a manifest or an embedded resource. Its Fields start with apiVersion, kind and metadata.
	IsResource bool
	// OpenEnum means that Enum only offers values, and that others are valid too.
	OpenEnum bool
	Format   string
	// Enum on a Ref narrows the Decl for this use.
	Enum []EnumValue
	// Elem is the item or value type. On an Object it is the type of keys beyond its Fields, if those are typed.
	Elem *Type
	// Fields of an Object are all that it has on the wire: by name from a CRD, in source order from Go.
	// On a Ref to ObjectMeta they are the fields that the schema restates, perhaps more narrowly.
	Fields []*Field
	// Embeds are Refs to the structs that an Object embeds. Their fields and constraints are already merged in.
	Embeds []*Type
	// Choices are sets of an Object's fields that provably exclude each other.
	Choices  []Choice
	Variants []*Type
	// Decl is what a Ref refers to, and Name is which of its names this use goes by.
	Decl *Decl
	Name string
	// Source is the Go type that this was written as, if that has no Decl: "k8s.io/apimachinery/pkg/apis/meta/v1.Time".
	Source string
	// Constraints is nil when there are none. Those on a Ref add to those of its Decl.
	Constraints *Constraints
	// Description and Default are set only where no Field or Decl holds them: on items, map values and variants.
	// The Type of a Decl from Go or OpenAPI may have a Default too.
	Description string
	Default     Value
}

// Resolved follows Refs to the type that they stand for.
func (t *Type) Resolved() *Type {
	for t.Kind == Ref {
		t = t.Decl.Type
	}
	return t
}

// IsMetadata reports whether t refers to ObjectMeta, or to the part of it that a nested object keeps.
func (t *Type) IsMetadata() bool {
	return t.Kind == Ref && t.Decl.Known == schema.ObjectMeta && t.Decl.Package.Path == MetaPath
}

// AcceptsNull reports whether the schema allows null here. The server checks null against an enum too, so a nullable
// enum must also list null. That is taken as the author's intent, although the server refuses even a listed null.
func (t *Type) AcceptsNull() bool {
	closedEnum := t.Enum
	if len(closedEnum) == 0 || t.OpenEnum {
		closedEnum = t.Resolved().Enum
		if t.Resolved().OpenEnum {
			closedEnum = nil
		}
	}
	listsNull := slices.ContainsFunc(closedEnum, func(v EnumValue) bool { return v.Value == Null })
	return (t.Nullable || t.Resolved().Nullable) && (len(closedEnum) == 0 || listsNull)
}

// Field finds a field by its name on the wire.
func (t *Type) Field(name string) *Field {
	for _, f := range t.Fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// FewestWritten lowers an object's minProperties by the fields that defaults fill in. It is "" if none is left.
func (t *Type) FewestWritten(minProperties Value) Value {
	fewest, _ := strconv.Atoi(string(minProperties))
	for i := 0; i < len(t.Fields) && fewest > 0; i++ {
		if t.Fields[i].Default != "" {
			fewest--
		}
	}
	if fewest == 0 {
		return ""
	}
	return Value(strconv.Itoa(fewest))
}

// Walk calls visit on t and on every type inside it. It does not follow Refs.
func (t *Type) Walk(visit func(*Type)) {
	visit(t)
	if t.Elem != nil {
		t.Elem.Walk(visit)
	}
	for _, e := range t.Embeds {
		e.Walk(visit)
	}
	for _, f := range t.Fields {
		f.Type.Walk(visit)
	}
	for _, v := range t.Variants {
		v.Walk(visit)
	}
}

// Field is a property of an object.
type Field struct {
	// Name is the key on the wire.
	Name        string
	Description string
	Type        *Type
	// Required is what the schema says. See MustWrite for what a user has to supply.
	Required   bool
	Deprecated bool
	// Inherited means that the field comes from one of the object's Embeds.
	Inherited bool
	// Implied marks a resource's apiVersion, kind or metadata when the schema did not declare it.
	Implied bool
	Default Value
	// GoName is the field's name in Go input.
	GoName string
	Pos    diag.Pos
}

// MustWrite reports whether a manifest must hold the field: the server fills in defaults before it validates.
func (f *Field) MustWrite() bool { return f.Required && f.Default == "" }

// EffectiveDefault is the field's default, or else that of the named type that it refers to.
func (f *Field) EffectiveDefault() Value { return cmp.Or(f.Default, f.Type.Resolved().Default) }

// Choice says that at most one of Fields may be set, or exactly one if Required.
type Choice struct {
	Fields   []string
	Required bool
}

// OpensClosedObject reports whether t is a Ref that keeps unknown fields, which the type that it names does not.
func (t *Type) OpensClosedObject() bool {
	target := t.Resolved()
	return t.Kind == Ref && t.Open && target.Kind == Object && !target.Open
}
