package model

import "github.com/crd2x/crd2x/internal/diag"

// Manifest is a CustomResourceDefinition as an input file gave it, for the targets that write CRDs out again.
type Manifest struct {
	Group, Kind string
	// JSON is the whole document. Its apiVersion may be v1beta1.
	JSON Value
	// Locate gives the position of the deepest node that exists on a path of keys and list indexes.
	Locate func(path ...string) diag.Pos
}
