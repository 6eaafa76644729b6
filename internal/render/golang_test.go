package render

import (
	"encoding/json"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
	"testing"
	"unicode/utf8"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/schema"
)

var hostileToGo = []string{
	"", "plain", "+optional", "a\n \u00a0+kubebuilder:validation:MaxLength=1", "+build ignore", "go:generate rm", "//go:embed x", "nolint", "line a.go:1",
	"a\r+x\u2028+y\u0085+z", "---\nTODO", "self != ''", "``a''", "`", `"\`, "a\n\nTitle\n\nb\n* c\n\td", "\x00\ufeff\u202e\xff", "a;b,c}", "😀\U000e0001", "*/",
}

func TestGoComment(t *testing.T) {
	got := GoComment("\t", "One.\r\n\r\n  +optional\ngo:generate x\n---\n\tcode")
	if want := "\t// One.\n\t//\n\t//   \\+optional\n\t// \\go:generate x\n\t//  ---\n\t//\tcode\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGofmtRewrites(t *testing.T) {
	for text, want := range map[string]bool{"One.\n\nTwo.": false, "A:\n  - b\n  - c": false, "A:\n * b": true, "self != ''": true, "A.\n\nTitle\n\nB.": true} {
		if got := GofmtRewrites(GoComment("", text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

// A description stays one comment with no marker or directive in it, and gofmt leaves it as it is.
func FuzzGoComment(f *testing.F) {
	for _, text := range hostileToGo {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := "package p\n\n" + GoComment("", text) + "type T int\n"
		if GofmtRewrites(GoComment("", text)) {
			source = "package p\n\ntype (\n" + GoComment("\t", text) + "\tT int\n)\n"
		}
		if formatted, err := format.Source([]byte(source)); err != nil || string(formatted) != source {
			t.Fatalf("gofmt makes %q of %q (%v)", formatted, source, err)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
		if err != nil || len(file.Decls) != 1 || len(file.Comments) > 1 {
			t.Fatalf("%q is not one commented declaration (%v)", source, err)
		}
		for _, group := range file.Comments {
			for _, line := range group.List {
				if _, isDirective := ast.ParseDirective(0, line.Text); isDirective || strings.HasPrefix(strings.TrimSpace(line.Text[2:]), "+") {
					t.Fatalf("%q is live", line.Text)
				}
			}
		}
	})
}

// A marker is one line of Go, from which controller-gen reads the text that went in.
func FuzzGoMarker(f *testing.F) {
	for _, text := range hostileToGo {
		f.Add(text)
	}
	rule := markers.Must(markers.MakeDefinition("rule", markers.DescribesField, crdmarkers.XValidation{}))
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, string(utf8.RuneError)) // the readers give nothing else
		marker, asJSON := "+rule:rule="+GoMarkerString(text)+",message="+GoMarkerString(text), GoMarkerJSON(string(schema.StringValue(text)))
		for _, line := range []string{marker, asJSON} {
			if lines := Lines(line); len(lines) != 1 || lines[0] != line {
				t.Fatalf("%q is not safe in a comment", line)
			}
		}
		if got, err := rule.Parse(marker); err != nil || got != (crdmarkers.XValidation{Rule: text, Message: text}) {
			t.Fatalf("%s reads as %+v (%v)", marker, got, err)
		}
		var got string
		if err := json.Unmarshal([]byte(asJSON), &got); err != nil || got != text {
			t.Fatalf("%s reads as %q (%v)", asJSON, got, err)
		}
	})
}
