// Package scaffold looks at a repository, proposes a config for it, and tries that config in memory.
package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Config is a proposed crd2x.yaml.
type Config struct {
	// Found says what sort of repository it is for.
	Found string
	Report
	inputs []string
	// remote are the lines that name a cluster, or that offer one.
	remote []string
	// outputs are the active outputs. offers are suggested ones, which are written as comments.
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

// Propose returns a config to be saved at an OS path, or false if there is nothing to generate from.
func Propose(file string, targets target.Table, remote Remote) (Config, bool) {
	s := surveyRepository(filepath.Dir(file))
	if remote.isGiven() {
		return s.remoteProject(remote), true
	}
	p := &project{
		survey: s, file: file, targets: targets,
		replaced: map[*calls.Call]bool{}, callOf: map[string]*calls.Call{}, calledLicence: map[string]settings{},
	}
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
func (c Config) Targets() []string { return lists.Map(c.outputs, (*output).label) }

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
