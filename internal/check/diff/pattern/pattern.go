// Package pattern decides with automata whether a regular expression takes every string of a set.
//
// A pattern matches as it does in the API server: anywhere in the string, unless it is anchored.
package pattern

import "slices"

// Strings are those that match all the patterns, and have from MinLength to MaxLength characters.
type Strings struct {
	Patterns  []string
	MinLength int64
	// MaxLength is nil if there is no limit.
	MaxLength *int64
}

// Outside gives some strings of the set that none of the patterns matches, shortest first. With none, and decided, the
// patterns take the whole set. It is not decided if the budget ran out before the first one, or a pattern is invalid.
func (s Strings) Outside(patterns ...string) (samples []string, decided bool) {
	if slices.ContainsFunc(patterns, func(p string) bool { return slices.Contains(s.Patterns, p) }) {
		return nil, true
	}
	if s.MaxLength != nil && *s.MaxLength < max(s.MinLength, 0) {
		return nil, true
	}
	search, err := newSearch(s, patterns)
	if err != nil {
		return nil, false
	}
	return search.run()
}

// Samples gives some strings of the set, shortest first. With none, and decided, the set is empty.
func (s Strings) Samples() (samples []string, decided bool) { return s.Outside() }

// Longer is the part of the set with more than so many characters. If it is empty, such a maxLength refuses nothing.
func (s Strings) Longer(length int64) Strings {
	s.MinLength = max(s.MinLength, length+1, length) // the sum may overflow
	return s
}

// Shorter is the part of the set with fewer than so many characters. If it is empty, such a minLength refuses nothing.
func (s Strings) Shorter(length int64) Strings {
	if s.MaxLength == nil || *s.MaxLength >= length {
		s.MaxLength = new(length - 1)
	}
	return s
}
