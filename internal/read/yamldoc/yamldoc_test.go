package yamldoc

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	kubectl "sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/diag"
)

func parse(text string) (docs []Node, diags diag.List) {
	chunks, diags := Split("f", []byte(text))
	for _, chunk := range chunks {
		parsed, faults := chunk.Parse()
		docs, diags = append(docs, parsed...), append(diags, faults...)
	}
	return docs, diags
}

func toJSON(t *testing.T, text string) string {
	t.Helper()
	docs, diags := parse(text)
	var all []string
	for _, doc := range docs {
		value, faults := doc.JSON()
		all, diags = append(all, string(value)), append(diags, faults...)
	}
	if len(diags) > 0 {
		t.Fatalf("%q: %v", text, diags)
	}
	return strings.Join(all, " ")
}

func TestValuesMeanWhatTheyMeanToKubectl(t *testing.T) {
	for _, text := range []string{
		`[=, y, N, yes, "yes", On, off, oN, ~, null, Null, "", true, TRUE, tRUE, !!str 5, !!str no, "<<"]`,
		`[1, -0, +3, 007, 09, 0o17, 0x1F, 0b11, 1_000, 1.0, 1e3, .5, 1e21, 9223372036854775807, 18446744073709551615, 1:30, 1.2.3, 1Gi]`,
		`[2020-01-02, 2020-01-02T03:04:05Z]`,
		`{on: a, 1: b, 0x10: c, "no": d, 1.5: e}`,
		"a: &a {x: 1, z: 1}\nb: &b {x: 2, w: 2}\nc: {<<: [*a, *b], z: 3}\nd: {x: 4, <<: *a}\ne: {<<: {<<: *b}}",
		"a: |\n  one\n  two\nb: >-\n  one\n  two\n",
	} {
		reference, err := kubectl.YAMLToJSON([]byte(text))
		var got, want any
		if err != nil || json.Unmarshal(reference, &want) != nil || json.Unmarshal([]byte(toJSON(t, text)), &got) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("\n got %s\nwant %s %v", toJSON(t, text), reference, err)
		}
	}
}

func TestEncodingsAndFraming(t *testing.T) {
	const text, want = "a: é\r\n---\r\n# nothing\r\n--- # two\r\nb: |\r\n  x\r\n...\r\n", `{"a":"é"} {"b":"x\n"}`
	forms := []string{text, "\ufeff" + text, "%YAML 1.2\n---\n" + text, strings.ReplaceAll(text, "\r\n", "\r"), strings.Replace(text, "---", "\ufeff---", 1)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		forms = append(forms, encoded)
	}
	for _, form := range forms {
		if got := toJSON(t, form); got != want {
			t.Errorf("%q gave %s", form, got)
		}
	}
	if got := toJSON(t, "{\n\t\"a\": \"\\ud83d\\ude00\\/\", \"b\": [1e2, true, null]}\n{}"); got != `{"a":"😀/","b":[100,true,null]} {}` {
		t.Errorf("JSON gave %s", got)
	}
}

func TestPositions(t *testing.T) {
	docs, _ := parse("a: 1\n---\nb:\n  c: [x, y]\n---\n{\"é\": {\n  \"d\": 1}}")
	if got := fmt.Sprint(docs[1].Locate("b", "c", "1"), docs[1].Locate("b", "none"), docs[2].Get("é").Pos(), docs[2].Locate("é", "d")); got != "f:4:10 f:3:1 f:6:7 f:7:3" {
		t.Error(got)
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 20; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	deepByAlias := "a: &a " + strings.Repeat("[", 600) + strings.Repeat("]", 600) + "\nb: " + strings.Repeat("[", 600) + "*a" + strings.Repeat("]", 600)
	for text, want := range map[string]string{
		bomb: "f:6:45 aliases expand",
		"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]": "f:2:197 aliases expand",
		strings.Repeat("[", 2000) + strings.Repeat("]", 2000):                               "f:1:1001 the document nests",
		strings.Repeat("[", 200_000):                                                        "f:1:10001 the document nests",
		deepByAlias:                                                                         "f:2:604 the document nests",
		"---\na: 1\nb: 2\na: 3":                                                             `f:4:1 duplicate key "a", first set on line 2`,
		"{\"a\": 1,\n\"a\": 2}":                                                             `f:2:1 duplicate key`,
		"a: b\nc: \xff":                                                                     "f:2:4 the file is not UTF-8",
		"a\x00:\x00":                                                                        "f:1:2 the file has a zero byte: it is UTF-16 without",
		"\x00a\x00:":                                                                        "f:1:1 the file has a zero byte: it is UTF-16 without",
		"a: b\nc: \x01":                                                                     "f:2:4 invalid YAML",
		"a: |\n  {{ x }}\nb: [":                                                             "f:4:1 invalid YAML",
		"---\na:\n  b: 1\n  c: 2\n d: 3":                                                    "f:5:2 invalid YAML: did not find expected key, while parsing a block mapping that starts on line 2",
		"a:\n  b: 1\n  {{- include x }}\nc: 1":                                              "f:3:3 this is a template",
		"a: {{ .Values.x }}":                                                                "f:1:4 this is a template",
		"{<<: 1}":                                                                           "f:1:2 << can merge only",
	} {
		docs, diags := parse(text)
		if len(docs) > 0 || len(diags) != 1 || !strings.HasPrefix(diags[0].Pos.String()+" "+diags[0].Message, want) || diags[0].Remedy == "" {
			t.Errorf("%.40q: got %.200v, want %s", text, diags, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &a {b: 1}\nc: {<<: *a}", `{"a": [1, "\u00e9", {}]} 2`, "\xff\xfea\x00", "- ? [a]\n  : b", "{{ x }}", "[]00", "{}truefalse"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		docs, _ := parse(text)
		for _, doc := range docs {
			if value, _ := doc.JSON(); !json.Valid([]byte(value)) {
				t.Errorf("%q gave %s", text, value)
			}
		}
	})
}

func TestOnlyEqualValuesShareAKey(t *testing.T) {
	key := func(text string) string {
		docs, _ := parse("value: " + text)
		return string(docs[0].Get("value").AppendKey(nil))
	}
	seen := map[string]string{}
	for _, text := range []string{`1`, `"1"`, `on`, `"on"`, `null`, `"null"`, `""`, `[]`, `{}`, `[ab]`, `[a, b]`, `{a: b}`, `[[a], b]`, `[[a, b]]`} {
		if other, ok := seen[key(text)]; ok {
			t.Errorf("%s has the key of %s", text, other)
		}
		seen[key(text)] = text
	}
	if key(`{a: [b]}`) != key("\n  a:\n  - 'b'") {
		t.Error("the layout changes the key")
	}
}
