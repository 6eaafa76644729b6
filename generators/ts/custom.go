package ts

import (
	"regexp"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
)

// quotedText matches a string or template literal.
const quotedText = `"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`"

var (
	isGoType = regexp.MustCompile(`^[\w.~-]+(/[\w.~-]+)+\.\w+$`)
	// importedOrQuoted finds each MODULE#Name, and the literals in which a # is only text. A module may start with #, as
	// Node's subpath imports do, and a relative one that stands first may hold spaces.
	importedOrQuoted = lazyRegexp(quotedText + `|(^\.[^#"']*|#?[\pL\pN_@$~.][\pL\pN_@$~.:/+-]*)?#([\pL_$][\pL\pN_$]*)?`)
	// nameOrQuoted includes the dot before a member and the colon after a key, so that neither is taken for a type
	// name.
	nameOrQuoted = lazyRegexp(quotedText + `|\.?[\pL\pN_$]+(?:\??:)?`)
)

// lazyRegexp compiles a pattern on first use. Unicode classes are slow to compile, and would delay every start of
// crd2x.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// custom spells a type of the user's: any type expression, in which MODULE#Name is an imported type.
func (m *module) custom(text string) string {
	valid := strings.TrimSpace(text) != "" && !isGoType.MatchString(text)
	var spelt strings.Builder
	done := 0
	for _, at := range importedOrQuoted().FindAllStringSubmatchIndex(text, -1) {
		start, moduleStart, moduleEnd, nameStart := at[0], at[2], at[3], at[4]
		switch {
		case strings.ContainsAny(text[start:start+1], "\"'`"): // a literal stays as it is
		case moduleStart < 0 || nameStart < 0:
			valid = false
		default:
			spelt.WriteString(text[done:start] + m.userModule(text[moduleStart:moduleEnd]) + ".")
			done = nameStart
		}
	}
	if !valid {
		m.diags.Add(diag.Errorf(m.pos, "%q is not a TypeScript type", text).As("invalid-custom-type").
			Fix("write MODULE#Name or a type expression; put types for Go under the output that writes Go"))
	}
	return spelt.String() + text[done:]
}

// customSchema spells the schema of a type of the user's. That may name generated types, which are imported here.
func (z *zodModule) customSchema(text string) string {
	return "z.custom<" + nameOrQuoted().ReplaceAllStringFunc(z.custom(text), func(word string) string {
		if z.typeNames[word] {
			return z.types + "." + word
		}
		return word
	}) + ">()"
}

// userModule imports a module of the user's and returns its local name. A relative one is seen from the output folder.
func (m *module) userModule(from string) string {
	if !strings.HasPrefix(from, ".") {
		return m.modules.of(from, from)
	}
	from = strings.ReplaceAll(from, `\`, "/")
	label := strings.TrimSuffix(strings.TrimSuffix(from, ".js"), ".ts")
	from = strings.Repeat("../", strings.Count(m.options.modulePath(m.pkg), "/")) + strings.TrimPrefix(from, "./")
	if !strings.HasPrefix(from, ".") {
		from = "./" + from
	}
	return m.modules.of(from, label)
}
