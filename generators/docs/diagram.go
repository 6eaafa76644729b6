package docs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// diagramView shows which types a kind's types hold, from left to right. Its lengths are in pixels.
type diagramView struct {
	Width, Height int
	Boxes         []boxView
	Edges         []edgeView
}

type boxView struct {
	X, Y, Width          int
	Label, Name, Address string
	// Class is "root", "repeated" for a type that has a box further left, or "". More counts the types not shown under it.
	Class string
	More  int
}

// edgeView has an SVG path, and the fields that it stands for.
type edgeView struct{ Path, Fields string }

// A diagram helps only while it can be taken in at a glance.
const (
	minBoxes, maxRows, maxColumns = 5, 28, 5
	maxWidth, maxLabelLength      = 1150, 34

	boxHeight, rowHeight, columnGap, boxPadding = 26, 34, 40, 10
)

type box struct {
	boxView
	decl *model.Decl
	// children are laid out beside the box. holds also has the boxes that some other box reached first.
	children, holds []*box
	fields          map[*box][]string
}

// diagram returns nil for a kind that is too simple or too wide for one.
func (v *viewer) diagram(root *model.Decl) *diagramView {
	var best *diagramView
	for depth := 2; depth <= maxColumns; depth++ {
		columns := v.boxColumns(root, depth)
		view := layOut(columns)
		if len(columns) < depth || view.Height > maxRows*rowHeight || view.Width > maxWidth {
			break
		}
		best = view
	}
	if best == nil || len(best.Boxes) < minBoxes {
		return nil
	}
	return best
}

func (v *viewer) boxColumns(root *model.Decl, depth int) [][]*box {
	columns := [][]*box{{v.box(root, root.Resource.Kind, root, "root")}}
	drawn := map[*model.Decl]bool{root: true}
	for {
		var column []*box
		inColumn := map[*model.Decl]*box{}
		for _, parent := range columns[len(columns)-1] {
			if parent.Class == "repeated" || v.entries[parent.decl] == nil {
				continue
			}
			for _, f := range parent.decl.Type.Fields {
				for _, inner := range objectsIn(f.Type) {
					child := inColumn[inner.Decl]
					if child == nil {
						child = v.box(inner.Decl, inner.Name, root, "")
						if drawn[inner.Decl] {
							child.Class = "repeated"
						}
						inColumn[inner.Decl], drawn[inner.Decl] = child, true
						column = append(column, child)
						parent.children = append(parent.children, child)
					}
					if parent.fields[child] == nil {
						parent.holds = append(parent.holds, child)
					}
					parent.fields[child] = append(parent.fields[child], f.Name)
				}
			}
			if len(columns) == depth {
				parent.More, parent.children, parent.holds = len(parent.holds), nil, nil
			}
		}
		if len(column) == 0 || len(columns) == depth {
			return columns
		}
		columns = append(columns, column)
	}
}

func (v *viewer) box(decl *model.Decl, name string, root *model.Decl, class string) *box {
	label := []rune(name)
	if decl.Derived && decl.Known == "" {
		name = ownName(decl, name, root)
		label = []rune(cmp.Or(strings.TrimPrefix(name, root.Name), name))
	}
	if len(label) > maxLabelLength {
		label = slices.Concat([]rune("…"), label[len(label)-maxLabelLength+1:])
	}
	const tenthsPerCharacter = 73 // of a 12px monospaced font
	return &box{decl: decl, fields: map[*box][]string{}, boxView: boxView{
		Label: v.text(string(label)), Name: v.text(name), Address: render.HTMLLink(v.addressOf(decl, name)), Class: class,
		Width: len(label)*tenthsPerCharacter/10 + 2*boxPadding,
	}}
}

// ownName picks, among the generated names of a shared type, one that starts with the name of the kind in the diagram.
func ownName(decl *model.Decl, name string, root *model.Decl) string {
	all := append([]string{name, decl.Name}, decl.Aliases...)
	return all[max(slices.IndexFunc(all, func(name string) bool { return strings.HasPrefix(name, root.Name) }), 0)]
}

// layOut gives each leaf a row, and centres each other box on its children.
func layOut(columns [][]*box) *diagramView {
	view := &diagramView{}
	for _, column := range columns {
		width := slices.MaxFunc(column, func(a, b *box) int { return a.Width - b.Width }).Width
		for _, b := range column {
			b.X, b.Width = view.Width+1, width
		}
		view.Width += width + columnGap
	}
	var place func(*box)
	place = func(b *box) {
		if len(b.children) == 0 {
			b.Y, view.Height = view.Height+(rowHeight-boxHeight)/2, view.Height+rowHeight
			return
		}
		for _, child := range b.children {
			place(child)
		}
		b.Y = (b.children[0].Y + b.children[len(b.children)-1].Y) / 2
	}
	place(columns[0][0])
	for _, b := range slices.Concat(columns...) {
		view.Boxes = append(view.Boxes, b.boxView)
		for _, held := range b.holds {
			from, to, bend := b.Y+boxHeight/2, held.Y+boxHeight/2, held.X-columnGap/2
			view.Edges = append(view.Edges, edgeView{
				Path:   fmt.Sprintf("M%d %dC%d %d %d %d %d %d", b.X+b.Width, from, bend, from, bend, to, held.X, to),
				Fields: render.HTMLText(strings.Join(b.fields[held], ", ")),
			})
		}
	}
	return view
}
