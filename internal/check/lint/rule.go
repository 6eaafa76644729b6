// Package lint finds mistakes in an API that the server accepts, but that cause trouble for the API's users.
package lint

import (
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// Set is a group of rules that are switched on together.
type Set string

// The sets.
const (
	// Production has what fails in production. It is on by default.
	Production Set = "production"
	// Conventions has the Kubernetes API conventions.
	Conventions Set = "conventions"
)

// Rule is one kind of fault. The reference page is made from these.
type Rule struct {
	ID  string
	Set Set
	// Reason says in a sentence or two what goes wrong.
	Reason string
	// Bad has the fault and Good does not. Tests hold both to that.
	Bad, Good Example
	Check     func(*Subject) []Finding
}

// Example is the part of an API that shows a rule. One of Go, Schema and CRD is set.
type Example struct {
	// Go is the declarations of a package, with at least the type WidgetSpec. The kind Widget is added if it is not there.
	Go string
	// OtherGo, beside Go, is the declarations of a second version of the group.
	OtherGo string
	// Schema is the YAML of the schema of a Widget's spec.
	Schema string
	// CRD is a whole manifest.
	CRD string
}

// Subject is the API that the rules read. They share it, so none may change it.
type Subject struct {
	*check.API
	// CRDs are those that have a manifest, in the order of the snapshot.
	CRDs []CRD
	// KubeMinor is the minor version of the oldest server to support, as in 30 for 1.30. It is 0 if none is named.
	KubeMinor int

	// faults were found while the manifests were made.
	faults  []Finding
	locator func() locator
}

// CRD is a kind with its manifest.
type CRD struct {
	*api.CRD
	Manifest *api.Manifest

	// verdict is the newest server's answer to the CRD. It and compiled each compile all of the CEL, so they run at
	// most once.
	verdict  func() diag.List
	compiled func() compiledCRD
}

// Finding is a fault at a place. The linter fills in its rule, and reports a fault in a shared type once.
type Finding struct {
	diag.Diagnostic
	check.Location
}
