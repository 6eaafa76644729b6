package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Place says what a marker comment stands at, by the rules of controller-tools.
type Place int

// The places.
const (
	Nowhere    Place = iota // in a function, after a field, at the end of a struct
	AtPackage               // on its own at the top level, or above the package clause
	AtType                  // in the doc comment of a type
	AboveType               // in the comment before that: it describes the type if it can, and else the package
	AtField                 // in the doc comment of a field, or the comment before that
	AtOtherDoc              // in the doc comment of a function, variable or constant
)

// Marker is a comment line that starts with a plus sign.
type Marker struct {
	// Text starts with the plus sign.
	Text  string
	Pos   token.Pos
	Place Place
	// Node is the *ast.TypeSpec or *ast.Field that it describes, if any.
	Node ast.Node
}

// Name is the marker without its plus sign and arguments.
func (m Marker) Name() string {
	name, _, _ := strings.Cut(m.Text[1:], "=")
	name, _, _ = strings.Cut(name, " ")
	return strings.TrimSuffix(name, ":")
}

// Markers lists the marker comments of a file with their positions, which controller-tools does not keep.
func Markers(file *ast.File) []Marker {
	places := placesOf(file)
	var found []Marker
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if text := strings.TrimSpace(comment.Text[2:]); comment.Text[1] == '/' && strings.HasPrefix(text, "+") {
				marker := places[group]
				marker.Text, marker.Pos = text, comment.Pos()+token.Pos(strings.Index(comment.Text, "+"))
				found = append(found, marker)
			}
		}
	}
	return found
}

// placesOf gives each comment the Place and Node that a marker in it has.
func placesOf(file *ast.File) map[*ast.CommentGroup]Marker {
	p := placer{comments: file.Comments, places: map[*ast.CommentGroup]Marker{}}
	p.put(Marker{Place: AtPackage}, p.between(file.FileStart, file.Name.Pos())...)
	end := file.Name.End()
	for _, decl := range file.Decls {
		p.put(Marker{Place: AtPackage}, p.between(end, decl.Pos())...)
		p.declaration(decl, end)
		end = decl.End()
	}
	p.put(Marker{Place: AtPackage}, p.between(end, file.FileEnd)...)
	return p.places
}

// commentStarts has the position of the first comment of each type and field that has one.
func commentStarts(file *ast.File) map[ast.Node]token.Pos {
	starts := map[ast.Node]token.Pos{}
	for group, place := range placesOf(file) {
		if start, ok := starts[place.Node]; place.Node != nil && (!ok || group.Pos() < start) {
			starts[place.Node] = group.Pos()
		}
	}
	return starts
}

type placer struct {
	comments []*ast.CommentGroup
	places   map[*ast.CommentGroup]Marker
}

func (p placer) between(from, to token.Pos) []*ast.CommentGroup {
	search := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(p.comments, pos, func(group *ast.CommentGroup, pos token.Pos) int { return int(group.Pos() - pos) })
		return i
	}
	return p.comments[search(from):search(max(from, to))]
}

func (p placer) put(marker Marker, groups ...*ast.CommentGroup) {
	for _, group := range groups {
		p.places[group] = marker
	}
}

// attach gives a node its doc comment and the nearest other comment between from and to.
func (p placer) attach(node ast.Node, doc *ast.CommentGroup, from, to token.Pos, inDoc, above Place) {
	if doc != nil {
		p.put(Marker{Place: inDoc, Node: node}, doc)
		to = doc.Pos()
	}
	if before := p.between(from, to); len(before) > 0 {
		p.put(Marker{Place: above, Node: node}, before[len(before)-1])
	}
}

func (p placer) declaration(decl ast.Decl, from token.Pos) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		p.put(Marker{Place: AtOtherDoc}, decl.Doc)
	case *ast.GenDecl:
		p.put(Marker{Place: AtOtherDoc}, decl.Doc)
		for _, spec := range decl.Specs {
			spec, isType := spec.(*ast.TypeSpec)
			if !isType {
				return
			}
			if decl.Lparen.IsValid() {
				p.attach(spec, spec.Doc, max(from, decl.Lparen), spec.Pos(), AtType, AboveType)
				from = endOf(spec, spec.Comment)
			} else {
				p.attach(spec, decl.Doc, from, decl.Pos(), AtType, AboveType)
			}
			ast.Inspect(spec.Type, p.fields)
		}
	}
}

func (p placer) fields(node ast.Node) bool {
	if syntax, ok := node.(*ast.StructType); ok {
		from := syntax.Fields.Opening
		for _, field := range syntax.Fields.List {
			p.attach(field, field.Doc, from, field.Pos(), AtField, AtField)
			from = endOf(field, field.Comment)
		}
	}
	return true
}

func endOf(node ast.Node, lineComment *ast.CommentGroup) token.Pos {
	if lineComment != nil {
		return lineComment.End()
	}
	return node.End()
}
