package check

import (
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
)

// Finding is a problem that a check found. An error that kept the check from running is a diagnostic instead.
type Finding struct {
	diag.Diagnostic
	// Path leads to the value in the object, as in spec.rules[0].name. It is "" for the whole.
	Path string
	// Source is the source line. If it is "", it is read from the file.
	Source string
}

// Case is one thing that was judged: a manifest, or a case of a suite.
type Case struct {
	// File and Name group and name it in a report.
	File, Name string
	// Skipped says why it was not judged, and is "" if it was.
	Skipped  string
	Findings []Finding
}

// Failed reports whether any finding is an error.
func (c Case) Failed() bool {
	return slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Severity == diag.Error })
}
