// Package pattern decides with automata whether a regular expression takes every string of a set.
package pattern

// Strings are those that match all the patterns, and have from MinLength to MaxLength characters.
type Strings struct {
	Patterns  []string
	MinLength int64
	// MaxLength is nil if there is no limit.
	MaxLength *int64
}

// Outside gives some strings of the set that a pattern does not match, shortest first. With none, and decided, the
// pattern takes the whole set. It is not decided if the budget ran out before the first one.
func (Strings) Outside(_ string) (samples []string, decided bool) { return nil, false }

// Samples gives some strings of the set, shortest first. With none, and decided, the set is empty.
func (Strings) Samples() (samples []string, decided bool) { return nil, false }
