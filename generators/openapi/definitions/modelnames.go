package definitions

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// ModelNameFile is the usual name of the file with a package's OpenAPIModelName methods.
const ModelNameFile = "zz_generated.model_name.go"

const modelPackageTag = "k8s:openapi-model-package"

type modelNamesView struct {
	Package string
	Models  []modelView
}

type modelView struct{ Type, Name string }

// taggedName is the model name that +k8s:openapi-model-package gives a type, or "".
func (s *Source) taggedName(t *goapi.Named) string {
	value := cmp.Or(s.tagsAt(t.Pos).first(modelPackageTag), s.packageTags[t.Package.Path].first(modelPackageTag))
	if words := strings.Fields(value); len(words) > 0 { // a comment may follow
		return words[0] + "." + t.Name
	}
	return ""
}

// ModelNames renders the OpenAPIModelName methods into a file called name. It writes one beside the sources of each
// writable package that has +k8s:openapi-model-package.
func (s *Source) ModelNames(in *target.Input, name string) (result target.Result, diags diag.List) {
	if name == "" {
		return result, nil
	}
	result.AlsoPrune = slices.Clone(in.Snapshot.Go.Emptied)
	for _, root := range s.roots {
		if !root.Writable {
			continue
		}
		result.AlsoPrune = append(result.AlsoPrune, root.Folder)
		view := modelNamesView{Package: root.Name}
		for _, t := range root.Structs() {
			if model := s.taggedName(t); model != "" && !s.NamedByHand[t.ID()] {
				view.Models = append(view.Models, modelView{t.Name, model})
			}
		}
		if len(view.Models) > 0 {
			file, faults := gowriter.Render(in.Templates, ModelNameFile+".tmpl", name, view, gowriter.NewImports(root.Path))
			file.Dir = root.Folder
			result.Files = append(result.Files, file)
			diags.Add(faults...)
		}
	}
	return result, diags
}
