package config

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// API is what the checks judge by: its inputs, and how Go types among them become CRDs.
type API struct {
	read.Request
	Export api.ExportOptions
	// CRDOutputs have the patches. FilesArePatched means that those apply only to Go types.
	CRDOutputs      []*Output
	FilesArePatched bool
	// ConversionOutputs generate the conversions between versions.
	ConversionOutputs []*Output
	// Switches say which warnings of loading count.
	Switches lint.Switches
	// FlagValues are those of the chart values that the command line gives, which hold for an older config too.
	FlagValues source.ChartValues
}

// LenientExport is for Go types that no crd output describes. Whatever can have a CRD gets one.
var LenientExport = api.ExportOptions{AllowFloats: true, CutRecursion: true}

// exporting is the generator of an output that writes CRDs.
type exporting interface{ ExportOptions() api.ExportOptions }

// API has the inputs at the top of the config and those of its crd outputs, or else those of all outputs.
// The options are those of the first crd output.
func (c *Config) API() API {
	wanted := API{Request: read.Request{Dir: c.defaults.Dir, Options: c.defaults.Shared.Options}, Export: LenientExport, Switches: c.Lint.Switches()}
	wanted.add(c.defaults.Inputs)
	for _, o := range slices.Backward(c.Outputs) {
		if o.Target.Name == "conversion" {
			wanted.ConversionOutputs = append(wanted.ConversionOutputs, o)
		}
		if generator, ok := o.Generator.(exporting); ok {
			wanted.Options, wanted.Export = o.Shared.Options, generator.ExportOptions()
			wanted.CRDOutputs = slices.Insert(wanted.CRDOutputs, 0, o)
			wanted.add(o.Inputs)
		}
	}
	if len(wanted.Inputs) == 0 && !wanted.Cluster {
		for _, o := range slices.Backward(c.Outputs) {
			values := wanted.With(o.ChartValues) // the output with the chart need not be the first
			wanted.Options = o.Shared.Options
			wanted.ChartValues = values
			wanted.add(o.Inputs)
		}
	}
	return wanted
}

func (a *API) add(inputs []source.Input) {
	for _, input := range inputs {
		if !slices.ContainsFunc(a.Inputs, func(known source.Input) bool { return known.Text == input.Text }) {
			a.Inputs = append(a.Inputs, input)
		}
	}
}

// WritesCRDs reports whether the output is one of CRDs.
func (o *Output) WritesCRDs() bool {
	_, ok := o.Generator.(exporting)
	return ok
}
