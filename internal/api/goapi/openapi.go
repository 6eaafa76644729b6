package goapi

import (
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
)

// OpenAPITag asks for a definition with "true" and for none with "false", on a package, a type or a field.
const OpenAPITag = "k8s:openapi-gen"

// OpenAPI is what openapi-gen reads beyond the types: their comments, line by line.
type OpenAPI struct {
	// Machinery has the packages of apimachinery that every server describes, unless they are roots.
	Machinery []*Package
	// Comments has the lines of each comment, by the file and line that follow it.
	Comments map[diag.Pos][]string
	// PackageComments has the lines of all comments in each doc.go, by import path.
	PackageComments map[string][]string
	// Constants has the string constants of each type, by its ID.
	Constants map[string][]StringConstant
	// NamedByHand has the IDs of the types with an OpenAPIModelName method that no generator wrote.
	NamedByHand map[string]bool
}

// StringConstant is a constant of a named string type.
type StringConstant struct {
	Name, Value string
	Pos         diag.Pos
}

// CommentAbove returns the lines of the comment that ends right above a position. Appending to them is safe.
func (o *OpenAPI) CommentAbove(pos diag.Pos) []string {
	return slices.Clip(o.Comments[diag.Pos{File: pos.File, Line: pos.Line}])
}
