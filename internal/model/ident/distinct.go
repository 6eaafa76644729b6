package ident

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crd2x/crd2x/internal/words"
)

// GoWords gives each text a unique name in Pascal case, passed through finish. Of "a-b" and "aB", the second keeps AB
// and the first becomes ADashB: in a clash, the less plain text has its punctuation or its case spelt out.
func GoWords(texts []string, finish func(string) string) []string {
	join := func(parts []string) string {
		var joined strings.Builder
		for _, word := range parts {
			joined.WriteString(words.Title(word))
		}
		return finish(joined.String())
	}
	return uniqueNames(texts, clashRank, join, plainWords, speltWords, casedWords)
}

// uniqueNames tries each spelling in turn on the texts that have no name yet, those of the lowest rank first.
func uniqueNames(texts []string, rank func(string) int, join func([]string) string, spellings ...func(string) []string) []string {
	order, ranks := make([]int, len(texts)), make([]int, len(texts))
	for i, text := range texts {
		order[i], ranks[i] = i, rank(text)
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(texts[a], texts[b]))
	})

	names, taken := make([]string, len(texts)), Scope{}
	for _, spell := range spellings {
		unnamed := order[:0]
		for _, i := range order {
			if name := join(spell(texts[i])); taken[name] {
				unnamed = append(unnamed, i)
			} else {
				names[i], taken[name] = name, true
			}
		}
		order = unnamed
	}
	for _, i := range order {
		parts := append(speltWords(texts[i]), fmt.Sprintf("X%X", texts[i]))
		for taken[join(parts)] {
			parts = append(parts, "X")
		}
		names[i] = join(parts)
		taken[names[i]] = true
	}
	return names
}

// clashRank orders texts that want the same name. The lowest rank keeps it, so "name" wins over "Name", and both win
// over "name!".
func clashRank(text string) int {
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

func plainWords(text string) []string {
	if strings.Contains(text, "_") && text == strings.ToUpper(text) {
		text = strings.ToLower(text) // ROUND_ROBIN
	}
	if parts := words.Split(text); strings.ContainsFunc(strings.Join(parts, ""), unicode.IsLetter) {
		return parts
	}
	return speltWords(text) // without its punctuation 1.5 would read as 15, and <= as nothing
}

func speltWords(text string) []string {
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
	if parts := words.Split(words.SayPunctuation(spelt.String())); len(parts) > 0 {
		return parts
	}
	return []string{"Empty"}
}

func casedWords(text string) []string {
	if startsUpper(text) {
		return append([]string{"Upper"}, speltWords(text)...)
	}
	return append([]string{"Lower"}, speltWords(text)...)
}
