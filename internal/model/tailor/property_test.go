package tailor_test

import (
	"flag"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/tailor"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still give another
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// tree is a schema whose keys can be spelt in any order.
type tree struct {
	children map[string]*tree
	isList   bool
	leaf     string
}

// Few keys, chosen to collide: by repetition, by plural, by spelling, and with the words that get special treatment.
var keys = []string{"tls", "rule", "rules", "port", "add", "spec", "list", "fooBar", "foo-bar", "FooBar", "foo", "bar", "env", "*", ""}

func drawTree(t *rapid.T, depth int) *tree {
	node := &tree{isList: depth < 4 && rapid.Bool().Draw(t, "list"), children: map[string]*tree{}}
	if depth == 0 || depth < 4 && rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		node.leaf = rapid.SampledFrom([]string{text, `{"type": "integer"}`, `{"type": "string", "enum": ["a"]}`, `{"type": "string", "enum": ["b"]}`}).Draw(t, "type")
		return node
	}
	for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom(keys), 1, 4, rapid.ID).Draw(t, "keys") {
		node.children[key] = drawTree(t, depth-1)
	}
	return node
}

func (n *tree) spell(t *rapid.T) string {
	schema := n.leaf
	if schema == "" {
		var pairs []string
		for _, key := range rapid.Permutation(slices.Sorted(maps.Keys(n.children))).Draw(t, "order") {
			pairs = append(pairs, key, n.children[key].spell(t))
		}
		schema = object(pairs...)
	}
	if n.isList {
		return listOf(schema)
	}
	return schema
}

var kinds = []string{"Vm", "Disk", "VmPool"}

func drawKinds(t *rapid.T) func() []string {
	trees := []*tree{drawTree(t, 4), drawTree(t, 4), drawTree(t, 4)}
	return func() (docs []string) {
		for i, kind := range kinds {
			docs = append(docs, crd(kind, trees[i].spell(t)))
		}
		return docs
	}
}

func declared(api *model.API) (names []string) {
	for _, decl := range api.Packages[0].Decls {
		names = append(names, decl.Name+"="+strings.Join(decl.Aliases, ","))
	}
	return names
}

func TestOrderRenamesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spell := drawKinds(t)
		first, _ := build(t, tailor.Rules{}, spell()...)
		second, _ := build(t, tailor.Rules{}, rapid.Permutation(spell()).Draw(t, "documents")...)
		if !maps.Equal(meanings(first), meanings(second)) || !slices.Equal(declared(first), declared(second)) {
			t.Fatalf("%v\n%v", declared(first), declared(second))
		}
		checkNames(t, first)
		checkNames(t, first.Split())
	})
}

func TestAKindKeepsItsNamesWhateverComesOrGoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		docs := drawKinds(t)()
		all, _ := build(t, tailor.Rules{}, docs...)
		together := meanings(all)
		for i, kind := range kinds {
			alone, _ := build(t, tailor.Rules{}, docs[i])
			filtered, _ := build(t, tailor.Rules{Filter: tailor.Filter{Only: []string{kind}}}, docs...)
			own := maps.Clone(together)
			maps.DeleteFunc(own, func(name, _ string) bool {
				return !strings.HasPrefix(name, kind) || kind == "Vm" && strings.HasPrefix(name, "VmPool")
			})
			if !maps.Equal(meanings(alone), own) || !maps.Equal(meanings(filtered), own) {
				t.Fatalf("%s alone: %v\nfiltered: %v\nin company: %v", kind, meanings(alone), meanings(filtered), own)
			}
		}
	})
}

func TestAnUnrelatedFieldRenamesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec := drawTree(t, 4)
		before, _ := build(t, tailor.Rules{}, crd("Vm", spec.spell(t)))
		spec.children["brandNew"] = &tree{children: map[string]*tree{"unheardOf": {leaf: text}}}
		after, _ := build(t, tailor.Rules{}, crd("Vm", spec.spell(t)))
		now := meanings(after)
		for name, meaning := range meanings(before) {
			if now[name] != meaning && name != "Vm" && name != "VmSpec" {
				t.Fatalf("%s was %s and is %s", name, meaning, now[name])
			}
		}
	})
}

// checkNames demands valid, unique names, and that every reference goes by a name of its own declaration.
func checkNames(t failer, api *model.API) {
	p, seen := api.Packages[0], map[string]bool{}
	for _, r := range p.Resources {
		seen[r.ListName] = true
	}
	for _, decl := range p.Decls {
		for _, name := range append([]string{decl.Name}, decl.Aliases...) {
			if seen[name] || !token.IsIdentifier(name) || !token.IsExported(name) {
				t.Fatalf("%q is repeated or invalid", name)
			}
			seen[name] = true
		}
		decl.Type.Walk(func(use *model.Type) {
			if use.Kind == model.Ref && use.Name != use.Decl.Name && !slices.Contains(use.Decl.Aliases, use.Name) {
				t.Fatalf("%s refers to %s as %s", decl.Name, use.Decl.Name, use.Name)
			}
		})
	}
}

func FuzzNames(f *testing.F) {
	f.Add("fooBar", "foo_bar", "FooBar")
	f.Add("", "İs", "ſs")
	f.Add("\x00", "\u2028", "*")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		a, b, c = string([]rune(a)), string([]rune(b)), string([]rune(c))
		if a == b || b == c || a == c {
			return
		}
		inner := object(a, shape("x"), b, listOf(shape("y")), c, `{"type": "string", "enum": ["z"]}`)
		api, _ := build(t, tailor.Rules{}, crd("Vm", object(a, inner, b, listOf(shape("p")), c, shape("q"))))
		checkNames(t, api)
		checkNames(t, api.Split())
		if distinct := slices.Compact(slices.Sorted(maps.Values(meanings(api)))); len(distinct) != 8 {
			t.Fatalf("want 8 types, got %q", distinct)
		}
	})
}
