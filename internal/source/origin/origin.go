// Package origin traces the lines of a rendered document back to the file that it was made from.
// Lines are matched by the keys above them, so the file need not be valid YAML, nor have its keys in the same order.
package origin

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// File is a template, or another file that a document may come from.
type File struct {
	// Name is the file's name in positions. Path is its OS path, or "" if it is in an archive.
	Name, Path string
	Data       []byte
}

type line struct {
	number, indent int
	text           string
	// path stands for the line's key and those above it.
	path uint64
	// parent indexes the line above with less indentation, or is -1.
	parent int
}

type document struct {
	file               File
	lines              []line
	kind, name, plural string
}

// Index holds the documents of some files.
type Index struct {
	seed      maphash.Seed
	documents []*document
}

// NewIndex reads the files that documents may come from.
func NewIndex(files []File) *Index {
	index := &Index{seed: maphash.MakeSeed()}
	for _, file := range files {
		index.documents = append(index.documents, index.outline(file)...)
	}
	return index
}

func (x *Index) outline(file File) []*document {
	type step struct {
		parent uint64
		key    string
	}
	d := &document{file: file}
	documents := []*document{d}
	for i, raw := range strings.Split(strings.TrimPrefix(string(file.Data), "\ufeff"), "\n") {
		if strings.HasPrefix(raw, "---") {
			d = &document{file: file}
			documents = append(documents, d)
			continue
		}
		rest := strings.TrimLeft(raw, " -")
		l := line{number: i + 1, indent: len(raw) - len(rest), text: strings.TrimSpace(rest), parent: len(d.lines) - 1}
		if l.text == "" || strings.HasPrefix(l.text, "#") || strings.HasPrefix(l.text, "{{") {
			continue
		}
		for l.parent >= 0 && d.lines[l.parent].indent >= l.indent {
			l.parent = d.lines[l.parent].parent
		}
		var above line
		if l.parent >= 0 {
			above = d.lines[l.parent]
		}
		key, value, _ := strings.Cut(l.text, ":")
		l.path, value = maphash.Comparable(x.seed, step{above.path, key}), unquoted(strings.TrimSpace(value))
		switch {
		case key == "kind" && l.parent < 0:
			d.kind = value
		case key == "name" && above.text == "metadata:" && above.parent < 0:
			d.name = value
		case key == "plural" && above.text == "names:":
			d.plural = value
		}
		d.lines = append(d.lines, l)
	}
	return documents
}

func unquoted(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `"`, ""), "'", "")
}

// Trace finds the file that a rendered document was made from, and returns a function that maps a position in the
// document to that file. maker is the template or kustomization that produced the document. A line that has no match in
// any file is attributed to maker.
func (x *Index) Trace(text []byte, maker File) (File, func(diag.Pos) diag.Pos) {
	made := x.outline(File{Data: text})[0]
	from := x.sourceOf(made, maker)
	matches := match(made, from)
	return from.file, func(pos diag.Pos) diag.Pos {
		i, isLine := slices.BinarySearchFunc(made.lines, pos.Line, func(l line, number int) int { return cmp.Compare(l.number, number) })
		if !isLine {
			return diag.Pos{File: maker.Name}
		}
		if own, theirs := made.lines[i], matches[i]; theirs != nil {
			if unquoted(own.text) != unquoted(theirs.text) && !strings.Contains(theirs.text, "{{") && from.file.Name != maker.Name {
				return diag.Pos{File: maker.Name} // a patch has changed the value
			}
			return diag.Pos{File: from.file.Name, Line: theirs.number, Col: max(pos.Col-own.indent+theirs.indent, 1)}
		}
		for ; i >= 0 && from.file.Name == maker.Name; i = made.lines[i].parent { // an action below this key wrote it
			if above := matches[i]; above != nil {
				return diag.Pos{File: maker.Name, Line: above.number, Col: above.indent + 1}
			}
		}
		return diag.Pos{File: maker.Name}
	}
}

// sourceOf picks the source document with the same kind and name. It prefers one in the maker's own file. Otherwise it
// takes the longest, since a patch has the same name too. If no name matches, it takes the only document of the kind.
func (x *Index) sourceOf(made *document, maker File) *document {
	var named, own, all []*document
	for _, d := range x.documents {
		if d.kind != made.kind || d.kind == "" {
			continue
		}
		all = append(all, d)
		if d.file.Name == maker.Name {
			own = append(own, d)
		}
		if d.name == made.name {
			named = append(named, d)
		}
	}
	for _, d := range own {
		if d.name == made.name || d.plural != "" && d.plural == made.plural {
			return d
		}
	}
	switch {
	case len(own) == 1:
		return own[0]
	case len(named) > 0:
		return slices.MaxFunc(named, func(a, b *document) int { return cmp.Compare(len(a.lines), len(b.lines)) })
	case len(all) == 1:
		return all[0]
	}
	return &document{file: maker}
}

// match finds, for each line of made, the line of from that has the same path of keys, or nil. Lines that share a path
// are paired in order. If the two sides have different numbers of them, a line needs a single candidate or a unique
// text.
func match(made, from *document) []*line {
	theirs, own := map[uint64][]*line{}, map[uint64][]int{}
	for i := range from.lines {
		theirs[from.lines[i].path] = append(theirs[from.lines[i].path], &from.lines[i])
	}
	for i, l := range made.lines {
		own[l.path] = append(own[l.path], i)
	}
	matches := make([]*line, len(made.lines))
	for path, indexes := range own {
		for n, i := range indexes {
			candidates := theirs[path]
			if len(candidates) == len(indexes) {
				candidates = candidates[n : n+1]
			} else if len(candidates) > 1 {
				candidates = slices.DeleteFunc(slices.Clone(candidates), func(l *line) bool { return l.text != made.lines[i].text })
			}
			if len(candidates) == 1 {
				matches[i] = candidates[0]
			}
		}
	}
	return matches
}
