package docs

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// markup must show exactly as it stands, wherever an input has it.
var markup = []string{
	"<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "</td></tr></table></template><h1>", "<!-- comment -->", `" onclick="alert(1)`,
	"[a](javascript:alert(1))", "[a]( JaVaScRiPt:alert(1) )", "<javascript:alert(1)>", "![a](x.png)", "[a]: javascript:alert(1)", "[a](data:text/html,x)",
	"a | b || c", `a \| b \\| c`, "{alert(1)}", "{{ .Name }} {% raw %}", "x {: onclick=alert(1) }", "import x from 'y'", "export const x = 1",
	"&lt;b&gt; &#60;", "*a* _b_ ~~c~~ $d$", "!!! note", ":::tip", "> quote", "===", "[^note]", "www.example.com/{x}", "[x] done",
}

// fragments are mixed at random, to find what no list foresees.
var fragments = []string{
	"<b onclick=x>", "<script>", "<!--", "`", "`", "``", "```", "\n", "\n", "\n\n", "- ", "1. ", "    ", "\t", "|", `\`, "{", "}", "[", "](", "javascript:x", ")", "!",
	"https://example.com/", "[http://example.com/{a}|<b>](https://example.com)", "www.example.com", "**", "*", "_", "#", " ", " ", "word", "import ", "&", "---", "<", ">", ":", "~~~",
}

type object = map[string]any

// hostileCRD has each text as every kind of text that a CRD can hold.
func hostileCRD(t *testing.T, texts []string) string {
	properties, columns := object{}, []object{}
	for i, text := range texts {
		properties[fmt.Sprint("p", i)] = object{
			"type": "object", "description": text, "required": []string{"k" + text},
			"properties":               object{"k" + text: object{"type": "string", "enum": []string{"e" + text, text}, "default": text, "pattern": regexp.QuoteMeta(text)}},
			"x-kubernetes-validations": []object{{"rule": fmt.Sprintf("%q != ''", text), "message": text}},
		}
		columns = append(columns, object{"name": "c" + text, "type": "string", "jsonPath": "." + text, "description": text})
	}
	crd, err := json.Marshal(object{
		"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": object{"name": "traps.example.com"},
		"spec": object{"group": "example.com", "scope": "Cluster", "names": object{"kind": "Trap", "plural": "traps"}, "versions": []object{{
			"name": "v1", "served": true, "storage": true, "deprecated": true, "deprecationWarning": texts[0], "additionalPrinterColumns": columns,
			"schema": object{"openAPIV3Schema": object{"type": "object", "description": texts[1], "properties": properties}},
		}}},
	})
	harness.Must(t, err)
	dir := t.TempDir()
	harness.Write(t, dir, "crd.json", string(crd))
	return filepath.Join(dir, "crd.json")
}

func TestInputStaysText(t *testing.T) {
	t.Parallel()
	texts, random := slices.Clone(markup), rand.New(rand.NewPCG(1, 2))
	for range 120 {
		var text strings.Builder
		for range 2 + random.IntN(12) {
			text.WriteString(fragments[random.IntN(len(fragments))])
		}
		texts = append(texts, text.String())
	}
	input := hostileCRD(t, texts)
	for name, render := range renderers {
		t.Run(name, func(t *testing.T) {
			s := render(t, input, "--title", markup[0])
			s.checkLinks(t)
			for _, text := range markup {
				s.shows(t, "k"+text, "e"+text+", "+text, "c"+text, regexp.QuoteMeta(text), text+" Appears in")
			}
			for stem, page := range s {
				checkHarmless(t, stem, page, name == "html")
			}
		})
	}
}

var (
	proseTags  = strings.Fields("html head body h1 h2 h3 p br a b em strong code pre ul ol li blockquote table thead tbody tr th td")
	layoutTags = strings.Fields("meta title link script header nav main section div span dl dt dd details summary template button input kbd wbr svg path circle rect text")
	safeLink   = regexp.MustCompile(`^(https?://|mailto:|data:,$|[^:]*$)`)
)

func checkHarmless(t *testing.T, stem string, page *html.Node, isSite bool) {
	for node := range page.Descendants() {
		if node.Type == html.CommentNode && !strings.Contains(node.Data, "Code generated") {
			t.Errorf("%s holds the comment %q", stem, node.Data)
		}
		if node.Type != html.ElementNode {
			continue
		}
		if !slices.Contains(proseTags, node.Data) && (!isSite || !slices.Contains(layoutTags, node.Data)) {
			t.Errorf("%s holds <%s>", stem, node.Data)
		}
		if node.Data == "script" && (node.FirstChild != nil || node.Parent.Data != "head") {
			t.Errorf("%s holds the script %s", stem, text(node))
		}
		for _, a := range node.Attr {
			if strings.HasPrefix(a.Key, "on") || a.Key == "href" && !safeLink.MatchString(a.Val) {
				t.Errorf("%s holds %s=%q", stem, a.Key, a.Val)
			}
		}
	}
}
