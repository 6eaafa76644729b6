package diag

import (
	"slices"
	"strings"
	"unicode"
)

// IgnoreWord starts a comment that switches warnings off: `crd2x:ignore RULE[,RULE] reason`.
const IgnoreWord = "crd2x:ignore"

// Ignore is such a comment.
type Ignore struct {
	Pos    Pos
	Rules  []string
	Reason string
	// Lines are those that it covers, in its own file.
	Lines []int
	// Foreign means that it stands in a dependency.
	Foreign bool
}

// ParseIgnore reads one line of a comment, without its // or #. The directive may start with a plus sign, as a marker
// does.
func ParseIgnore(comment string) (Ignore, bool) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(comment), "+"), IgnoreWord)
	if !ok || strings.IndexFunc(rest, unicode.IsLetter) == 0 {
		return Ignore{}, false
	}
	words := strings.Fields(strings.TrimLeft(rest, ":="))
	count := min(1, len(words))
	for count < len(words) && strings.HasSuffix(words[count-1], ",") {
		count++
	}
	rules := strings.FieldsFunc(strings.Join(words[:count], ""), func(r rune) bool { return r == ',' || r == ':' })
	return Ignore{Rules: rules, Reason: strings.Join(words[count:], " ")}, true
}

// Covers reports whether the comment is meant for a diagnostic.
func (i Ignore) Covers(d Diagnostic) bool {
	return d.Pos.File == i.Pos.File && slices.Contains(i.Rules, d.Rule) && slices.Contains(i.Lines, d.Pos.Line)
}
