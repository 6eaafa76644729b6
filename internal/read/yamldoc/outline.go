package yamldoc

import (
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/diag"
)

// Outline keeps where each key and item of a node stands, in a fraction of the node's memory.
type Outline struct {
	source *source
	root   place
}

type place struct {
	// step is a key, or the index of an item.
	step      string
	line, col int32
	inside    []place
}

// Outline is for one who has read the node, and may later have to point into it.
func (n Node) Outline() Outline {
	if n.node == nil {
		return Outline{}
	}
	return Outline{n.source, placeOf(Entry{Key: n, Value: n})}
}

func placeOf(entry Entry) place {
	p := place{step: entry.Name, line: int32(entry.Key.node.Line), col: int32(entry.Key.node.Column)}
	if entry.Value.Kind() == Mapping {
		p.inside = make([]place, 0, entry.Value.Len())
	}
	for inner := range entry.Value.Entries() {
		p.inside = append(p.inside, placeOf(inner))
	}
	for i, item := range entry.Value.Items() {
		p.inside = append(p.inside, placeOf(Entry{strconv.Itoa(i), item, item}))
	}
	return p
}

// Locate is as in Node.
func (o Outline) Locate(path ...string) diag.Pos {
	if o.source == nil {
		return diag.Pos{}
	}
	at := o.root
	for _, step := range path {
		i := slices.IndexFunc(at.inside, func(p place) bool { return p.step == step })
		if i < 0 {
			break
		}
		at = at.inside[i]
	}
	return o.source.pos(int(at.line), int(at.col))
}
