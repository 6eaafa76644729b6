package source

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/kustomize"
	"github.com/crd2x/crd2x/internal/source/origin"
)

// ChartValues are the options for the charts among the inputs.
type ChartValues struct {
	Values []string          `key:"values" arg:"FILE" path:"true" help:"a file of values for the Helm charts among the inputs"`
	Set    map[string]string `key:"set" help:"a value for those charts, as helm's --set takes it"`
}

// With adds values that take precedence.
func (v ChartValues) With(more ChartValues) ChartValues {
	set := map[string]string{}
	maps.Copy(set, v.Set)
	maps.Copy(set, more.Set)
	return ChartValues{Values: slices.Concat(v.Values, more.Values), Set: set}
}

// Builder makes documents of charts and kustomizations.
type Builder struct {
	ChartValues
	Remote Remote
	// Checkout is the git input that a kustomization may not leave, or nil.
	Checkout *Checkout
	// OnlyCRDs leaves out the other objects of a chart.
	OnlyCRDs bool
	// IsOutput recognises a file that an earlier run wrote, and may be nil. Pending has this run's files, by real path.
	IsOutput func(name string) bool
	Pending  map[string][]byte
}

// Built is the result of rendering a chart or building a kustomization. It leaves out the files in a chart's crds/ that
// are on the disk, which the folder search finds.
type Built struct {
	Documents []Document
	// Files are the OS paths of what it was made from.
	Files []string
	// Texts has the content of the sources that are not on the disk, by their names in positions.
	Texts map[string][]byte
	// EmptyRemedy says what to do if there is no CRD.
	EmptyRemedy string
	// SkippedOutputs means that files were left out because the run makes them from its other inputs.
	SkippedOutputs bool
}

// Build renders a chart or builds a kustomization. name is an item of Group.Builds.
func (b Builder) Build(input Input, name string) (Built, diag.List) {
	if kustomize.IsFile(name) && !IsFolder(name) {
		return b.kustomization(name)
	}
	return b.chart(input, name)
}

func (b Builder) isOutput(name string) bool { return b.IsOutput != nil && b.IsOutput(name) }

func (b *Built) keepTexts(files []origin.File) {
	b.Texts = map[string][]byte{}
	for _, file := range files {
		if file.Path == "" {
			b.Texts[file.Name] = file.Data
		}
	}
}
