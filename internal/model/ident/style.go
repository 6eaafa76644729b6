// Package ident turns the keys of an object, or the values of an enum, into identifiers that are legal and unique.
// Its results are names in users' code, so changing one breaks that code.
package ident

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/words"
)

// Case is a way to join words.
type Case string

// The cases, each with what it makes of podIPs.
const (
	Snake      Case = "snake"      // pod_ips
	UpperSnake Case = "upperSnake" // POD_IPS
	Camel      Case = "camel"      // podIPs
	Pascal     Case = "pascal"     // PodIPs
	UpperCamel Case = "upperCamel" // PodIps
)

// Cases lists every Case.
func Cases() []Case { return []Case{Snake, UpperSnake, Camel, Pascal, UpperCamel} }

// Style is how a language spells one sort of name.
type Style struct {
	Case Case
	// Reserved are the names to avoid. Such a name gains an underscore: class_.
	Reserved []string
}

// Names gives each text an identifier of its own: ASCII letters, digits and underscores, with a letter first.
// The order of the texts does not matter, and a text's name depends only on those that it would clash with.
// In a clash, a text that already is its name keeps it. The other has its punctuation or its case spelt out.
func (s Style) Names(texts []string) []string {
	rank := func(text string) int {
		if s.join(plainWords(text)) == text {
			return -1
		}
		return clashRank(text)
	}
	return uniqueNames(texts, rank, s.join, plainWords, speltWords, styledWords)
}

// Name is the identifier of a text that has no others beside it.
func (s Style) Name(text string) string { return s.join(plainWords(text)) }

func (s Style) join(parts []string) string {
	parts = inASCII(parts)
	if unicode.IsDigit(rune(parts[0][0])) {
		parts[0] = "x" + parts[0]
	}
	for i, word := range parts {
		switch {
		case s.Case == UpperSnake:
			parts[i] = strings.ToUpper(word)
		case s.Case == Snake || s.Case == Camel && i == 0:
			parts[i] = strings.ToLower(word)
		case s.Case == UpperCamel:
			parts[i] = strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
		default:
			parts[i] = words.Title(word)
		}
	}
	separator := ""
	if s.Case == Snake || s.Case == UpperSnake {
		separator = "_"
	}
	name := strings.Join(parts, separator)
	for slices.Contains(s.Reserved, name) {
		name += "_"
	}
	return name
}

// inASCII replaces each non-ASCII letter with a word for its code point: é becomes u00e9. Python treats some such
// letters as equal, and Rust warns of them.
func inASCII(parts []string) []string {
	var ascii []string
	for _, word := range parts {
		var spaced strings.Builder
		for _, r := range word {
			if r > unicode.MaxASCII {
				fmt.Fprintf(&spaced, " u%04x ", r)
			} else {
				spaced.WriteRune(r)
			}
		}
		ascii = append(ascii, strings.Fields(spaced.String())...)
	}
	return ascii
}

// styledWords is like casedWords, but marks a text in camel case as such: mirrorPercent gives mirror, Percent, Camel.
func styledWords(text string) []string {
	if !startsUpper(text) && text != strings.ToLower(text) {
		return append(speltWords(text), "Camel")
	}
	return casedWords(text)
}
