package against

import (
	"slices"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/source"
)

// crdWriter returns the output that writes CRDs at or above a real path, or nil.
func crdWriter(outputs []*config.Output, name string) *config.Output {
	for _, o := range outputs {
		if _, isInside := source.Below(source.RealPath(o.Out), name); isInside && o.Out != "" && o.WritesCRDs() {
			return o
		}
	}
	return nil
}

// withoutOwnCRDs leaves out what the config's crd outputs write, since their sources are among the inputs.
// The files may be missing, or have a kind that is gone.
func withoutOwnCRDs(wanted config.API, outputs []*config.Output) config.API {
	isOutput := func(name string) bool {
		writer := crdWriter(outputs, source.RealPath(name))
		if writer == nil {
			return false
		}
		data, err := source.ReadRegularFile(name)
		return err == nil && mark.Owner(data) == writer.Target.Name
	}
	kept := slices.DeleteFunc(slices.Clone(wanted.Inputs), func(input source.Input) bool {
		start, isPath := input.Start(wanted.Dir)
		if !isPath || crdWriter(outputs, source.RealPath(start)) == nil {
			return false
		}
		found, _ := source.Discover(wanted.Dir, []source.Input{input}) // it need not exist
		return !source.Exists(start) || len(found.GoPatterns) == 0 && !slices.ContainsFunc(found.Files, func(name string) bool { return !isOutput(name) })
	})
	if len(kept) > 0 {
		wanted.Inputs, wanted.Generated.IsOutput = kept, isOutput
	}
	return wanted
}
