package typegen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crd2x/crd2x/internal/words"
)

// scope is the identifiers that are taken in a package or a struct.
type scope map[string]bool

func newScope(taken ...string) scope {
	s := scope{}
	for _, name := range taken {
		s[name] = true
	}
	return s
}

// claim takes name, with the suffix added as often as it takes to find a free one.
func (s scope) claim(name, suffix string) string {
	for s[name] {
		name += suffix
	}
	s[name] = true
	return name
}

// distinctWords gives each of the texts a word of its own: what finish makes of it in Pascal case. Where two would
// be alike, the plainer text keeps the word, and the other has its punctuation or its case spelt out.
func distinctWords(texts []string, finish func(string) string) []string {
	order := make([]int, len(texts))
	oddness := make([]int, len(texts))
	for i, text := range texts {
		order[i], oddness[i] = i, oddnessOf(text)
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(oddness[a], oddness[b]), cmp.Compare(texts[a], texts[b]))
	})

	result, taken := make([]string, len(texts)), scope{}
	for _, spell := range []func(string) string{plainWord, speltWord, casedWord} {
		order = slices.DeleteFunc(order, func(i int) bool {
			word := finish(spell(texts[i]))
			if taken[word] {
				return false
			}
			result[i], taken[word] = word, true
			return true
		})
	}
	for _, i := range order {
		result[i] = taken.claim(finish(fmt.Sprintf("%sX%X", speltWord(texts[i]), texts[i])), "X")
	}
	return result
}

func oddnessOf(text string) int {
	switch {
	case text == "" || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }):
		return 2
	case startsUpper(text):
		return 1
	}
	return 0
}

func startsUpper(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

func plainWord(text string) string {
	if strings.Contains(text, "_") && text == strings.ToUpper(text) {
		text = strings.ToLower(text) // ROUND_ROBIN
	}
	if word := words.Pascal(text); strings.ContainsFunc(word, unicode.IsLetter) {
		return word
	}
	return speltWord(text) // without its punctuation 1.5 would read as 15, and <= as nothing
}

func speltWord(text string) string {
	var spelt strings.Builder
	for i, r := range text {
		switch {
		case i == 0 && r == '-' && len(text) > 1 && unicode.IsDigit(rune(text[1])):
			spelt.WriteString("Minus")
		case (r < ' ' || r > '~') && len(words.Split(string(r))) == 0:
			fmt.Fprintf(&spelt, "U%04X", r)
		default:
			spelt.WriteRune(r)
		}
	}
	return cmp.Or(words.Spelt(spelt.String()), "Empty")
}

func casedWord(text string) string {
	if startsUpper(text) {
		return "Upper" + speltWord(text)
	}
	return "Lower" + speltWord(text)
}

// claimAll takes each name, or the name with a suffix. Names that are free go first, so that no suffix displaces one.
func (s scope) claimAll(names []*string, suffix string) {
	var displaced []*string
	for _, name := range names {
		if s[*name] {
			displaced = append(displaced, name)
		}
		s[*name] = true
	}
	for _, name := range displaced {
		*name = s.claim(*name, suffix)
	}
}
