// Package project runs the pipeline: it loads the inputs, has each output generated, and writes or compares the files.
package project

import (
	"cmp"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/load"
	"github.com/crd2x/crd2x/internal/option"
	"github.com/crd2x/crd2x/internal/target"
)

// Shared are the options that a config can set for all outputs at once.
type Shared struct {
	Selection
	load.Options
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
	Inputs []load.Input
	Destination
	Shared
	// Pos is where a config declares the output, and positions where it has each selector and path rule.
	Pos       diag.Pos
	positions map[string]diag.Pos
}

// NewOutput returns an output of a target with the default options.
func NewOutput(t *target.Target) *Output {
	return &Output{Target: t, Generator: t.New(), Dir: "."}
}

// Options lists the options that the output's target takes, bound to the output.
func (o *Output) Options() []*option.Option {
	options := option.Of(&o.Destination)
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

func (o *Output) positionOf(rule string) diag.Pos { return cmp.Or(o.positions[rule], o.Pos) }
