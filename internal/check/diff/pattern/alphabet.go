package pattern

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// readable are the characters that samples prefer, best first.
const readable = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:@+=*,;!?#$%&()<>[]{}^|~'\"`\\ éλ"

// alphabetOf groups characters into classes that all the automata treat alike, and returns one character of each class,
// the most readable first.
func alphabetOf(automata []*automaton) []rune {
	tests := characterTests(automata)
	neighbours := slices.ContainsFunc(automata, func(a *automaton) bool { return a.seesNeighbours })
	var alphabet []rune
	seen := map[string]bool{}
	for _, r := range candidates(tests) {
		class := []byte{bit(neighbours && r == '\n'), bit(neighbours && syntax.IsWordChar(r))}
		for _, test := range tests {
			class = append(class, bit(test.MatchRune(r)))
		}
		if !seen[string(class)] {
			seen[string(class)] = true
			alphabet = append(alphabet, r)
		}
	}
	return alphabet
}

// characterTests lists the different instructions that read a character.
func characterTests(automata []*automaton) (tests []syntax.Inst) {
	seen := map[string]bool{}
	for _, a := range automata {
		for _, inst := range a.program.Inst {
			if len(inst.Rune) == 0 {
				continue
			}
			if key := fmt.Sprint(inst.Arg, inst.Rune); !seen[key] {
				seen[key] = true
				tests = append(tests, inst)
			}
		}
	}
	return tests
}

// candidates returns at least one character of every class. A class starts at the first character of some range or
// right after its last, so those are enough.
func candidates(tests []syntax.Inst) []rune {
	const afterSurrogates = 0xE000
	ends := []rune{'\n', 0, afterSurrogates}
	for _, test := range tests {
		for _, r := range test.Rune {
			ends = append(ends, r, r+1)
		}
		for r := unicode.SimpleFold(test.Rune[0]); r != test.Rune[0]; r = unicode.SimpleFold(r) {
			ends = append(ends, r, r+1)
		}
	}
	ends = slices.DeleteFunc(append(ends, '\n'+1), func(r rune) bool { return !utf8.ValidRune(r) })
	slices.SortStableFunc(ends, func(a, b rune) int { return int(bit(unicode.IsPrint(b))) - int(bit(unicode.IsPrint(a))) })
	return append([]rune(readable), ends...)
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
