// Package yamltext spells a string for YAML that is laid out by hand, where it has to stay on one line.
package yamltext

import (
	"regexp"
	"strconv"
	"unicode"

	"go.yaml.in/yaml/v2"
)

// These patterns allow fewer bare strings than YAML does: only those that a person reads as one word.
var (
	blockWord = regexp.MustCompile(`^(?:[a-zA-Z/](?:[\w./:@-]*[\w/])?|[1-9]\d*[a-zA-Z]+|[\w.-]+/[\w./-]+|\d+\.\d+\.[\d.]+)$`)
	flowWord  = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)
)

// Block spells a key or a value that stands outside braces and brackets.
func Block(text string) string { return spell(text, blockWord, strconv.Quote) }

// Flow spells a key or a value for use anywhere, in ASCII.
func Flow(text string) string { return spell(text, flowWord, strconv.QuoteToASCII) }

// spell quotes as Go does, since YAML has all of Go's escapes and the library would fold a long string.
func spell(text string, word *regexp.Regexp, quote func(string) string) string {
	if word.MatchString(text) && readsAsString(text) {
		return text
	}
	return quote(text)
}

// readsAsString asks the parser that kubectl uses, to which a bare "no" is a boolean.
func readsAsString(word string) bool {
	if len(word) > len("false") && unicode.IsLetter(rune(word[0])) { // no keyword is longer, and parsing is slow
		return true
	}
	var value any
	return yaml.Unmarshal([]byte(word), &value) == nil && value == word
}
