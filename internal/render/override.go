package render

import (
	"maps"
	"path"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/crd2x/crd2x/internal/diag"
)

// Override is a file or block of the user's. One without a name stands for the whole folder.
type Override struct {
	Name string
	Pos  diag.Pos
	// Used means that it replaces something built in, or that a template in use calls it.
	Used bool

	isFile bool
	// nearest is the name that an unused one most likely misspells.
	nearest string
}

// Unused is the warning for an override that no output uses.
func (o Override) Unused() diag.Diagnostic {
	remedy := "`crd2x templates export TARGET` shows the built-in files and blocks; those for one target may lie in a subfolder of its name"
	if o.nearest != "" {
		remedy = `did you mean "` + o.nearest + `"?`
	}
	switch {
	case o.Name == "":
		return diag.Warnf(o.Pos, "this folder holds no template for the target").As("empty-template-folder").Fix("%s", remedy)
	case o.isFile:
		return diag.Warnf(o.Pos, "this file replaces no built-in one, and no template calls it").As("unused-template-file").Fix("%s", remedy)
	}
	return diag.Warnf(o.Pos, "the block %q replaces no built-in one, and no template calls it", o.Name).As("unused-template-block").Fix("%s", remedy)
}

// markUsed follows the calls from the templates that rendering starts with, and reports those that lead nowhere.
func (s *Set) markUsed(starts []string) diag.List {
	var diags diag.List
	used, computesNames := map[string]bool{}, false
	var visit func(name string)
	visit = func(name string) {
		tree, seen := s.trees[name], used[name]
		used[name] = true
		if seen || tree == nil {
			return
		}
		eachCall(tree, func(node parse.Node, callee string) {
			switch {
			case callee == "":
				computesNames = true
			case s.trees[callee] == nil:
				diags.Add(diag.Errorf(s.positionOf(tree, node), "there is no block or file %q", callee).As("unknown-template").
					Fix("%s", diag.DidYouMean(callee, slices.Collect(maps.Keys(s.trees)), "define it, in any file of the folder")))
			default:
				visit(callee)
			}
		})
	}
	for _, name := range starts {
		visit(name)
	}
	for i := range s.Overrides {
		o := &s.Overrides[i]
		o.Used = used[o.Name] || o.isFile && isReadmeOrLicence(o.Name) || !o.isFile && computesNames
		if !o.Used {
			o.nearest = diag.Nearest(o.Name, starts)
		}
	}
	return diags
}

func isReadmeOrLicence(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(path.Base(name)), ".")
	return !strings.HasSuffix(name, Suffix) && (stem == "README" || stem == "LICENSE")
}
