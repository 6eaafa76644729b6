package render

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/render/view"
)

// renderOwn renders a set of one template.
func renderOwn(t *testing.T, text string, api *view.API) (string, diag.List) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "only 100%.txt.tmpl"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	set, diags := Load(OwnTarget, dir)
	if diags.HasErrors() {
		return "", diags
	}
	files, diags := set.Render(api)
	if len(files) == 0 {
		return "", diags
	}
	return strings.TrimSuffix(string(files[0].Data), "\n"), diags
}

func TestWhatIsEndlessEndsInAnErrorWithItsLine(t *testing.T) {
	for name, text := range map[string]string{
		"a silent loop":          `{{range 1000000000000}}{{end}}`,
		"a loop that writes":     `{{range 1000000000000}}` + strings.Repeat("x", 10000) + `{{end}}`,
		"a loop of files":        `{{range 1000000000000}}{{file (print . ".txt")}}{{end}}`,
		"a text that doubles":    `{{$s := "x"}}{{range 100}}{{$s = print $s $s}}{{end}}`,
		"a text that squares":    `{{$s := "xx"}}{{range 100}}{{$s = replace "x" $s $s}}{{end}}`,
		"an include that grows":  `{{define "a"}}{{.}}{{.}}{{end}}{{$s := "x"}}{{range 100}}{{$s = include "a" $s}}{{end}}`,
		"recursion inside loops": `{{define "a"}}{{range 2}}{{range 2}}{{template "a"}}{{end}}{{end}}{{end}}{{template "a"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			_, diags := renderOwn(t, "\n"+text, &view.API{})
			if len(diags) != 1 || !strings.Contains(diags[0].Message, "endless") || diags[0].Pos.Line != 2 || !strings.HasSuffix(diags[0].Pos.File, "only 100%.txt.tmpl") {
				t.Errorf("got %v", diags)
			}
		})
	}
}

func TestOwnTemplates(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\nb\r\n": "a\nb",
		`{{range 2000}}{{range 3}}{{if eq . 0}}{{continue}}{{end}}{{template "a"}}{{break}}{{end}}{{end}}ok{{define "a"}}{{end}}`: "ok",
		`{{range .Packages}}{{else}}none{{end}}`:                      "none",
		`{{define "a"}}x{{end}}{{include (print "a") nil}}`:           "x",
		`{{comment "// " "a \\u000a b \\\\u0041\u2028c \\"}}`:         "// a \\\\u000a b \\\\u0041\n// c \\ //",
		`{{comment " * " "/ a */ b /* c /*/"}}`:                       " * / a * / b / * c / * /",
		`{{comment " *" "/ a"}}`:                                      " * / a",
		`{{quote "java" "\r\u2028"}} {{quote "c" "??/\u0085"}}`:       `"\015\u2028" "\?\?/\302\205"`,
		`{{quote "kotlin" "$a"}} {{quote "ruby" "#{a}"}}`:             `"\$a" "\#{a}"`,
		`{{quote "rust" "\u202e\x00"}}`:                               `"\u{202e}\u{0}"`,
		`{{identifier "" "3 é-😀"}} {{identifier "" ""}} {{camel ""}}`: "_3_é__ _",
	} {
		if got, diags := renderOwn(t, text, &view.API{}); got != want || len(diags) > 0 {
			t.Errorf("%s\n got %q %v\nwant %q", text, got, diags, want)
		}
	}
}

func TestMapType(t *testing.T) {
	table := dict{
		"string": "String", "string/byte": "Bytes", "integer": "Int", "array": "[%s]", "union": "Either<%s>", "nullable": "%s?",
		"enum/string": "OneOf<%s>", "import": "%p::%s", "meta.Time": "Date", "reserved": "Self Type",
	}
	text, values := &view.Type{Kind: "string", Format: "email"}, []view.EnumValue{{Value: `"%s"`}, {Value: `"%p"`}}
	for want, of := range map[string]*view.Type{
		"[Bytes?]?":           {Kind: "array", Nullable: true, Elem: &view.Type{Kind: "string", Format: "byte", Nullable: true}},
		"Either<String, Int>": {Kind: "union", Variants: []*view.Type{text, {Kind: "integer"}}},
		`[OneOf<"%s", "%p">]`: {Kind: "array", Elem: &view.Type{Kind: "string", Enum: values}},
		"String":              {Kind: "string", Enum: values, OpenEnum: true},
		"Self_":               {Kind: "ref", Name: "Self", Ref: "a/v1.Self"},
		"meta::ObjectMeta":    {Kind: "ref", Name: "ObjectMeta", Ref: "meta.ObjectMeta", Import: "meta"},
		"Date":                {Kind: "ref", Name: "Time", Ref: "meta.Time", Import: "meta"},
		"my.Own":              {Kind: "custom", Name: "my.Own"},
	} {
		if got, err := mapType(table, of); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
