package config

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/source"
)

// Shared are the options that a config can set for all outputs at once.
type Shared struct {
	Selection
	read.Options
	Stamping
	Tailoring
	Templating
}

// Selection chooses kinds.
type Selection struct {
	Only    []string `key:"only" arg:"SELECTOR" help:"keep only these groups, versions or kinds (example.com, v1, Vm, example.com/v1/Vm)"`
	Exclude []string `key:"exclude" arg:"SELECTOR" help:"leave out these groups, versions or kinds"`
}

// Stamping says what stands at the top of each file.
type Stamping struct {
	Header string `key:"header" arg:"FILE" path:"true" help:"a licence to put at the top of every file"`
	Year   string `key:"year" arg:"YEAR" help:"what the word YEAR in the header stands for"`
}

// Tailoring changes the model.
type Tailoring struct {
	Names map[string]string `key:"names" flag:"name" arg:"PATH=NAME" help:"pin the name of the type at a path (Vm.spec.disks=Disk)"`
	Types map[string]string `key:"types" flag:"type" arg:"PATH=TYPE" help:"use a type of your own for a path or a Go type"`
	Hide  []string          `key:"hide" arg:"PATH" help:"leave out a field (Vm.spec.secret, *.status) or a type"`
	Lock  string            `key:"lock" arg:"FILE" path:"true" help:"a file, to commit, that keeps each type name on its path when the API changes"`
}

// Templating overrides the built-in templates.
type Templating struct {
	Templates string `key:"templates" arg:"DIR" path:"true" help:"a folder of templates that override or add to the built-in ones"`
}

// Destination is where an output goes.
type Destination struct {
	Out string `key:"out" short:"o" arg:"DIR" path:"true" help:"the output folder"`
}

// Output is one target with its inputs and options.
type Output struct {
	Target    *target.Target
	Generator target.Generator
	// Dir is the OS path that Inputs are relative to. Paths in options are already resolved.
	Dir    string
	Inputs []source.Input
	Identity
	Destination
	Shared
	// Pos is where a config declares the output, and positions where it has each selector and path rule.
	Pos       diag.Pos
	positions map[string]diag.Pos
	// ControllerGen is set if the output replaces one of controller-gen's generators. Only then can Sink be other than
	// Disk.
	ControllerGen *target.ControllerGen
	Sink          Sink
}

// Sink is where an output's files go.
type Sink int

// The sinks.
const (
	Disk Sink = iota
	Stdout
	Nowhere
)

// Needs is what the output's generator reads, with the options that it has.
func (o *Output) Needs() target.Needs {
	if generator, ok := o.Generator.(target.Needing); ok {
		return generator.Needs(o.Out == "")
	}
	return o.Target.Needs
}

// Wants is what the output asks of loading.
func (o *Output) Wants() api.Wants {
	if generator, ok := o.Generator.(target.Wanting); ok {
		return generator.Wants()
	}
	return api.Wants{}
}

// NewOutput returns an output of a target with the default options.
func NewOutput(t *target.Target) *Output {
	return &Output{Target: t, Generator: t.New(), Dir: "."}
}

// Options lists the options that the output's target takes, bound to the output.
func (o *Output) Options() []*option.Option {
	options := append(option.Of(&o.Identity), option.Of(&o.Destination)...)
	options = append(options, option.Of(o.Generator)...)
	if !o.Target.IgnoresKinds {
		options = append(options, option.Of(&o.Selection)...)
	}
	if o.Target.Needs.Model {
		options = append(options, option.Of(&o.Tailoring)...)
	}
	options = append(options, option.Of(&o.Templating)...)
	options = append(options, option.Of(&o.Stamping)...)
	return append(options, option.Of(&o.Shared.Options)...)
}

// IdleOptions lists the options that concern only inputs which the target cannot read. They are accepted, but left out
// of the help.
func (o *Output) IdleOptions() []*option.Option {
	return slices.DeleteFunc(option.Of(&o.Shared.Options), func(reading *option.Option) bool {
		switch o.Target.Reads {
		case target.GoOnly:
			return reading.Key == "tags"
		case target.GoOrCRDs:
			return reading.Key != "clusterGroups"
		default:
			return true
		}
	})
}

// PositionOf finds a selector or path rule in the config.
func (o *Output) PositionOf(rule string) diag.Pos { return cmp.Or(o.positions[rule], o.Pos) }

// Validate reports what an output lacks before it can run.
func (o *Output) Validate() diag.List {
	var diags diag.List
	inputsRemedy, outRemedy := "name a file, folder, glob or Go package, or - for standard input", "name it with -o DIR"
	if o.Pos.File != "" {
		inputsRemedy, outRemedy = "add `inputs:` to it, or to the top of the config", "add `out: DIR` to it"
	}
	// A config may give the context once for the outputs that read the cluster.
	if !o.Cluster && (o.Context != "" || len(o.ClusterGroups) > 0) && (o.Pos.File == "" || len(o.Inputs) == 0) {
		diags.Add(diag.Errorf(o.Pos, "a context or groups of a cluster are given, but no cluster is asked for").As("no-cluster").Fix("add --cluster, or `cluster: true` in a config"))
	} else if len(o.Inputs) == 0 && !o.Cluster {
		diags.Add(diag.Errorf(o.Pos, "the %s output has no inputs", o.Target.Name).As("no-inputs").Fix("%s", inputsRemedy))
	}
	if o.Out == "" && !o.Target.BesideSources {
		diags.Add(diag.Errorf(o.Pos, "the %s output has no folder", o.Target.Name).As("no-output-folder").Fix("%s", outRemedy))
	}
	return append(diags, o.validateTemplates()...)
}

// validateTemplates checks the folder of a user's own set.
func (o *Output) validateTemplates() diag.List {
	if o.Target.Name != render.OwnTarget {
		return nil
	}
	if o.Templates == "" {
		remedy := "name their folder with --templates DIR"
		if o.Pos.File != "" {
			remedy = "add `templates: DIR` to it"
		}
		return diag.List{diag.Errorf(o.Pos, "the template output has no templates").As("no-templates").Fix("%s", remedy)}
	}
	templates, _ := filepath.Abs(o.Templates)
	out, _ := filepath.Abs(o.Out)
	if below, err := filepath.Rel(templates, out); o.Out != "" && err == nil && filepath.IsLocal(below) {
		return diag.List{diag.Errorf(o.Pos, "the output folder is inside the folder of templates, so the next run would copy its files").As("output-in-templates").Fix("keep the templates in a folder of their own")}
	}
	return nil
}
