package deepcopy

import (
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// imports names packages as controller-gen does: by the last element of the path, and by more where that is taken.
type imports struct {
	root *goapi.Root
	// names are by import path. taken has them too, and the other names that the code may not declare.
	names map[string]string
	taken map[string]bool
}

func newImports(root *goapi.Root) *imports {
	im := &imports{root: root, names: map[string]string{}, taken: maps.Clone(root.Declared)}
	for _, name := range []string{root.Name, "in", "out", "key", "val", "copied"} {
		im.taken[name] = true
	}
	return im
}

// qualify spells a name of a package, and imports that package.
func (im *imports) qualify(importPath, name string) string {
	if importPath == im.root.Path {
		return name
	}
	if im.names[importPath] == "" {
		alias := ""
		for i, element := range slices.Backward(strings.Split(importPath, "/")) {
			if i == 0 { // controller-gen imports time as timex
				alias += "x"
			}
			alias = asIdentifier(element) + alias
			if token.IsIdentifier(alias) && !im.taken[alias] {
				break
			}
		}
		im.names[importPath] = im.claim(alias)
	}
	return im.names[importPath] + "." + name
}

func asIdentifier(element string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, strings.TrimLeftFunc(element, unicode.IsDigit))
}

// claim takes a name, with a number after it if it is not free.
func (im *imports) claim(name string) string {
	free := name
	for n := 2; im.taken[free]; n++ {
		free = name + strconv.Itoa(n)
	}
	im.taken[free] = true
	return free
}

func (im *imports) declaration() string {
	if len(im.names) == 0 {
		return "import ()"
	}
	var text strings.Builder
	for _, importPath := range slices.Sorted(maps.Keys(im.names)) {
		text.WriteString("\t")
		if im.root.Imports[importPath] != im.names[importPath] {
			text.WriteString(im.names[importPath] + " ")
		}
		text.WriteString(strconv.Quote(importPath) + "\n")
	}
	return "import (\n" + text.String() + ")"
}
