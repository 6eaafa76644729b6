package main

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	// GitHub's runner takes a line for a command if it starts with "::" after any space.
	commandPrefix = regexp.MustCompile(`(?m)^([\t\pZ]*)::`)
	// GitHub, Azure and TeamCity find "##[", "##vso[" and "##teamcity[" anywhere in a line.
	commandTag = regexp.MustCompile(`(##\w*)\[`)
)

// isUnprintable reports whether a character could steer a terminal, or reorder the text around it.
func isUnprintable(r rune) bool {
	return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// printable keeps text from an input from acting on a terminal or a CI log.
func printable(text string) string {
	text = strings.Map(func(r rune) rune {
		if isUnprintable(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	text = commandPrefix.ReplaceAllString(text, `$1\::`)
	return commandTag.ReplaceAllString(text, `$1\[`)
}

// printableLine is printable for a text that must stay on one line, such as one with a file's name.
func printableLine(format string, args ...any) string {
	return printable(strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", string(unicode.ReplacementChar)))
}

// printableJSON is printable for JSON, whose escapes leave every value as it is.
func printableJSON(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if isUnprintable(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return commandTag.ReplaceAllString(escaped.String(), `$1\u005b`)
}
