package scaffold

import (
	"regexp"
	"sync"
)

// markerRegex matches a marker comment whose name starts as the expression names says.
func markerRegex(names string) *regexp.Regexp { return regex(`^\s*// *\+(` + names + `)`) }

// compiled has the expressions that were compiled so far.
var compiled sync.Map

// regex compiles an expression in multi-line mode, and caches it.
func regex(line string) *regexp.Regexp {
	known, _ := compiled.Load(line)
	expression, ok := known.(*regexp.Regexp)
	if !ok {
		expression = regexp.MustCompile(`(?m)` + line)
		compiled.Store(line, expression)
	}
	return expression
}
