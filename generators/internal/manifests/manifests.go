// Package manifests renders files of Kubernetes objects from a template.
package manifests

import (
	"bytes"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

// fileView is what the template receives. Users' templates read these types, so their names are public.
type fileView struct {
	Objects []objectView
}

type objectView struct {
	Kind, Name, Namespace string
	// YAML is the whole object, as controller-gen writes it, with its last line end and no "---".
	YAML string
}

// Render makes the file at path.
func Render(templates *render.Set, template, path string, objects []api.Object, style kubeyaml.Style) (target.File, diag.List) {
	var view fileView
	for _, object := range objects {
		text, err := kubeyaml.FromJSON(object.JSON, style)
		if err != nil {
			return target.File{Path: path}, diag.List{diag.Errorf(diag.Pos{}, "cannot write %s as YAML: %v", object.Name, err).As("invalid-crd").Fix("check its defaults, examples and limits")}
		}
		view.Objects = append(view.Objects, objectView{object.Kind, object.Name, object.Namespace, string(bytes.TrimPrefix(text, []byte("---\n")))})
	}
	data, diags := templates.Execute(template, path, view)
	return target.File{Path: path, Data: data, Replaces: kubeyaml.EarlierRunOf(data)}, diags
}
