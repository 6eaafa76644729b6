package render

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/render/view"
)

// File is one file that a user's own set made.
type File struct {
	// Path is relative, with slashes, and legal on every OS.
	Path string
	Data []byte
	// Pos is the template or plain file that it came from.
	Pos diag.Pos
}

// findEntries chooses the files that lead to output: all but those that only define blocks, or that another calls.
func (s *Set) findEntries(sources []Source) (names []string) {
	called := map[string]bool{}
	for name, tree := range s.trees {
		eachCall(tree, func(_ parse.Node, callee string) { called[callee] = called[callee] || callee != name })
	}
	for _, source := range sources {
		if _, isStatic := s.static[source.Name]; isStatic && !isReadmeOrLicence(source.Name) || s.trees[source.Name] != nil && !called[source.Name] {
			s.entries, names = append(s.entries, source), append(names, source.Name)
		}
	}
	return names
}

// Render makes the files of a user's own set.
func (s *Set) Render(api *view.API) ([]File, diag.List) {
	type rendered struct {
		files []File
		diags diag.List
	}
	graph := view.NewGraph(api)
	parts := parallel.Map(s.entries, func(source Source) rendered {
		files, diags := s.renderEntry(source, api, graph)
		return rendered{files, diags}
	})
	var all rendered
	for _, part := range parts {
		all.files, all.diags = append(all.files, part.files...), append(all.diags, part.diags...)
	}
	return all.files, all.diags
}

func (s *Set) renderEntry(source Source, api *view.API, graph *view.Graph) ([]File, diag.List) {
	pos := diag.Pos{File: source.origin}
	if strings.Contains(source.Name, "{{") {
		return nil, diag.List{diag.Errorf(pos, "a file's own name is not a template").As("templated-file-name").Fix("give it a plain name, and start each generated file in it with {{file PATH}}")}
	}
	name, isTemplate := strings.CutSuffix(source.Name, Suffix)
	if !isTemplate || len(bytes.TrimSpace(source.Text)) == 0 {
		return []File{{Path: name, Data: source.Text, Pos: pos}}, nil
	}
	w := fileWriter{execution: s.newExecution(), started: map[string]bool{}}
	w.root.Funcs(ownFunctions(api, graph, &w))
	if err := w.root.ExecuteTemplate(w.execution, source.Name, api); err != nil {
		return nil, diag.List{w.fault(err, "")}
	}
	if len(w.paths) == 0 && !isBlank(w.text) {
		w.paths, w.texts = []string{name}, []*bytes.Buffer{w.text}
	}
	files := make([]File, len(w.paths))
	for i, path := range w.paths {
		// Blank lines at the ends come from the actions around the text.
		text := bytes.TrimLeft(bytes.TrimRight(w.texts[i].Bytes(), " \t\n"), "\n")
		files[i] = File{Path: path, Pos: pos}
		if len(text) > 0 {
			files[i].Data = append(text, '\n')
		}
	}
	return files, nil
}

// ownFunctions are those that only a user's own set has.
func ownFunctions(api *view.API, graph *view.Graph, w *fileWriter) template.FuncMap {
	return template.FuncMap{
		"file":            w.start,
		"model":           func() *view.API { return api },
		"lookup":          graph.Lookup,
		"usedBy":          graph.UsedBy,
		"reachable":       graph.Reachable,
		"dependencyOrder": graph.DependencyOrder,
		"fieldNames":      fieldNames,
		"enumNames":       enumNames,
		"mapType":         mapType,
	}
}

// fileWriter cuts the text of an execution into files.
type fileWriter struct {
	*execution
	paths   []string
	texts   []*bytes.Buffer
	started map[string]bool
}

func isBlank(text *bytes.Buffer) bool { return len(bytes.TrimSpace(text.Bytes())) == 0 }

func (w *fileWriter) start(path string) (string, error) {
	names := strings.Split(path, "/")
	if slices.ContainsFunc(names, func(name string) bool {
		return name == "" || name == "." || name == ".." || strings.Contains(name, `\`)
	}) {
		return "", fmt.Errorf("%q is not a path inside the output folder, with / between its parts", path)
	}
	for i, name := range names {
		names[i] = schema.SafeSegment(name) // Windows reserves names such as Aux, which a kind may have
	}
	path = strings.Join(names, "/")
	switch {
	case w.includes > 0:
		return "", errors.New("a file cannot start inside include; call the block with the template action")
	case len(w.paths) == 0 && !isBlank(w.text):
		return "", errors.New("there is text before the first file starts")
	case w.started[strings.ToLower(path)]:
		return "", fmt.Errorf("the file %s is started twice, letter case aside", path)
	case len(w.paths) == maxFiles:
		return "", fmt.Errorf("one template starts more than %d files: this looks endless", maxFiles)
	}
	w.started[strings.ToLower(path)] = true
	w.text, w.steps = &bytes.Buffer{}, 0
	w.paths, w.texts = append(w.paths, path), append(w.texts, w.text)
	return "", nil
}
