package render

import (
	"strings"
	"testing"
)

func TestSnippetsKeepTheirIndentation(t *testing.T) {
	for text, want := range map[string]string{
		"Input:\n  GET / HTTP/1.1\n  x-a: b\n\nConfig:\n  add:\n  - name: \"x\"\n    value: y\nDone.": "Input:\n\n```\nGET / HTTP/1.1\nx-a: b\n```\n\nConfig:\n\n```yaml\nadd:\n- name: \"x\"\n  value: y\n```\n\nDone.",

		"Like:\nkind: Vm\nspec:\n  note: two words\n\n  size: 1\nOr:": "Like:\n\n```yaml\nkind: Vm\nspec:\n  note: two words\n\n  size: 1\n```\n\nOr:",
		"Default:\n- name: a\n  port: 1\n- name: b":                   "Default:\n\n```yaml\n- name: a\n  port: 1\n- name: b\n```",
		"Say:\n\tports:\n\t- 80":                                      "Say:\n\n```yaml\nports:\n- 80\n```",
		"script: |\n  echo ```":                                       "````yaml\nscript: |\n  echo ```\n````",
		"Body:\n  {\n    \"a\": 1\n  }":                               "Body:\n\n```\n{\n  \"a\": 1\n}\n```",
		"- Set this:\n  a:\n    b: c\n- Or not":                       "- Set this:<pre>a:<br />  b: c</pre>\n- Or not",
		"```\na:\n  b: c\n```":                                        "```\na:\n  b: c\n```",
		"Run:\n\n    cat <<EOF\n    a:\n      b: c":                   "Run:\n\n```\ncat <<EOF\na:\n  b: c\n```",
	} {
		if got := MarkdownBlocks(ParseProse(text)); got != want {
			t.Errorf("%q became\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestListsAndSentencesAreNotSnippets(t *testing.T) {
	for _, text := range []string{
		"Units:\n- days: 30d\n- hours: 12h",
		"Modes:\n  - Fast\n  - Slow",
		"States:\n\t- Pending:\n\t\tSet while it waits.",
		"modes:\n- fast: skips the checks\n- slow: runs them all",
		"- fruit:\n  - apple\n  - pear",
		"This sentence is long enough to wrap, and it ends with the\nfollowing:\n- a\n- b",
		"Note:\n  This sentence is only\n  indented.",
	} {
		if got := HTMLBlocks(ParseProse(text)); strings.Contains(got, "<pre>") {
			t.Errorf("%q became %s", text, got)
		}
	}
}
