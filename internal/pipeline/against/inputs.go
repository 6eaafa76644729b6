package against

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// absolute spells the inputs that are paths so that they mean the same from any folder.
func absolute(dir string, inputs []source.Input) []source.Input {
	inputs = slices.Clone(inputs)
	for i, input := range inputs {
		if start, isPath := input.Start(dir); isPath && source.Exists(start) {
			inputs[i].Text = filepath.ToSlash(source.Resolve(dir, input.Text))
		}
	}
	return inputs
}

// exists reports whether an input finds a document or Go code.
func exists(dir string, input source.Input) bool {
	found, _ := source.Discover(dir, []source.Input{input}) // what cannot be read is not there
	if len(found.GoPatterns) == 0 {
		return len(found.Files) > 0 || slices.ContainsFunc(found.Groups, func(group source.Group) bool { return len(group.Builds) > 0 })
	}
	start, _ := input.Start(dir)
	if text := found.GoPatterns[0].Text; !strings.HasPrefix(text, ".") && !filepath.IsAbs(text) {
		module, _ := gomod.Find(cmp.Or(gomod.Root(dir), dir)) // the go command reports a faulty one
		if module == nil {
			return gomod.InModule(dir)
		}
		below, isOwn := strings.CutPrefix(text+"/", module.ImportPath+"/")
		if first, _, _ := strings.Cut(text, "/"); !isOwn {
			return strings.Contains(first, ".") // or else it is a folder that is not there
		}
		start, _ = source.Input{Text: "./" + below}.Start(gomod.Root(dir))
	}
	return source.HoldsGo(start)
}

func sameInputs(a, b []source.Input) bool {
	return slices.EqualFunc(a, b, func(a, b source.Input) bool { return a.Text == b.Text })
}

func isStdin(input source.Input) bool { return input.Text == "-" }
