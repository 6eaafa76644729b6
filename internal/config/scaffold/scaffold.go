// Package scaffold looks at a repository and proposes a config for it.
package scaffold

import (
	"strings"

	"github.com/crd2x/crd2x/internal/yamltext"
)

// Config is a proposed crd2x.yaml.
type Config struct {
	// Found says what sort of repository it is for.
	Found  string
	inputs []string
	// offers are written as comments.
	outputs, offers []output
}

type output struct {
	target, out string
	inputs      []string
	settings    settings
	// obstacle says why generate could not write this output.
	obstacle string
}

// typeScriptOutput turns on what is off by default only so that existing code keeps compiling.
func typeScriptOutput(out string) output {
	return output{target: "ts", out: out, settings: settings{"precise: true"}}
}

// settings are lines of YAML.
type settings []string

// Propose returns a config for the repository at an OS path, or false if it has neither API types nor CRDs.
func Propose(root string) (Config, bool) {
	s := look(root)
	if config, ok := s.goProject(); ok {
		return config, true
	}
	return s.crdProject()
}

// Targets names the config's outputs.
func (c Config) Targets() []string {
	names := make([]string, len(c.outputs))
	for i, o := range c.outputs {
		names[i] = o.target
	}
	return names
}

// Notes says which outputs are commented out because a file of the user's is in their way.
func (c Config) Notes() []string {
	var notes []string
	for _, o := range c.offers {
		if o.obstacle != "" {
			notes = append(notes, o.target+" is commented out: "+o.obstacle)
		}
	}
	return notes
}

// YAML is the text of the file.
func (c Config) YAML() []byte {
	lines := []string{"# `crd2x generate` writes these outputs, and `crd2x check` fails if one is out of date.", "version: 1"}
	lines = append(lines, inputLines(c.inputs, "")...)
	lines = append(lines, "lock: crd2x.lock # keeps type names as they are when the API changes; commit it", "outputs:")
	for _, o := range c.outputs {
		lines = append(lines, o.lines("  ")...)
	}
	for _, o := range c.offers {
		if o.obstacle != "" {
			lines = append(lines, "  # "+o.obstacle)
		}
		lines = append(lines, o.lines("  # ")...)
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

func (o output) lines(indent string) []string {
	lines := append([]string{indent + "- target: " + o.target}, inputLines(o.inputs, indent+"  ")...)
	var own settings
	own.text("out", o.out)
	for _, line := range append(own, o.settings...) {
		lines = append(lines, indent+"  "+line)
	}
	return lines
}

func inputLines(inputs []string, indent string) []string {
	if len(inputs) == 0 {
		return nil
	}
	lines := []string{indent + "inputs:"}
	for _, input := range inputs {
		lines = append(lines, indent+"  - "+yamltext.Block(input))
	}
	return lines
}

// text adds a string unless it is empty.
func (s *settings) text(key, value string) {
	if value != "" {
		*s = append(*s, key+": "+yamltext.Block(value))
	}
}
