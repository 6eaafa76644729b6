// Package view is the model as a user's own templates see it, and as `crd2x model` prints it. It has no cycles
// or positions, so that the two are the same. Its names are a public interface: docs/template-reference.md.
package view

// API is the data of a template.
type API struct {
	Vars     map[string]string
	Packages []Package
}

// Package is one version of one group, or a set of shared types.
type Package struct {
	Name, Path                 string
	Group, Version, APIVersion string
	Description                string
	Imported                   bool
	Imports                    []string
	Resources                  []Resource
	Decls                      []Decl
}

// Resource is one served version of one kind.
type Resource struct {
	Kind, ListKind             string
	Group, Version, APIVersion string
	Plural, Singular           string
	ShortNames, Categories     []string
	Namespaced                 bool
	Storage, Preferred         bool
	Deprecated                 bool
	DeprecationWarning         string
	Verbs, Subresources        []string
	SelectableFields           []string
	Columns                    []Column
	Ref                        string
}

// Column is a printer column.
type Column struct {
	Name, Type, Format, Description, JSONPath string
	Priority                                  int
}

// Decl is a named type.
type Decl struct {
	ID, Name, Package string
	Aliases           []string
	Description       string
	Deprecated        bool
	Recursive         bool
	Source, Known     string
	Default           string
	Type              *Type
	Resource          *Resource
}

// Type is one use of a type.
type Type struct {
	Kind, Format          string
	Nullable              bool
	Name, Ref, Import     string
	Elem                  *Type
	Variants              []*Type
	Fields                []Field
	Choices               []Choice
	Open                  bool
	Enum                  []EnumValue
	OpenEnum              bool
	Constraints           *Constraints
	Effective             *Effective
	Cyclic, CyclicByValue bool
}

// Field is a property of an object.
type Field struct {
	Name, Description  string
	Required, Optional bool
	Deprecated         bool
	Default            string
	Type               *Type
}

// Choice says that at most one of Fields may be set, or exactly one if Required.
type Choice struct {
	Fields   []string
	Required bool
}

// EnumValue is one allowed value.
type EnumValue struct {
	Value, GoName, Description string
}

// Constraints are a type's validations. A bound is JSON text, so that 0 differs from none.
type Constraints struct {
	Minimum, Maximum                   string
	ExclusiveMinimum, ExclusiveMaximum bool
	MultipleOf                         string
	MinLength, MaxLength, Pattern      string
	MinItems, MaxItems                 string
	UniqueItems                        bool
	MinProperties, MaxProperties       string
	ListType                           string
	ListMapKeys                        []string
	MapType                            string
	Rules                              []Rule
}

// Effective is all that one use of a type must satisfy, with the named types that it refers to and with allOf.
type Effective struct {
	Format                             string
	HasEnum                            bool
	Enum                               []EnumValue
	Minimum, Maximum                   string
	ExclusiveMinimum, ExclusiveMaximum bool
	MultiplesOf                        []string
	MinLength, MaxLength               string
	Patterns                           []string
	MinItems, MaxItems                 string
	UniqueItems                        bool
	MinProperties, MaxProperties       string
	ListType                           string
	ListMapKeys                        []string
	MapType                            string
	Rules                              []Rule
}

// Rule is a CEL rule.
type Rule struct {
	Rule, Message string
}
