// Package goapi is a view of Kubernetes APIs as Go packages, whether they were read from Go or are being generated.
package goapi

import (
	"go/token"
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// Package is a Go package.
type Package struct {
	// Path is the import path, and Name is the name in the package clause.
	Path, Name string
	// Alias is the name to import the package by, such as "metav1". If it is "", Name serves.
	Alias string
	// Dir is the folder of a generated package: below the folder of the types, with slashes.
	Dir string
	// Group is "" for the core group. Version is "" for a package that is no API version.
	Group, Version string
	// Kinds are sorted by kind.
	Kinds []*Kind
	// Types are the named types that the package declares, without lists. They are unknown for a foreign package.
	Types []*Named
	// Tags are known only of a package that was read from Go.
	Tags Tags
}

// Kind is a resource and its Go types.
type Kind struct {
	Type *Named
	// ListName is the name of the list type, in the same package.
	ListName string
	Resource *schema.Resource
}

// Named is a declared type.
type Named struct {
	Package *Package
	Name    string
	// Aliases are the other names of a generated type.
	Aliases []string
	// Doc is raw text from the input. render.GoComment makes it safe.
	Doc string
	// Underlying is nil for a foreign type that is not looked into, such as metav1.Time or a type of the user's.
	Underlying *Type
	// Kind is set on the type of a resource.
	Kind *Kind
	// OwnJSON means that the type has its own MarshalJSON, so its fields do not tell all of its form on the wire.
	OwnJSON  bool
	Copying  Copying
	Defaults Defaults

	// The rest is known only of a type that was read from Go.

	// IsAlias means that Underlying is what the alias stands for.
	IsAlias bool
	// IsGeneric marks a declaration with type parameters, which has no Underlying. Each instantiation is a Named of
	// its own, and has no Underlying only if it expands without end.
	IsGeneric bool
	// DefinedAs is the named type in a declaration such as `type Amount resource.Quantity`, or nil.
	DefinedAs *Type
	// Methods names the hand-written methods of the type itself, or the methods of an interface.
	Methods []string
	Markers Markers
	Tags    Tags
	Pos     diag.Pos
}

// Copying says which deepcopy methods a type has.
type Copying struct {
	// Into and Copy mean that DeepCopyInto and DeepCopy are written by hand. CopyReturnsPointer describes the latter.
	Into, Copy, CopyReturnsPointer bool
	// Requested means that markers ask for the methods, and AsObject for DeepCopyObject too.
	Requested, AsObject bool
	// Generated means that a generator adds DeepCopyInto and DeepCopy where they are not written by hand.
	Generated bool
	// ByAssignment means that values are immutable or flat, whatever their fields suggest.
	ByAssignment bool
}

// ID is that of the type's schema: its import path, a dot and its name.
func (n *Named) ID() string { return n.Package.Path + "." + n.Name }

// IsExported reports whether other packages can name the type.
func (n *Named) IsExported() bool { return token.IsExported(n.Name) }

// HasMethod reports whether a name is among Methods.
func (n *Named) HasMethod(name string) bool { return slices.Contains(n.Methods, name) }

// Field is a field of a struct.
type Field struct {
	// Name is the Go name, which for an embedded field is that of its type.
	Name string
	// JSONName is "" for a field that is inlined or not on the wire.
	JSONName string
	// Tag is the value of the json tag: "name,omitempty", ",inline", "-".
	Tag      string
	Embedded bool
	// Doc is raw text from the input.
	Doc      string
	Type     *Type
	Defaults Defaults

	// The rest is known only of a field that was read from Go.

	// Inlined means that encoding/json puts the fields of this embedded struct in its place, apart from Hidden.
	Inlined bool
	Hidden  []string
	// RawTag is the whole struct tag.
	RawTag string
	// Package declares the field. Only that package can use it if it is not exported.
	Package *Package
	Tags    Tags
	Pos     diag.Pos
}

// Form tells which of a Type's fields apply.
type Form string

// The forms of type.
const (
	Builtin   Form = "builtin"   // Name
	Reference Form = "named"     // Named
	Pointer   Form = "pointer"   // to Elem
	Slice     Form = "slice"     // of Elem
	Array     Form = "array"     // of Elem, with the length in Name
	Map       Form = "map"       // from Key to Elem
	Struct    Form = "struct"    // with Fields
	Interface Form = "interface" // spelt in Name
	Other     Form = "other"     // a function, a channel or a type that does not compile, spelt in Name
)

// Type is a type expression.
type Type struct {
	Form Form
	// Name is a predeclared type, or else the alias by which this use refers to Named, if any.
	Name      string
	Named     *Named
	Key, Elem *Type
	Fields    []*Field
	// Args are the type arguments of a use of a generic type.
	Args []*Type
}

// BuiltinType is a predeclared type.
func BuiltinType(name string) *Type { return &Type{Form: Builtin, Name: name} }

// ScalarZero is the literal of the zero value of a type that resolves to a string, a bool or a number.
func ScalarZero(t *Type) string {
	switch t.Resolved().Name {
	case "string":
		return `""`
	case "bool":
		return "false"
	}
	return "0"
}

// Ref is a use of a named type.
func (n *Named) Ref() *Type { return &Type{Form: Reference, Named: n} }

// PointerTo is *elem.
func PointerTo(elem *Type) *Type { return &Type{Form: Pointer, Elem: elem} }

// SliceOf is []elem.
func SliceOf(elem *Type) *Type { return &Type{Form: Slice, Elem: elem} }

// MapOf is map[string]elem.
func MapOf(elem *Type) *Type { return &Type{Form: Map, Key: BuiltinType("string"), Elem: elem} }

// Unalias follows aliases to the type that they stand for.
func (t *Type) Unalias() *Type {
	for t.Form == Reference && t.Named.IsAlias && t.Named.Underlying != nil {
		t = t.Named.Underlying
	}
	return t
}

// Resolved follows names as far as their underlying types are known.
func (t *Type) Resolved() *Type {
	for t.Form == Reference && t.Named.Underlying != nil {
		t = t.Named.Underlying
	}
	return t
}
