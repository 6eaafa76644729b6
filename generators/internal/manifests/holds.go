package manifests

import (
	"regexp"
	"slices"
)

var (
	documentStart = regexp.MustCompile(`(?m)^---`)
	kindLine      = regexp.MustCompile(`(?m)^kind: *(\S+)`)
	// contentLine is neither a comment nor an action of Helm, which a user's template may put around the objects.
	contentLine = regexp.MustCompile(`(?m)^[ \t]*([^#{\s]|\{[^{])`)
)

// HoldsOnly reports whether every document of a generated file is one object of the given kinds.
func HoldsOnly(data []byte, kinds ...string) bool {
	for _, document := range documentStart.Split(string(data), -1) {
		if !contentLine.MatchString(document) {
			continue
		}
		found := kindLine.FindAllStringSubmatch(document, -1)
		if len(found) != 1 || !slices.Contains(kinds, found[0][1]) {
			return false
		}
	}
	return true
}
