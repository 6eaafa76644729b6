package pipeline

import (
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// unusedOverrides reports the user's files and blocks that have no effect. Those in a folder that several outputs
// share need only serve one of them.
func unusedOverrides(jobs []*job, others skipped) diag.List {
	type key struct {
		name string
		pos  diag.Pos
	}
	var all []render.Override
	for _, j := range jobs {
		if j.diags.HasErrors() { // its overrides may not have been marked as used
			return nil
		}
		if !others.shareTemplates(j) {
			all = append(all, j.input.Templates.Overrides...)
		}
	}
	isDone := map[key]bool{}
	for _, o := range all {
		isDone[key{o.Name, o.Pos}] = isDone[key{o.Name, o.Pos}] || o.Used
	}
	var diags diag.List
	for _, o := range all {
		if !isDone[key{o.Name, o.Pos}] {
			diags.Add(o.Unused())
			isDone[key{o.Name, o.Pos}] = true
		}
	}
	return diags
}

func templateFiles(jobs []*job) []string {
	var files []string
	for _, j := range jobs {
		if j.input.Templates != nil {
			files = append(files, j.input.Templates.Files...)
		}
	}
	return files
}

// TargetsWithTemplates lists the targets that have built-in templates.
func TargetsWithTemplates(targets target.Table) []string {
	return slices.DeleteFunc(targets.Names(), func(name string) bool { return !render.HasBuiltIn(name) })
}

// ExportTemplates writes a target's built-in templates, or an example set, to dir. They are the user's from then on,
// so they get no mark, and nothing is written if one of them is there with other content.
func ExportTemplates(name, dir string) (written int, diags diag.List) {
	all := output.Set{Target: name}
	for _, source := range render.Exportable(name) {
		all.Files = append(all.Files, output.File{Dir: dir, Path: source.Name, Data: source.Text})
	}
	plan, diags := output.Compare([]output.Set{all}, output.Policy{Check: true})
	if diags.HasErrors() {
		return 0, diags
	}
	missing := output.Set{Target: name}
	for i, change := range plan.Changes[0] {
		switch change.State {
		case output.Missing:
			missing.Files = append(missing.Files, all.Files[i])
		case output.Changed:
			diags.Add(diag.Errorf(diag.File(change.Path), "this file differs from the built-in one, and would be overwritten").As("user-owned-file").
				Fix("export to another folder with -o, or move the file away"))
		}
	}
	if diags.HasErrors() {
		return 0, diags
	}
	_, diags = output.Write([]output.Set{missing}, output.Policy{})
	return len(missing.Files), diags
}
