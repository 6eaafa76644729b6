// Package manifests renders files of Kubernetes objects from a template.
package manifests

import (
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/target"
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

// Render replaces the text of each file, a series of YAML documents, with what the template makes of it.
func Render(templates *render.Set, template string, files []target.File) (target.Result, diag.List) {
	var diags diag.List
	for i, file := range files {
		data, faults := templates.Execute(template, file.Path, view(string(file.Data)))
		files[i].Data, diags = data, append(diags, faults...)
	}
	return target.Result{Files: files}, diags
}

// throughMetadata ends with the key metadata and all under it, so that a large schema need not be parsed for a name.
var throughMetadata = regexp.MustCompile(`\nmetadata:\n(?:(?: .*)?\n)*`)

// view relies on a machine's layout, in which only a separator and the object's own keys start a line.
func view(text string) (file fileView) {
	const separator = "---\n"
	for document := range strings.SplitAfterSeq(strings.TrimPrefix(text, separator), "\n"+separator) {
		if body, isFollowed := strings.CutSuffix(document, "\n"+separator); isFollowed {
			document = body + "\n"
		}
		var head metav1.PartialObjectMetadata
		if span := throughMetadata.FindStringIndex(document); span != nil {
			_ = yaml.Unmarshal([]byte(document[:span[1]]), &head) // it was written from such a value
		}
		file.Objects = append(file.Objects, objectView{head.Kind, head.Name, head.Namespace, document})
	}
	return file
}
