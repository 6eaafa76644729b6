package crd

import (
	"slices"
	"strings"
)

// stringFormats are those that the server checks. Others are legal, so only a near miss is reported.
var stringFormats = strings.Fields(`bsonobjectid byte cidr creditcard date date-time duration email hexcolor hostname ipv4 ipv6
	isbn isbn10 isbn13 k8s-long-name k8s-short-name mac password rgbcolor ssn uri uuid uuid3 uuid4 uuid5`)

// misspeltFormat returns the format that a string's own most likely misspells, or "".
func misspeltFormat(format string) string {
	if format == "" || slices.ContainsFunc(stringFormats, func(known string) bool { return undashed(known) == undashed(format) }) {
		return ""
	}
	word := strings.ToLower(strings.ReplaceAll(undashed(format), "_", ""))
	if word == "url" { // too short for isTypo, but it can mean nothing else
		return "uri"
	}
	nearest := ""
	for _, known := range stringFormats {
		if word == undashed(known) {
			return known
		}
		if isTypo(word, undashed(known)) {
			nearest = known
		}
	}
	return nearest
}

// undashed is a format as the server compares it.
func undashed(format string) string { return strings.ReplaceAll(format, "-", "") }

// isTypo reports whether one typo makes word of known. A short word with another letter is another
// word, as ulid is to uuid, and so is one with another digit or first letter.
func isTypo(word, known string) bool {
	length := len(word)
	if length < 4 || word[0] != known[0] {
		return false
	}
	for word != "" && known != "" && word[0] == known[0] {
		word, known = word[1:], known[1:]
	}
	for word != "" && known != "" && word[len(word)-1] == known[len(known)-1] {
		word, known = word[:len(word)-1], known[:len(known)-1]
	}
	isSwap := len(word) == 2 && len(known) == 2 && word[0] == known[1] && word[1] == known[0]
	return isSwap || length > 4 && len(word) <= 1 && len(known) <= 1 && !strings.ContainsAny(word+known, "0123456789")
}
