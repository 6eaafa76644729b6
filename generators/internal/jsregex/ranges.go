package jsregex

import (
	"slices"
	"unicode"
)

// ranges are the first and last characters of sorted, separate ranges.
type ranges []rune

func (set ranges) complement() ranges { return ranges{0, unicode.MaxRune}.without(set) }

func (set ranges) without(other ranges) ranges {
	var rest ranges
	for pair := range slices.Chunk(set, 2) {
		first, last := pair[0], pair[1]
		for ; len(other) > 0 && other[0] <= last; other = other[2:] {
			if other[0] > first {
				rest = append(rest, first, other[0]-1)
			}
			first = max(first, other[1]+1)
			if other[1] > last {
				break // it may cover the next range too
			}
		}
		if first <= last {
			rest = append(rest, first, last)
		}
	}
	return rest
}
