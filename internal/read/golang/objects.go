package golang

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// objectsOf runs a generator of controller-tools, which offers its objects only as YAML.
func (p *Program) objectsOf(generator genall.Generator) api.Objects {
	files, diags := p.run(generator)
	objects := api.Objects{Faults: diags}
	for _, file := range files {
		documents := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(file.data)))
		for {
			object, err := readObject(documents)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				objects.Faults.Add(diag.Errorf(p.firstPos(), "cannot read what controller-tools wrote: %v", err).As("internal").Fix("report this as a bug"))
				break
			}
			objects.Items = append(objects.Items, object)
		}
	}
	return objects
}

func readObject(documents *utilyaml.YAMLReader) (api.Object, error) {
	data, err := documents.Read()
	if err == nil {
		data, err = yaml.YAMLToJSON(data)
	}
	var head metav1.PartialObjectMetadata
	if err == nil {
		err = json.Unmarshal(data, &head)
	}
	return api.Object{Kind: head.Kind, Name: head.Name, Namespace: head.Namespace, JSON: data}, err
}

// checkEach runs check on each marker of a definition in the roots.
func checkEach[T any](program *Program, definition *markers.Definition, check func(T, diag.Pos) diag.List) diag.List {
	var diags diag.List
	eachMarker(program, definition, func(value T, pos diag.Pos) { diags.Add(check(value, pos)...) })
	return diags
}

// eachMarker visits the markers of a definition in the roots. The collector does not keep their positions.
func eachMarker[T any](program *Program, definition *markers.Definition, visit func(T, diag.Pos)) {
	for _, root := range program.roots {
		for _, file := range root.Syntax {
			for _, group := range file.Comments {
				for _, comment := range group.List {
					text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
					if !strings.HasPrefix(text, "+"+definition.Name+":") {
						continue
					}
					if value, err := definition.Parse(text); err == nil { // loading has reported the others
						visit(value.(T), program.Pos(comment.Pos()))
					}
				}
			}
		}
	}
}
