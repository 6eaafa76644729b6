package python

import (
	"regexp"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/words"
)

var (
	importedName = regexp.MustCompile(`(\.*(?:[A-Za-z_]\w*\.)*[A-Za-z_]\w*)#([A-Za-z_]\w*)`)
	// builtInExpression is what may stand around imported names.
	builtInExpression = regexp.MustCompile(`^(\b(bool|bytes|dict|float|int|list|object|set|str|tuple|None)\b|[\[\], |]|\.\.\.)+$`)
)

// custom spells a type of the user's: built-in types, and MODULE#Name for an imported one.
func (m *module) custom(text string) code {
	rest := importedName.ReplaceAllString(text, "object")
	if !builtInExpression.MatchString(rest) || strings.TrimSpace(rest) == "" || strings.Count(rest, "[") != strings.Count(rest, "]") {
		m.diags.Add(diag.Errorf(m.pos, "%q is not a Python type", text).As("invalid-custom-type").
			Fix("write built-in types and MODULE#Name, as in list[decimal#Decimal]; put types for another language under the output that writes it"))
	}
	return atom(importedName.ReplaceAllStringFunc(text, func(match string) string {
		from, name, _ := strings.Cut(match, "#")
		if strings.HasPrefix(from, ".") { // seen from the output folder
			from = strings.Repeat(".", len(m.files.modules[m.pkg])-1) + from
		}
		if name == strings.ToLower(name) { // a field could shadow it
			m.imports.scope[name] = true
		}
		return m.imports.use(from, name, words.Identifier(from+"."+name))
	}))
}
