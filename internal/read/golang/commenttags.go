package golang

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// tagsIn reads the lines that start with a plus sign. A group may be nil.
func (p *Program) tagsIn(groups ...*ast.CommentGroup) (tags goapi.Tags) {
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			offset := len("//")
			for line := range strings.Lines(comment.Text[offset:]) {
				if text, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
					if isBlock(comment) {
						text = strings.TrimSuffix(text, "*/")
					}
					name, value, _ := strings.Cut(text, "=")
					pos := p.Pos(comment.Pos() + token.Pos(offset+strings.Index(line, "+")))
					tags = append(tags, goapi.Tag{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value), Pos: pos})
				}
				offset += len(line)
			}
		}
	}
	return tags
}

// packageTags reads the comments above each package clause, and those in doc.go that belong to no declaration.
func (p *Program) packageTags(pkg *loader.Package) (tags goapi.Tags) {
	for _, file := range pkg.Syntax {
		isDoc := filepath.Base(p.fset.File(file.Package).Name()) == "doc.go"
		for _, group := range file.Comments {
			if group.Pos() > file.Package && !isDoc {
				break
			}
			if !slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool { return ownsComment(decl, group) }) {
				tags = append(tags, p.tagsIn(group)...)
			}
		}
	}
	return tags
}

// ownsComment reports whether a comment lies inside a declaration, or is the doc comment of a type.
func ownsComment(decl ast.Decl, group *ast.CommentGroup) bool {
	if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.TYPE && general.Doc == group {
		return true
	}
	return decl.Pos() <= group.Pos() && group.Pos() < decl.End()
}

// typeTags reads a type's doc comment, and the comment that one empty line sets apart above it.
func (p *Program) typeTags(info *markers.TypeInfo) goapi.Tags {
	doc, start := info.RawSpec.Doc, info.RawSpec.Pos()
	if !info.RawDecl.Lparen.IsValid() {
		doc = info.RawDecl.Doc
	}
	if doc != nil {
		start = doc.Pos()
	}
	comments := info.RawFile.Comments
	next, _ := slices.BinarySearchFunc(comments, start, func(group *ast.CommentGroup, pos token.Pos) int { return int(group.Pos() - pos) })
	if next > 0 {
		above := comments[next-1]
		if last := p.fset.PositionFor(above.End(), false).Line; last == p.fset.PositionFor(start, false).Line-2 && above.Pos() > info.RawFile.Package {
			detached := p.tagsIn(above)
			for i := range detached {
				detached[i].Detached = true
			}
			return append(detached, p.tagsIn(doc)...)
		}
	}
	return p.tagsIn(doc)
}

func (p *Program) fieldTags(info markers.FieldInfo) goapi.Tags {
	if info.RawField == nil {
		return nil
	}
	return p.tagsIn(info.RawField.Doc)
}
