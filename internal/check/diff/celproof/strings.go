package celproof

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crd2x/crd2x/internal/check/diff/pattern"
	"github.com/crd2x/crd2x/internal/lists"
)

// stringTest is a test of the string whose term has the text subject. If pattern is set, the string must match it. If
// values is set, the string must be one of them. Otherwise it must have at least length characters.
type stringTest struct {
	subject string
	pattern *string
	values  []string
	length  int64
}

func (t stringTest) String() string {
	if t.pattern != nil {
		return fmt.Sprintf("%s matches %q", t.subject, *t.pattern)
	}
	return fmt.Sprintf("%s in %q from %d", t.subject, t.values, t.length)
}

func (t stringTest) passes(text string) bool {
	switch {
	case t.pattern != nil:
		matches, _ := regexp.MatchString(*t.pattern, text) // only valid patterns become tests
		return matches
	case t.values != nil:
		return slices.Contains(t.values, text)
	}
	return int64(utf8.RuneCountInString(text)) >= t.length
}

// stringConflict finds tests that no string passes together.
func (s *solver) stringConflict() *causes {
	var subjects []string
	tests, twins := map[string][]belief{}, map[string][]belief{}
	for _, b := range s.beliefs {
		switch {
		case b.test != nil:
			if tests[b.test.subject] == nil {
				subjects = append(subjects, b.test.subject)
			}
			tests[b.test.subject] = append(tests[b.test.subject], b)
		case b.same != nil && b.value:
			twins[b.same.left], twins[b.same.right] = append(twins[b.same.left], b), append(twins[b.same.right], b)
		}
	}
	for _, subject := range subjects {
		group, why := tests[subject], causes{}
		for _, twin := range twins[subject] {
			group, why = slices.Concat(group, tests[twin.same.left], tests[twin.same.right]), why.and(twin.causes)
		}
		if len(group) > 1 && s.isEmpty(group) {
			for _, b := range group {
				why = why.and(b.causes)
			}
			return &why
		}
	}
	return differenceConflict(s.beliefs, tests)
}

// differenceConflict finds a contradiction such as a != b, a == "x" and b == "x".
func differenceConflict(beliefs []belief, tests map[string][]belief) *causes {
	for _, b := range beliefs {
		if b.same == nil || b.value {
			continue
		}
		for _, left := range tests[b.same.left] {
			for _, right := range tests[b.same.right] {
				if left.value && right.value && len(left.test.values) == 1 && slices.Equal(left.test.values, right.test.values) {
					return new(b.causes.and(left.causes).and(right.causes))
				}
			}
		}
	}
	return nil
}

func (s *solver) isEmpty(tests []belief) bool {
	s.steps += 10 * len(tests)
	key := strings.Join(lists.Map(tests, func(b belief) string { return fmt.Sprintf("%p%t", b.test, b.value) }), "")
	empty, known := s.emptySets[key]
	if !known {
		s.steps += 1000
		empty = noStringPasses(tests)
		s.emptySets[key] = empty
	}
	return empty
}

func noStringPasses(tests []belief) bool {
	var set pattern.Strings
	var excluded []string
	for _, b := range tests {
		switch test := b.test; {
		case test.values != nil && b.value:
			return !slices.ContainsFunc(test.values, func(text string) bool {
				return !slices.ContainsFunc(tests, func(other belief) bool { return other.test.passes(text) != other.value })
			})
		case test.values != nil:
			excluded = append(excluded, "^(?:"+strings.Join(lists.Map(test.values, regexp.QuoteMeta), "|")+")$")
		case test.pattern != nil && b.value:
			set.Patterns = append(set.Patterns, *test.pattern)
		case test.pattern != nil:
			excluded = append(excluded, *test.pattern)
		case b.value:
			set = set.Longer(test.length - 1)
		default:
			set = set.Shorter(test.length)
		}
	}
	samples, decided := set.Outside(excluded...)
	return decided && len(samples) == 0
}
