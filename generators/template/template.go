// Package template renders a user's own templates, for a language that crd2x does not know.
package template

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/render/view"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    render.OwnTarget,
	Summary: "Files in any language, from your own templates",
	Example: `  crd2x template config/crd/bases --templates python -o src/k8s
  crd2x template ./api/... --templates ocaml -o lib --var library=k8s --comment "ml=(* *)"`,
	Needs: target.Needs{Model: true},
	New:   func() target.Generator { return &options{} },
}

type options struct {
	view.Options
	Comments map[string]string `key:"comments" flag:"comment" arg:"EXTENSION=SYNTAX" help:"how to mark files of an unknown extension or name (f90=!, \"ml=(* *)\", Makefile=#)"`
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	var result target.Result
	syntaxes, diags := o.syntaxes(in.Pos)
	if diags.HasErrors() {
		return result, diags
	}
	files, diags := in.Templates.Render(view.New(in.API, o.Options))
	if len(files) == 0 && !diags.HasErrors() {
		diags.Add(diag.Errorf(in.Pos, "the templates made no file").As("nothing-to-generate").Fix("NAME%s makes the file NAME, or one file for each {{file PATH}} in it", render.Suffix))
	}
	origins := map[string]diag.Pos{}
	for _, file := range files {
		syntax, faults := syntaxOf(file, syntaxes)
		if other, taken := origins[strings.ToLower(file.Path)]; taken {
			faults.Add(diag.Errorf(file.Pos, "this and %s both make the file %s, letter case aside", other, file.Path).As("output-path-clash").Fix("give the files different names"))
		}
		origins[strings.ToLower(file.Path)] = file.Pos
		diags.Add(faults...)
		if !faults.HasErrors() {
			result.Files = append(result.Files, target.File{Path: file.Path, Data: file.Data, Comment: syntax})
		}
	}
	return result, diags
}

// syntaxes parses the comment option. The keys of the result are in lower case, with no leading dot.
func (o *options) syntaxes(pos diag.Pos) (map[string]mark.Syntax, diag.List) {
	var diags diag.List
	syntaxes := map[string]mark.Syntax{}
	for _, key := range slices.Sorted(maps.Keys(o.Comments)) {
		var syntax mark.Syntax
		parts := strings.Fields(o.Comments[key])
		if len(parts) > 0 {
			syntax.Open = parts[0]
		}
		if len(parts) > 1 {
			syntax.Close = parts[1]
		}
		// A mark that could not be found again would leave the file neither replaceable nor prunable.
		if marked, _ := mark.Stamp(nil, syntax, render.OwnTarget, mark.Licence{}); syntax.Open == "" || len(parts) > 2 || mark.Owner(marked) != render.OwnTarget {
			diags.Add(diag.Errorf(pos, "%q cannot be the comment syntax of %s files", o.Comments[key], key).As("invalid-comment-syntax").
				Fix(`write what starts a comment, then a space and what ends it, if anything: "#", "(* *)"; it may hold no letters, and not start with one of "~>|`))
		}
		syntaxes[strings.ToLower(strings.TrimPrefix(key, "."))] = syntax
	}
	return syntaxes, diags
}

func syntaxOf(file render.File, syntaxes map[string]mark.Syntax) (mark.Syntax, diag.List) {
	if bytes.IndexByte(file.Data, 0) >= 0 {
		return mark.Syntax{}, diag.List{diag.Errorf(file.Pos, "%s is not text, so it cannot be marked as generated", file.Path).As("unmarkable-file").
			Fix("keep binary files out of the folder of templates, and quote text from an input")}
	}
	name := strings.TrimPrefix(path.Base(file.Path), ".")
	kind := name[strings.LastIndexByte(name, '.')+1:] // the extension, or the name if it has none
	for _, key := range []string{name, kind} {
		if syntax, ok := syntaxes[strings.ToLower(key)]; ok {
			return syntax, nil
		}
	}
	if syntax, ok := mark.SyntaxOf(file.Path); ok {
		return syntax, nil
	}
	return mark.Syntax{}, diag.List{diag.Errorf(file.Pos, "cannot mark %s files as generated: their comment syntax is unknown", kind).As("unknown-comment-syntax").
		Fix(`give it with the comment option, as in --comment "%s=#" or --comment "%[1]s=(* *)"`, kind)}
}
