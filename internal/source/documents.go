package source

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/helm"
)

// Document is a file of manifests, which can be read more than once.
type Document struct {
	// Name is the file's name in positions.
	Name string
	// Origin moves a position in rendered text to its source. It is nil for a file that is read as it is.
	Origin func(diag.Pos) diag.Pos
	// path is "" for a pipe or rendered text, whose text is kept.
	path string
	text []byte
}

// Text is the content of a document that a Builder made.
func (d Document) Text() []byte { return d.text }

// Open starts to read the document.
func (d Document) Open() (io.ReadCloser, error) {
	if d.path == "" {
		return io.NopCloser(bytes.NewReader(d.text)), nil
	}
	return os.Open(d.path)
}

// Documents finds the YAML and JSON files of some inputs, sorted by name. It takes no folder for a Go package.
// What charts and kustomizations give comes last.
func Documents(dir string, inputs []Input, stdin io.Reader, builder Builder) ([]Document, diag.List) {
	d := discoverer{dir: dir, onlyDocuments: true}
	found := d.discover(inputs, nil)
	for _, input := range append(found.GoPatterns, found.URLs...) {
		d.diags.Add(diag.Errorf(input.Pos, "manifests cannot be read from a URL or from Go packages").As("unreadable-input").
			Fix("name files, folders or globs, or pipe the manifests in as -; the API goes after --api"))
	}
	named := map[string]bool{}
	for _, group := range found.Groups {
		if group.IsFile {
			named[group.Files[0]] = true
		}
	}
	documents := make([]Document, 0, len(found.Files))
	for _, name := range found.Files {
		document := Document{Name: diag.Path(name)}
		var err error
		switch {
		case name == StdinName:
			document.text, err = ReadAll(stdin)
		case named[name] && isPipe(name):
			document.text, err = ReadFile(name)
		case !named[name] && isKustomization(name):
			continue
		default:
			document.path = name
		}
		if err != nil {
			d.diags.Add(Unreadable(document.Name, err))
		}
		documents = append(documents, document)
	}
	for _, group := range found.Groups {
		for _, name := range group.Builds {
			if len(group.Files) > 0 && IsFolder(name) && filepath.Base(group.Name) != helm.MetadataFile {
				continue // the folder stands for its crds/
			}
			built, faults := builder.Build(group.Input, name)
			documents = append(documents, built.Documents...)
			d.diags.Add(faults...)
		}
	}
	return documents, d.diags
}

// Unreadable is the fault of a document that cannot be read.
func Unreadable(name string, err error) diag.Diagnostic {
	return diag.Errorf(diag.Pos{File: name}, "cannot read this input: %v", diag.Cause(err)).As("unreadable-input").Fix("check its path, its permissions and its size")
}

func isPipe(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.Mode().IsRegular()
}

// isKustomization reports whether a file is kustomize's own, which no server is sent.
func isKustomization(name string) bool {
	base := filepath.Base(name)
	return strings.TrimSuffix(base, filepath.Ext(base)) == "kustomization"
}
