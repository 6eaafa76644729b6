// Package scaffold looks at a repository, proposes a config for it, and tries that config in memory.
package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/yamltext"
)

// Config is a proposed crd2x.yaml.
type Config struct {
	// Found says what sort of repository it is for.
	Found string
	Report
	inputs []string
	// remote are the lines that name a cluster, or that offer one.
	remote []string
	// offers are written as comments.
	outputs, offers []*output
}

// Report is what a user must know to trust a config. Each entry is a sentence.
type Report struct {
	Read, Guessed, NotCarried, Deletable []string
	// Trial is nil if the config was not tried.
	Trial *Trial
}

type output struct {
	target, name, out string
	inputs            []string
	settings          settings
	// obstacle says why generate could not write this output.
	obstacle string

	// from are the calls that it replaces, and packages the folders that they read.
	from     []*calls.Call
	packages []string
	// foreign are its inputs in other modules.
	foreign []string
	// parts are the folders of a client that its calls write.
	parts []string
	// copyOf is the folder of the CRDs that it repeats, or "".
	copyOf string
	// isMoved means that its calls write somewhere else, and hasFailed that it failed the trial.
	isMoved, hasFailed bool
	// isMatched means that its settings were compared with the committed CRDs.
	isMatched bool
}

// settings have the YAML of one key each.
type settings []string

// Propose returns a config to be saved at an OS path, or false if there is nothing to generate from.
func Propose(file string, targets target.Table, remote Remote) (Config, bool) {
	s := look(filepath.Dir(file))
	if remote.isGiven() {
		return s.remoteProject(remote), true
	}
	p := &project{survey: s, file: file, targets: targets, replaced: map[*calls.Call]bool{}, callOf: map[string]*calls.Call{}}
	if len(s.apis) > 0 && len(s.deepCopy)+len(s.genclient)+len(s.kubebuilder) > 0 {
		p.goProject()
		return p.Config, true
	}
	var hasCRDs bool
	p.Config, hasCRDs = s.crdProject()
	if hasCRDs {
		p.Trial = p.compare(p.try())
		return p.Config, true
	}
	return s.remoteProject(remote), s.exists("package.json")
}

func addLine(lines *[]string, format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(*lines, line) {
		*lines = append(*lines, line)
	}
}

// typeScriptOutput turns on what is off by default only so that existing code keeps compiling.
func typeScriptOutput(out string) *output {
	return &output{target: "ts", out: out, settings: settings{"precise: true"}}
}

func (o *output) label() string { return cmp.Or(o.name, o.target) }

// Targets names the config's outputs.
func (c Config) Targets() []string {
	names := make([]string, len(c.outputs))
	for i, o := range c.outputs {
		names[i] = o.label()
	}
	return names
}

// Notes says which outputs are commented out because something is in their way.
func (c Config) Notes() []string {
	var notes []string
	for _, o := range c.offers {
		if o.obstacle != "" {
			notes = append(notes, o.target+" is commented out: "+o.obstacle)
		}
	}
	return notes
}

// LacksInputs reports whether the user has yet to say where the API is.
func (c Config) LacksInputs() bool { return slices.Equal(c.remote, remoteOffer()) }

// YAML is the text of the file.
func (c Config) YAML() []byte {
	lines := []string{"# `crd2x generate` writes these outputs, and `crd2x check` fails if one is out of date.", "version: 1"}
	lines = slices.Concat(lines, inputLines(c.inputs, ""), c.remote)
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
	own.text("name", o.name)
	if !slices.Equal(o.inputs, defaultInputs) {
		own = append(own, inputLines(o.inputs, "")...)
	}
	own.text("out", o.out)
	lines := []string{indent + "- target: " + o.target}
	for _, setting := range append(own, o.settings...) {
		lines = append(lines, indent+"  "+strings.ReplaceAll(setting, "\n", "\n"+indent+"  "))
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

func (s *settings) index(key string) int {
	return slices.IndexFunc(*s, func(line string) bool { return strings.HasPrefix(line, key+":") })
}

// set gives a key a value that is YAML already. An empty one removes the key.
func (s *settings) set(key, value string) {
	line := strings.Replace(key+": "+value, ": \n", ":\n", 1)
	switch at := s.index(key); {
	case at >= 0 && value == "":
		*s = slices.Delete(*s, at, at+1)
	case at >= 0:
		(*s)[at] = line
	case value != "":
		*s = append(*s, line)
	}
}

func (s *settings) text(key, value string) {
	if value != "" {
		value = yamltext.Block(value)
	}
	s.set(key, value)
}

func (s *settings) pairs(key string, values map[string]string) {
	var lines []string
	for name, value := range values {
		lines = append(lines, "\n  "+yamltext.Block(name)+": "+yamltext.Block(value))
	}
	slices.Sort(lines)
	s.set(key, strings.Join(lines, ""))
}

func (s *settings) list(key string, items []string) {
	var lines string
	for _, item := range items {
		lines += "\n  - " + yamltext.Block(item)
	}
	s.set(key, lines)
}
