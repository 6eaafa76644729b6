package goapi

import "github.com/crd2x/crd2x/internal/diag"

// Defaults is what a field or a type says about its value when it is unset.
type Defaults struct {
	// Tag is from +default. Schema is from +kubebuilder:default, or from the schema of a generated field.
	Tag, Schema *Default
	// Nullable means that the API server keeps a null. Schemaless means that it knows no defaults inside the value.
	Nullable, Schemaless bool
}

// Default is a value as JSON, or a reference to one.
type Default struct {
	// JSON is "" for a reference whose value is unknown: a variable, or a constant of a package that was not loaded.
	JSON string
	Ref  *Symbol
	Pos  diag.Pos
}

// Symbol is the constant or variable in +default=ref(Name).
type Symbol struct {
	Package *Package
	Name    string
	// Type is the ID of its type or a predeclared one, or "" if that is unknown.
	Type string
	// Untyped marks an untyped constant. Missing means that its package is loaded and does not declare it.
	Untyped, Missing bool
}
