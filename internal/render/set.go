// Package render executes a target's templates, with the user's overrides, and escapes text for each language.
package render

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source"
)

// Set is the templates of one target. It is safe for concurrent use.
type Set struct {
	// Files are the OS paths of the user's files, and EmptyFiles those of them that have no text.
	Files, EmptyFiles []string
	// Overrides are the user's files and blocks.
	Overrides []Override

	root      *template.Template
	functions template.FuncMap
	trees     map[string]*parse.Tree
	static    map[string][]byte
	// origins maps the name under which a file was parsed to its path in messages.
	origins map[string]string
	// entries are the files of a user's own set that lead to output.
	entries []Source
}

// Load parses a target's built-in templates, then those in dir, if it is not "", and then those in its subfolder named
// for the target. A file replaces the earlier file of its name, and a {{define}} in any file the block of its name.
func Load(target, dir string) (*Set, diag.List) {
	s := &Set{functions: allFunctions(target == OwnTarget), trees: map[string]*parse.Tree{}, static: map[string][]byte{}, origins: map[string]string{}}
	_, diags := s.add(BuiltIn(target))
	if dir != "" {
		diags.Add(s.addUsers(target, filepath.Clean(dir))...)
	}
	s.root = template.New("").Funcs(s.functions).Option("missingkey=error")
	for name, tree := range s.trees {
		if dir != "" {
			guard(tree)
		}
		_, _ = s.root.AddParseTree(name, tree) // it never fails
	}
	return s, diags
}

// Borrow loads the templates of another target, for a generator that renders those as well as its own. Their overrides
// are added to s. They are read only from the subfolder of dir that is named for that target, since both targets may
// have a file of the same name.
func (s *Set) Borrow(target, dir string) (*Set, diag.List) {
	own := filepath.Join(dir, target)
	if dir == "" || !source.IsFolder(own) {
		return Load(target, "")
	}
	borrowed, diags := Load(target, own)
	s.Files = append(s.Files, borrowed.Files...)
	s.EmptyFiles = append(s.EmptyFiles, borrowed.EmptyFiles...)
	s.Overrides = append(append(s.Overrides, borrowed.Overrides...), Override{Pos: diag.File(filepath.Clean(dir)), Used: true})
	return borrowed, diags
}

func (s *Set) addUsers(target, dir string) diag.List {
	skip, own := isTargetFolder, filepath.Join(dir, target)
	if target == OwnTarget && !source.IsFolder(own) {
		skip = nil // the whole folder is the set, and may well write a folder named docs or client
	}
	sources, diags := readFolder(dir, skip)
	layers := [][]Source{sources}
	if source.IsFolder(own) {
		sources, faults := readFolder(own, nil)
		layers, diags = append(layers, sources), append(diags, faults...)
	}
	starts := slices.Concat(slices.Collect(maps.Keys(s.trees)), slices.Collect(maps.Keys(s.static)))
	for _, layer := range layers {
		overrides, faults := s.add(layer)
		s.Overrides, diags = append(s.Overrides, overrides...), append(diags, faults...)
		for _, file := range layer {
			s.Files = append(s.Files, file.path)
			if strings.TrimSpace(string(file.Text)) == "" {
				s.EmptyFiles = append(s.EmptyFiles, file.path)
			}
		}
	}
	if diags.HasErrors() {
		return diags
	}
	if target == OwnTarget {
		starts = s.findEntries(layers[len(layers)-1])
	}
	diags = s.markUsed(starts)
	s.Overrides = append(s.Overrides, Override{Pos: diag.File(dir), Used: len(s.Files) > 0 || target == OwnTarget})
	return diags
}

// add parses the files of one folder, and lists what they define.
func (s *Set) add(sources []Source) ([]Override, diag.List) {
	var defined []Override
	var diags diag.List
	first := map[string]diag.Pos{}
	for _, source := range sources {
		if !strings.HasSuffix(source.Name, Suffix) {
			s.static[source.Name] = source.Text
			defined = append(defined, Override{Name: source.Name, Pos: diag.Pos{File: source.origin}, isFile: true})
			continue
		}
		trees, err := s.parse(source)
		if err != nil {
			diags.Add(s.fault(err))
		}
		for _, name := range slices.Sorted(maps.Keys(trees)) {
			override := Override{Name: name, Pos: diag.Pos{File: source.origin}, isFile: name == source.Name}
			if !override.isFile {
				override.Pos.Line = defineLine(source.Text, trees[name])
			}
			if pos, twice := first[name]; twice {
				diags.Add(diag.Errorf(override.Pos, "the block %q is defined here and at %s", name, pos).As("duplicate-template-block").Fix("keep one of the two"))
			}
			first[name], s.trees[name] = override.Pos, trees[name]
			defined = append(defined, override)
		}
	}
	return defined, diags
}

// parse returns a file's blocks, and the file itself unless blocks are all that it holds.
func (s *Set) parse(source Source) (map[string]*parse.Tree, error) {
	// text/template puts this name into a format string, so it cannot be the file's path, which may hold a %.
	parseName := "file" + strconv.Itoa(len(s.origins)) + Suffix
	s.origins[parseName] = source.origin
	parsed, err := template.New(parseName).Funcs(s.functions).Parse(string(source.Text))
	if err != nil {
		return nil, err
	}
	trees := map[string]*parse.Tree{}
	for _, t := range parsed.Templates() {
		if t.Name() != parseName {
			trees[t.Name()] = t.Tree
		}
	}
	if len(trees) == 0 || !parse.IsEmptyTree(parsed.Root) {
		trees[source.Name] = parsed.Tree
	}
	return trees, nil
}

// defineLine is the line of a block's {{define}}, which is the last action before its body.
func defineLine(text []byte, tree *parse.Tree) int {
	start := bytes.LastIndex(text[:tree.Root.Pos], []byte(strconv.Quote(tree.Name)))
	if start < 0 {
		start = int(tree.Root.Pos)
	}
	return bytes.Count(text[:start], []byte("\n")) + 1
}

// Static returns a file that is no template, such as the TypeScript runtime.
func (s *Set) Static(name string) []byte { return s.static[name] }
