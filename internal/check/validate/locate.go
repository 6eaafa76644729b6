package validate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// place is the part of a manifest that a path from the server leads to. If the path does not exist, it is the deepest
// part that does.
type place struct {
	// key is the value itself for the whole manifest and for an item of a list.
	key, value yamldoc.Node
	// steps are the keys and indexes that lead here, and rest is the part of the path that the manifest lacks.
	steps []string
	rest  string
}

func (p place) isExact() bool { return p.rest == "" }

// pos is the position of a scalar itself. For a list, a mapping or a null it is that of the key, whose line tells more.
func (p place) pos() diag.Pos {
	if kind := p.value.Kind(); kind == yamldoc.Mapping || kind == yamldoc.List || kind == yamldoc.Null {
		return p.key.Pos()
	}
	return p.value.Pos()
}

// locate follows a path such as spec.rules[0].labels.app.kubernetes.io/name. The server escapes no key, and writes a
// map's after a dot or in brackets, so only the manifest can tell where a key ends.
func locate(root yamldoc.Node, path string) place {
	start := place{key: root, value: root}
	if path != "" {
		start.rest = "." + path
	}
	return start.deepest()
}

func (p place) deepest() place {
	best := p
	try := func(name string, key, value yamldoc.Node) {
		for _, spelling := range []string{"." + name, "[" + name + "]", ".[" + name + "]"} {
			if rest, ok := strings.CutPrefix(p.rest, spelling); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				if found := (place{key, value, append(slices.Clip(p.steps), name), rest}).deepest(); len(found.rest) < len(best.rest) {
					best = found
				}
			}
		}
	}
	if p.isExact() {
		return p
	}
	for entry := range p.value.Entries() {
		try(entry.Name, entry.Key, entry.Value)
	}
	if p.value.Kind() == yamldoc.List {
		index, _, _ := strings.Cut(strings.TrimLeft(p.rest, ".["), "]")
		index, _, _ = strings.Cut(index, ".")
		if item := p.value.Get(index); item != (yamldoc.Node{}) {
			try(index, item, item)
		}
	}
	return best
}

// member narrows a place to the key, value or item that has some text. It is needed because an error about a label has
// only the path metadata.labels.
func (p place) member(text string) place {
	narrowed := func(step string, node yamldoc.Node) place {
		return place{key: node, value: node, steps: append(slices.Clip(p.steps), step)}
	}
	if !p.isExact() {
		return p
	}
	for entry := range p.value.Entries() {
		if entry.Name == text {
			return narrowed(entry.Name, entry.Key)
		}
		if entry.Value.Kind() == yamldoc.String && entry.Value.Text() == text {
			return narrowed(entry.Name, entry.Value)
		}
	}
	for i, item := range p.value.Items() {
		if item.Kind() == yamldoc.String && item.Text() == text {
			return narrowed(strconv.Itoa(i), item)
		}
	}
	return p
}
