package patch

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/crd2x/crd2x/internal/diag"
)

// Expressions maps placeholders, called stand-ins, to the Helm expressions that they replace: helm0123456789ab for ${{
// .Release.Name }}. A stand-in is valid as a name, as a label and as base64, so the CRD can be validated with it in
// place.
type Expressions map[string]string

var standIn = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`helm[0-9a-f]{12}`) })

// Split cuts a text at its stand-ins. There is one more literal than there are expressions.
func (e Expressions) Split(text string) (literals, expressions []string) {
	start := 0
	if len(e) > 0 {
		for _, at := range standIn().FindAllStringIndex(text, -1) {
			if expression, ok := e[text[at[0]:at[1]]]; ok {
				literals = append(literals, text[start:at[0]])
				expressions = append(expressions, expression)
				start = at[1]
			}
		}
	}
	return append(literals, text[start:]), expressions
}

// withStandIns replaces the expressions in a value that the config gives. $${{ is the text ${{.
func (r *reader) withStandIns(text string, pos diag.Pos) string {
	var result strings.Builder
	for {
		before, after, found := strings.Cut(text, "${{")
		result.WriteString(before)
		if !found {
			return result.String()
		}
		if strings.HasSuffix(before, "$") {
			result.WriteString("{{")
			text = after
			continue
		}
		expression, rest, isClosed := strings.Cut(after, "}}")
		expression, text = strings.TrimSpace(expression), rest
		if !r.forHelm {
			r.diags.Add(diag.Errorf(pos, "${{ starts an expression of Helm, but this output is not for Helm").As("invalid-expression").
				Fix("switch the option helm on, or write $${{ for the text ${{"))
		} else if !isClosed || !isPipeline(expression) {
			r.diags.Add(diag.Errorf(pos, "%q is not one expression of Helm, closed by }}", expression).As("invalid-expression").
				Fix("write one that gives a value, such as ${{ .Release.Namespace }}"))
		}
		word := fmt.Sprintf("helm%.6x", sha256.Sum256([]byte(expression)))
		r.set.Expressions[word] = expression
		result.WriteString(word)
	}
}

func isPipeline(expression string) bool {
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	_, err := tree.Parse("{{ ("+expression+") }}", "", "", map[string]*parse.Tree{})
	return err == nil
}
