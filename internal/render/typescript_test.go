package render

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

var liveTag = regexp.MustCompile(`[\s*{]@|@internal|\x{a0}`)

func FuzzTypeScriptTextStaysText(f *testing.F) {
	for _, seed := range []string{"*/ alert(1) /*", "a\r@deprecated", "*\u202e/", "{@link x}", "ops@internal.example.com", "a\u00a0@see", `"\`, "a\u2028b", "**//", strings.Repeat("a ", 60) + "@see"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = string([]rune(text))
		var back string
		if quoted := TSString(text); json.Unmarshal([]byte(quoted), &back) != nil || back != text || strings.ContainsAny(quoted, "\r\n\u2028\u2029") {
			t.Errorf("%q is quoted as %s", text, quoted)
		}
		comment := TSComment("", text)
		if comment != "" && strings.Index(comment, "*/") != len(comment)-len("*/\n") || liveTag.MatchString(comment) || strings.ContainsAny(comment, "\r\u2028\u2029") {
			t.Errorf("%q escapes from %q", text, comment)
		}
	})
}
