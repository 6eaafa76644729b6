package jsregex

import "testing"

func TestExplain(t *testing.T) {
	for pattern, want := range map[string]string{
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`: labelMessage,
		`^[a-z\d](?:[a-z\d-]*[a-z\d])?$`:  labelMessage,
		`^[a-zA-Z0-9_.]+$`:                "Use one or more of: letters, digits, . _",
		`^[0-9a-f]*$`:                     "Use only: digits, a b c d e f",
		`^https://`:                       `Must start with "https://"`,
		`^(?i)on`:                         "Must match the pattern ^(?i)on",
		`[a-z]+`:                          "Must match the pattern [a-z]+",
		`^[^/]+$`:                         "Must match the pattern ^[^/]+$",
		`^\pL+$`:                          `Must match the pattern ^\pL+$`,
		`(`:                               "Must match the pattern (",
	} {
		if got := Explain(pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestEveryFormatIsExplained(t *testing.T) {
	for format := range formatPatterns {
		if ExplainFormat(format) == "" {
			t.Errorf("%s has no message", format)
		}
	}
}

func TestLiteralHasNoNeedlessEscapes(t *testing.T) {
	for source, want := range map[string]string{
		`[\-a\-z\-]`:   `/[-a\-z-]/u`,
		`[/\.\d\+]\.`:  `/[/.\d+]\./u`,
		`[^\-a]`:       `/[^-a]/u`,
		`[\^a\^\[\]]`:  `/[\^a^[\]]/u`,
		`[\--9][+-\-]`: `/[--9][+--]/u`,
		`\[\^/\\[\\]`:  `/\[\^\/\\[\\]/u`,
	} {
		if got := Literal(source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
