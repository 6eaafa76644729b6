package yamltext

import (
	"testing"
	"unicode/utf8"

	"sigs.k8s.io/yaml"
)

func TestOnlyWordsStayBare(t *testing.T) {
	for _, c := range []struct{ text, block, flow string }{
		{"name", `name`, `name`},
		{"No", `"No"`, `"No"`},
		{"1Gi", `1Gi`, `"1Gi"`},
		{"nginx:1.2", `nginx:1.2`, `"nginx:1.2"`},
		{"2021", `"2021"`, `"2021"`},
		{"é b", `"é b"`, `"\u00e9 b"`},
	} {
		if block, flow := Block(c.text), Flow(c.text); block != c.block || flow != c.flow {
			t.Errorf("%q: got %s and %s, want %s and %s", c.text, block, flow, c.block, c.flow)
		}
	}
}

func FuzzReadsBack(f *testing.F) {
	for _, text := range []string{"a", "no", "FALSE", "null", "1e3", "1Gi", "0x1f", "a: b", "a #b", "a,b", "1.0", "1.0.0", "", "\u2028", "a:", "-", "~", "12:30", "-/", "="} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		for _, document := range []string{"key: " + Block(text), "{key: " + Flow(text) + "}"} {
			var got map[string]any
			if err := yaml.Unmarshal([]byte(document), &got); err != nil || got["key"] != text {
				t.Errorf("%q is written as %s and read as %#v: %v", text, document, got["key"], err)
			}
		}
	})
}
