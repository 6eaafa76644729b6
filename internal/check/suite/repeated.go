package suite

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

const repeatMark = " repeated on line "

var listKey = regexp.MustCompile(`^( +on(?:Create|Update)):`)

// parseWithRepeatedLists lets onCreate and onUpdate repeat, as they do in existing suites, and keeps the cases of
// each. It gives the repeats names of their own, since YAML allows a key only once.
func parseWithRepeatedLists(chunk yamldoc.Chunk) ([]yamldoc.Node, diag.List) {
	docs, diags := chunk.Parse()
	if !diags.HasErrors() {
		return docs, diags
	}
	lines := bytes.Split(chunk.Text, []byte("\n"))
	for _, fault := range diags {
		if i := fault.Pos.Line - chunk.LinesBefore - 1; fault.Rule == "duplicate-key" && i >= 0 && i < len(lines) {
			lines[i] = listKey.ReplaceAll(lines[i], fmt.Appendf(nil, "${1}%s%d:", repeatMark, fault.Pos.Line))
		}
	}
	chunk.Text = bytes.Join(lines, []byte("\n"))
	return chunk.Parse()
}

// asWritten undoes the renaming of a repeated key.
func asWritten(key string) string {
	name, _, _ := strings.Cut(key, repeatMark)
	return name
}
