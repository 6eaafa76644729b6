package cycles

import (
	"slices"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func TestCycles(t *testing.T) {
	here, there := &model.Package{}, &model.Package{}
	declare := func(p *model.Package) *model.Decl {
		decl := &model.Decl{Package: p, Type: &model.Type{Kind: model.Object}}
		p.Decls = append(p.Decls, decl)
		return decl
	}
	ref := func(to *model.Decl) *model.Type { return &model.Type{Kind: model.Ref, Decl: to} }
	add := func(to *model.Decl, t *model.Type) { to.Type.Fields = append(to.Type.Fields, &model.Field{Type: t}) }
	root, tree, branch, leaf := declare(here), declare(here), declare(here), declare(there)
	add(root, ref(tree))
	add(tree, &model.Type{Kind: model.Array, Elem: ref(branch)})
	add(branch, ref(tree))
	add(branch, ref(leaf))
	add(leaf, ref(leaf))
	api := &model.API{Packages: []*model.Package{here, there}}

	if all := OfDecls(api); !all.Closes(branch, tree) || !all.Closes(tree, branch) || all.Closes(root, tree) || all.Closes(branch, leaf) {
		t.Error("only tree and branch reach each other")
	}
	if values := OfValues(api); values.Closes(branch, tree) || !values.Closes(leaf, leaf) {
		t.Error("only leaf holds itself by value")
	}
	if !slices.Equal(Order(here.Decls), []*model.Decl{branch, tree, root}) {
		t.Error("want the order branch, tree, root")
	}
	if OfPackages(api).Closes(here, there) {
		t.Error("the import goes one way")
	}
	add(leaf, ref(root))
	if !OfPackages(api).Closes(here, there) {
		t.Error("the import goes both ways")
	}
}
