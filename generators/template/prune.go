package template

import (
	"bytes"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/render"
)

// CouldWrite accepts a file that is marked in the comment syntax of its name. Templates can make any path, but
// could not have marked "vm.py.snap" unless the comment option names that extension.
func (o *options) CouldWrite(file string, data []byte) bool {
	syntaxes, _ := o.syntaxes(diag.Pos{})
	syntax, faults := syntaxOf(render.File{Path: file, Data: data}, syntaxes)
	if faults.HasErrors() {
		return false
	}
	return slices.ContainsFunc(bytes.Split(data, []byte("\n")), func(line []byte) bool {
		return bytes.Contains(line, []byte(mark.Text(render.OwnTarget))) && bytes.HasPrefix(bytes.TrimSpace(line), []byte(syntax.Open))
	})
}
