// Package diff judges the changes between two releases of an API by their meaning.
//
// Compare walks the old and the new schema of each kind together, and records each difference as a claim. A claim is
// safe if it can be proved that every old object still passes; packages celproof and pattern help with those proofs.
// Otherwise package witness searches for an object that the new API refuses or prunes. The change is breaking if it
// finds one, and unproven if not.
package diff

import (
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// Verdict says whether a change breaks someone.
type Verdict string

// The verdicts.
const (
	Breaking Verdict = "breaking"
	Unproven Verdict = "unproven"
	Safe     Verdict = "safe"
)

// Audience is whom a change hurts.
type Audience string

// The audiences.
const (
	// NewObjects are manifests that could be created before.
	NewObjects Audience = "new-objects"
	// StoredObjects are in a cluster already. They lose data or can no longer be updated, despite ratcheting.
	StoredObjects Audience = "stored-objects"
	// Readers are controllers, scripts and people that get objects from the server.
	Readers Audience = "readers"
	// Code is source that uses generated names.
	Code Audience = "code"
)

// Change is one difference between the two APIs.
type Change struct {
	Rule    string
	Verdict Verdict
	check.Location
	// Also lists the other places that have the same change, because they share a type.
	Also    []check.Location
	Message string
	// Note is advice that leaves the verdict as it is, such as for the readers of a new enum value.
	Note  string
	Hurts []Audience
	// Pos is a position in the new API. For something that was removed, it is the nearest position that remains, or
	// else a position in the old API.
	Pos diag.Pos
	// Example is a whole manifest that the old API stores as it is, and the new one refuses or prunes. It may be nil.
	Example apiserver.Object
	// Update is set if the example itself passes. The old API lets the example be changed into it, and the new one does not.
	Update apiserver.Object
	// ThroughStatus means that the status of the example and the update is written to the subresource, after the rest.
	ThroughStatus bool
	// Answer is what the new API says to the example or the update.
	Answer string
}
