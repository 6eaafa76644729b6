package ts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/words"
)

// importView is one `import type * as Name from From`.
type importView struct{ Name, From string }

// namespaces gives modules their local names. These start in lower case, and so never collide with a type.
type namespaces struct {
	byFrom map[string]string
	taken  map[string]bool
}

// reservedWords are the lower-case words that cannot name a namespace, and the ones that generated code needs.
var reservedWords = strings.Fields(`any arguments await bigint boolean break case catch class const continue debugger default delete do else enum eval
	export exports extends false finally for function if implements import in infer instanceof interface keyof kinds let never new null number object
	package private protected public readonly require resources return static string super switch symbol this throw true try type typeof undefined
	unique unknown var void while with yield z`)

// of returns the name of a module, and makes one from label if it has none yet.
func (n *namespaces) of(from, label string) string {
	if n.byFrom == nil {
		n.byFrom, n.taken = map[string]string{}, map[string]bool{}
	}
	if name, ok := n.byFrom[from]; ok {
		return name
	}
	name := lowerCamel(words.Split(label))
	if n.taken[name] {
		name = lowerCamel(words.Split(words.Spelt(label)))
	}
	for n.taken[name] || slices.Contains(reservedWords, name) || name == model.MetaPath && label != model.MetaPath {
		name += "_"
	}
	n.byFrom[from], n.taken[name] = name, true
	return name
}

func lowerCamel(parts []string) string {
	if len(parts) == 0 || parts[0][0] <= '9' {
		parts = append([]string{"x"}, parts...)
	}
	name := strings.ToLower(parts[0])
	for _, part := range parts[1:] {
		name += words.Title(part)
	}
	return name
}

func (n *namespaces) imports() []importView {
	var all []importView
	for from, name := range n.byFrom {
		all = append(all, importView{name, from})
	}
	slices.SortFunc(all, func(a, b importView) int { return cmp.Compare(a.From, b.From) })
	return all
}
