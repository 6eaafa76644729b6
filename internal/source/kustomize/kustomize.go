// Package kustomize builds a kustomization with kustomize's own library, without plugins.
package kustomize

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// IsFile reports whether a file has one of the names that kustomize looks for.
func IsFile(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(name))
}

// Reference is a path that a kustomization names, and where. It need not exist.
type Reference struct {
	Path, File string
	Line, Col  int
	// IsResource means that it is listed under resources, bases or components.
	IsResource bool
	// IsRepository means that it is a file:// address, which kustomize clones.
	IsRepository bool
}

// References lists what may be a path in a kustomization and in those that it includes. file is a real path.
// It opens only the real paths that opens allows.
func References(file string, opens func(name string) bool) []Reference {
	w := walker{opens: opens}
	w.file(file)
	return w.references
}

type walker struct {
	opens      func(name string) bool
	seen       []string
	references []Reference
}

func (w *walker) file(name string) {
	name, _ = filepath.EvalSymlinks(name)
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || slices.Contains(w.seen, name) || !w.opens(name) {
		return
	}
	w.seen = append(w.seen, name)
	w.references = append(w.references, Reference{Path: name})
	data, _ := os.ReadFile(name)
	var document yaml.Node
	if yaml.Unmarshal(data, &document) == nil { // the build reports a faulty file
		w.node(name, "", &document)
	}
}

func (w *walker) node(file, key string, node *yaml.Node) {
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode {
			w.node(file, key, child)
		} else if i%2 == 1 {
			w.node(file, node.Content[i-1].Value, child)
		}
	}
	isResource := slices.Contains([]string{"resources", "bases", "components"}, key)
	isPath := isResource || slices.Contains([]string{"path", "patchesStrategicMerge", "configurations", "crds", "files", "envs", "transformers", "generators"}, key)
	if _, name, isLocal := strings.Cut(strings.ToLower(node.Value), "file://"); isPath && isLocal && !strings.Contains(node.Value, "\n") {
		w.references = append(w.references, Reference{Path: name, File: file, Line: node.Line, Col: node.Column, IsRepository: true})
	}
	text := node.Value[strings.LastIndex(node.Value, "=")+1:] // a generator's files may be KEY=PATH
	if !isPath || text == "" || strings.ContainsAny(node.Value, "\n:?") || strings.HasPrefix(text, "github.com/") {
		return
	}
	name := filepath.FromSlash(text)
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(file), name)
	}
	w.references = append(w.references, Reference{Path: name, File: file, Line: node.Line, Col: node.Column, IsResource: isResource})
	for _, base := range konfig.RecognizedKustomizationFileNames() {
		w.file(filepath.Join(name, base))
	}
}

// Build gives the YAML of each object. file is a real path. read is used for every file, and pending says which ones are not yet on the disk.
func Build(file string, read func(name string) ([]byte, error), pending func(name string) bool) (documents [][]byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics at some malformed patches
			err = fmt.Errorf("%v", cause)
		}
	}()
	defer silence()()
	objects, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(overlay{filesys.MakeFsOnDisk(), read, pending}, filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	for _, object := range objects.Resources() {
		text, err := object.AsYAML()
		if err != nil {
			return nil, err
		}
		documents = append(documents, text)
	}
	return documents, nil
}

var silenceLock sync.Mutex

// silence hides the notices of deprecated keys until restore is called. The library has no option for that: it
// writes to os.Stderr and to the standard logger. crd2x's own messages go to a copy of os.Stderr.
func silence() (restore func()) {
	silenceLock.Lock()
	stderr, logged := os.Stderr, log.Writer()
	os.Stderr = nil // a write to a nil file fails, and the library ignores that
	log.SetOutput(io.Discard)
	return func() {
		os.Stderr = stderr
		log.SetOutput(logged)
		silenceLock.Unlock()
	}
}

// overlay is the disk with the files that the run is about to write.
type overlay struct {
	filesys.FileSystem
	read    func(name string) ([]byte, error)
	pending func(name string) bool
}

func (o overlay) ReadFile(name string) ([]byte, error) { return o.read(name) }

func (o overlay) Exists(name string) bool { return o.pending(name) || o.FileSystem.Exists(name) }

func (o overlay) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	if o.pending(name) {
		return filesys.ConfirmedDir(filepath.Dir(name)), filepath.Base(name), nil
	}
	return o.FileSystem.CleanedAbs(name)
}
