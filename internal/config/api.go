package config

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// API describes the API that validate, test, diff and lint work on: its inputs, and how Go types among them become
// CRDs.
type API struct {
	read.Request
	Export api.ExportOptions
	// CRDOutputs are the outputs whose patches apply. FilesArePatched means that the CRD files among the inputs already
	// have those patches, so they apply only to Go types.
	CRDOutputs      []*Output
	FilesArePatched bool
	// ConversionOutputs generate the conversions between versions.
	ConversionOutputs []*Output
	// Switches say which warnings of loading count.
	Switches lint.Switches
	// FlagValues are the chart values from the command line. They also apply when diff reads an older config.
	FlagValues source.ChartValues
}

// LenientExport is used for Go types that no crd output covers. It allows floats and recursion, so that every kind gets
// a CRD if at all possible.
var LenientExport = api.ExportOptions{AllowFloats: true, CutRecursion: true}

// crdExporter is the generator of an output that writes CRDs.
type crdExporter interface{ ExportOptions() api.ExportOptions }

// API collects the inputs at the top of the config and those of its crd outputs. If there are none, it takes the inputs
// of all outputs. The options come from the first crd output.
func (c *Config) API() API {
	wanted := API{Request: read.Request{Dir: c.defaults.Dir, Options: c.defaults.Shared.Options}, Export: LenientExport, Switches: c.Lint.Switches()}
	wanted.add(c.defaults.Inputs)
	for _, o := range slices.Backward(c.Outputs) {
		if o.Target.Name == "conversion" {
			wanted.ConversionOutputs = append(wanted.ConversionOutputs, o)
		}
		if generator, ok := o.Generator.(crdExporter); ok {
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
	_, ok := o.Generator.(crdExporter)
	return ok
}
