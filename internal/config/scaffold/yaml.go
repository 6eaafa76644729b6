package scaffold

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/yamltext"
)

// YAML is the text of the file.
func (c Config) YAML() []byte {
	lines := []string{"# `crd2x generate` writes these outputs, and `crd2x check` fails if one is out of date.", "version: 1"}
	lines = slices.Concat(lines, inputLines(c.inputs), c.remote)
	lines = append(lines, "lock: crd2x.lock # keeps type names as they are when the API changes; commit it", "outputs:")
	for _, o := range c.outputs {
		lines = append(lines, o.lines("  ", c.inputs)...)
	}
	for _, o := range c.offers {
		if o.obstacle != "" {
			lines = append(lines, "  # "+o.obstacle)
		}
		lines = append(lines, o.lines("  # ", c.inputs)...)
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

func (o *output) lines(indent string, defaultInputs []string) []string {
	var own settings
	own.setText("name", o.name)
	if !slices.Equal(o.inputs, defaultInputs) {
		own = append(own, inputLines(o.inputs)...)
	}
	own.setText("out", o.out)
	lines := []string{indent + "- target: " + o.target}
	for _, setting := range append(own, o.settings...) {
		lines = append(lines, indent+"  "+strings.ReplaceAll(setting, "\n", "\n"+indent+"  "))
	}
	return lines
}

func inputLines(inputs []string) []string {
	if len(inputs) == 0 {
		return nil
	}
	lines := []string{"inputs:"}
	for _, input := range inputs {
		lines = append(lines, "  - "+yamltext.Block(input))
	}
	return lines
}
