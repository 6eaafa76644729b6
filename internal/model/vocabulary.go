package model

import "github.com/crd2x/crd2x/internal/api/schema"

// The parts of a schema that lowering passes on unchanged.
type (
	Value       = schema.Value
	EnumValue   = schema.EnumValue
	Constraints = schema.Constraints
	Check       = schema.Check
	Rule        = schema.Rule
	Scale       = schema.Scale
	Column      = schema.Column
)

// Null is JSON's null.
const Null = schema.Null
