// Package markerfile makes the manifests that package markers declare: roles and webhook configurations.
package markerfile

import (
	"strings"

	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/target"
)

func run(program *gosource.Program, generator genall.Generator) ([]target.File, diag.List) {
	made, diags := program.Run(generator)
	files := make([]target.File, len(made))
	for i, file := range made {
		files[i] = target.File{Path: file.Name, Data: file.Data, Replaces: kubeyaml.EarlierRunOf(file.Data)}
	}
	return files, diags
}

// checkEach runs check on each marker of a definition in the roots. The collector does not keep their positions.
func checkEach[T any](program *gosource.Program, definition *markers.Definition, check func(T, diag.Pos) diag.List) diag.List {
	program.Lock()
	defer program.Unlock()
	var diags diag.List
	for _, root := range program.Roots {
		for _, file := range root.Syntax {
			for _, group := range file.Comments {
				for _, comment := range group.List {
					text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
					if !strings.HasPrefix(text, "+"+definition.Name+":") {
						continue
					}
					if value, err := definition.Parse(text); err == nil { // loading has reported the others
						diags.Add(check(value.(T), program.Pos(comment.Pos()))...)
					}
				}
			}
		}
	}
	return diags
}
