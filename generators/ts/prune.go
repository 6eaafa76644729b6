package ts

import (
	"path"
	"slices"
	"strings"
)

// CouldWrite accepts modules, but not what others derive from them, such as v1.d.ts and v1.test.ts.
func (*options) CouldWrite(file string, _ []byte) bool {
	module, isTypeScript := strings.CutSuffix(path.Base(file), ".ts")
	isDerived := slices.Contains([]string{".d", ".test", ".spec"}, path.Ext(module))
	return isTypeScript && !isDerived
}
