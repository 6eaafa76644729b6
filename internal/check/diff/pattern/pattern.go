// Package pattern decides with automata whether a regular expression takes every string of a set.
//
// A pattern matches as it does in the API server: anywhere in the string, unless it is anchored.
package pattern

import "slices"

// Strings is the set of strings that match all of Patterns, and have from MinLength to MaxLength characters.
type Strings struct {
	Patterns  []string
	MinLength int64
	// MaxLength is nil if there is no limit.
	MaxLength *int64
}

// Outside returns some strings of the set that match none of the patterns, shortest first. If it returns none and
// decided is true, there are none. decided is false if a pattern is invalid, or if the search gave up before it found a
// string.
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

// Samples returns some strings of the set, shortest first. If it returns none and decided is true, the set is empty.
func (s Strings) Samples() (samples []string, decided bool) { return s.Outside() }

// Longer returns the subset with more than length characters: the strings that such a maxLength refuses.
func (s Strings) Longer(length int64) Strings {
	s.MinLength = max(s.MinLength, length+1, length) // the sum may overflow
	return s
}

// Shorter returns the subset with fewer than length characters: the strings that such a minLength refuses.
func (s Strings) Shorter(length int64) Strings {
	if s.MaxLength == nil || *s.MaxLength >= length {
		s.MaxLength = new(length - 1)
	}
	return s
}
