package render

import (
	"regexp"
	"slices"
	"strings"
)

// Authors often put YAML into a description without a fence. Read as Markdown, it would lose its indentation, and its
// dashes would become bullets. This file finds such snippets. Where a line could be either, it stays text.

const (
	yamlKey = `(?:[\w./-]+|"[^"]+"):`
	// yamlValue is one word, or is quoted or in brackets. Several bare words are more often a sentence.
	yamlValue = `(?:[^\s` + "`" + `]+|"[^"]*"|'[^']*'|\[.*\]|\{.*\}|<.*>)(?: +#.*)?`
)

var (
	yamlPair   = regexp.MustCompile(`^\s*(?:- +)?` + yamlKey + `(?: +` + yamlValue + `| +#.*)?$`)
	yamlItem   = regexp.MustCompile(`^\s*- +` + yamlValue + `$`)
	yamlField  = regexp.MustCompile(`^\s*[a-z][\w./-]*: `)
	yamlText   = regexp.MustCompile(`: [|>][-+]?$`)
	listMarker = regexp.MustCompile(`^\s*(?:[-+*]|\d+[.)])\s+`)
)

// fenceSnippets puts a fence around each snippet that has none.
func fenceSnippets(lines []string) []string {
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasSuffix(line, ":") || strings.Contains(line, ": ") }) {
		return lines
	}
	var out []string
	item := 0    // the column at which the text of the present list item starts
	checked := 0 // no YAML starts before this line
	for i := 0; i < len(lines); {
		line, before := lines[i], ""
		if i > 0 {
			before = lines[i-1]
		}
		if line != "" && indentOf(line) < item {
			item = 0
		}
		if n := markedCode(before, lines[i:], item); n > 0 {
			out, i = append(out, lines[i:i+n]...), i+n
			continue
		}
		n, language := 0, "yaml"
		if i >= checked {
			var flat int
			n, flat = nestedYAML(before, lines[i:])
			checked = i + flat
		}
		if n == 0 && item == 0 {
			n, language = labelledCode(before, lines[i:]), ""
		}
		if n > 0 {
			for fenced := range strings.SplitSeq(MarkdownFence(language, dedent(lines[i:i+n])), "\n") {
				out = append(out, strings.Repeat(" ", item)+fenced)
			}
			i += n
			continue
		}
		if marker := listMarker.FindString(line); marker != "" {
			item = indentOf(marker) + len(strings.TrimLeft(marker, " \t"))
		}
		out, i = append(out, line), i+1
	}
	return out
}

// markedCode counts the first lines if Markdown already reads them as code.
func markedCode(before string, lines []string, margin int) int {
	first := strings.TrimSpace(listMarker.ReplaceAllString(lines[0], ""))
	if rest := strings.TrimLeft(first, "`~"); len(first)-len(rest) >= 3 && !strings.Contains(rest, "`") {
		fence := strings.TrimSuffix(first, rest)
		end := slices.IndexFunc(lines[1:], func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), fence) })
		if end < 0 {
			return len(lines)
		}
		return end + 2
	}
	if before != "" || lines[0] == "" {
		return 0
	}
	return countWhile(lines, func(line string) bool { return line == "" || indentOf(line) >= margin+4 })
}

// nestedYAML measures the YAML at the start of lines. If something in it is nested, it is a snippet, and nested is its
// number of lines. Otherwise flat counts the lines that only look like YAML: "- days: 30d" may as well be a list.
func nestedYAML(before string, lines []string) (nested, flat int) {
	key := strings.TrimLeft(lines[0], " \t-")
	if key == "" || key[0] < 'a' || key[0] > 'z' || !yamlPair.MatchString(lines[0]) {
		return 0, 0
	}
	margin := indentOf(lines[0])
	isYAML := func(line string) bool {
		return indentOf(line) >= margin && (yamlPair.MatchString(line) || yamlItem.MatchString(line))
	}
	// The last word of a sentence may wrap onto a line of its own, above a real list.
	endsSentence := len(before) >= shortLine && !strings.HasSuffix(before, ":") && !strings.HasSuffix(before, ".")
	for ; flat+1 < len(lines) && isYAML(lines[flat]); flat++ {
		if encloses(lines[flat], lines[flat+1], endsSentence) {
			return flat + snippetLength(lines[flat:], margin, isYAML), 0
		}
	}
	return 0, flat
}

// encloses reports whether the line inner is YAML that belongs to the line outer.
func encloses(outer, inner string, endsSentence bool) bool {
	deeper, opens := indentOf(inner) > indentOf(outer), strings.HasSuffix(outer, ":")
	switch outerIsItem := listMarker.MatchString(outer); {
	case yamlText.MatchString(outer):
		return deeper
	case !listMarker.MatchString(inner):
		return deeper && (opens || outerIsItem) && (yamlPair.MatchString(inner) || opens && yamlField.MatchString(inner))
	case yamlPair.MatchString(inner) && !strings.HasSuffix(inner, ":"):
		return opens && (deeper || !outerIsItem)
	default:
		return opens && !outerIsItem && !endsSentence && yamlItem.MatchString(inner)
	}
}

// snippetLength counts the lines up to the first at the margin that is not YAML. A blank line ends the snippet too,
// unless indented YAML follows.
func snippetLength(lines []string, margin int, isYAML func(string) bool) int {
	n := 1
	for ; n < len(lines); n++ {
		line := lines[n]
		goesOn := line == "" && n+1 < len(lines) && indentOf(lines[n+1]) > margin && isYAML(lines[n+1])
		isLabel := margin == 0 && line != "" && line[0] >= 'A' && line[0] <= 'Z' // "Output:" starts the next example
		if !goesOn && indentOf(line) <= margin && (isLabel || !isYAML(line)) {
			break
		}
	}
	return n
}

// labelledCode counts the first lines if they are indented under a label such as "Input:", and hold a key and a value
// or open a brace. Sentences are indented under labels too.
func labelledCode(before string, lines []string) int {
	if !strings.HasSuffix(before, ":") || indentOf(before) > 0 || listMarker.MatchString(lines[0]) {
		return 0
	}
	n := countWhile(lines, func(line string) bool { return indentOf(line) > 0 })
	isCode := func(line string) bool {
		return strings.HasSuffix(line, "{") || yamlPair.MatchString(line) && !strings.HasSuffix(line, ":")
	}
	if !slices.ContainsFunc(lines[:n], isCode) {
		return 0
	}
	return n
}

func countWhile(lines []string, fits func(string) bool) int {
	if n := slices.IndexFunc(lines, func(line string) bool { return !fits(line) }); n >= 0 {
		return n
	}
	return len(lines)
}

// indentOf counts a tab as four spaces.
func indentOf(line string) int {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(indent) + 3*strings.Count(indent, "\t")
}

// dedent joins lines without the indentation that they share.
func dedent(lines []string) string {
	margin := indentOf(lines[0])
	for _, line := range lines {
		if line != "" {
			margin = min(margin, indentOf(line))
		}
	}
	moved := make([]string, len(lines))
	for i, line := range lines {
		moved[i] = strings.Repeat(" ", max(indentOf(line)-margin, 0)) + strings.TrimLeft(line, " \t")
	}
	return strings.Join(moved, "\n")
}
