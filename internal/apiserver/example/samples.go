package example

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Texts lists strings for a field with a name and a format, the most fitting first.
func Texts(name, format string) []string {
	fitting := []string{formatSamples[strings.ReplaceAll(format, "-", "")], cmp.Or(topicSamples[name], topicSamples[topicOf(name)]), "example"}
	return slices.DeleteFunc(append(fitting, commonSamples...), func(text string) bool { return text == "" })
}

// Matching returns the shortest string of least to most characters that a pattern matches, or "" if it finds none.
// Variants choose other characters.
func (m *Maker) Matching(expression string, least, most, variant int) string {
	return m.newBuilder(false).sample(sampling{expression, least, most, variant})
}

// Mentions are the fields and constants in CEL rules.
type Mentions struct {
	Names, Texts, Patterns []string
	Numbers                []float64
}

// MentionsIn reads rules. One that does not parse mentions nothing.
func MentionsIn(rules ...string) Mentions {
	c := cluesIn()
	for _, rule := range rules {
		c.readRule(rule)
	}
	return Mentions{slices.Sorted(maps.Keys(c.names)), c.texts, c.patterns, c.numbers}
}
