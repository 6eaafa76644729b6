package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// linked makes a package in which the type Ti has a field for each of edges[i].
func linked(edges [][]int) *API {
	p := &model.Package{Path: "p"}
	for i := range edges {
		p.Decls = append(p.Decls, &model.Decl{Name: fmt.Sprint("T", i), Package: p, Type: &model.Type{Kind: model.Object}})
	}
	for from, targets := range edges {
		for i, to := range targets {
			list := &model.Type{Kind: model.Array, Elem: &model.Type{Kind: model.Ref, Decl: p.Decls[to]}}
			p.Decls[from].Type.Fields = append(p.Decls[from].Type.Fields, &model.Field{Name: fmt.Sprint("f", i), Type: list})
		}
	}
	return New(&model.API{Packages: []*model.Package{p}}, Options{})
}

func reaches(edges [][]int, from, to int, seen map[int]bool) bool {
	return slices.ContainsFunc(edges[from], func(next int) bool {
		isNew := !seen[next]
		seen[next] = true
		return next == to || isNew && reaches(edges, next, to, seen)
	})
}

func TestGraphAgreesWithPlainSearch(t *testing.T) {
	cases := rapid.Custom(func(t *rapid.T) [][]int {
		n := rapid.IntRange(1, 9).Draw(t, "types")
		return rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3), n, n).Draw(t, "edges")
	})
	for seed := range 500 {
		edges := cases.Example(seed)
		api := linked(edges)
		graph, decls := NewGraph(api), api.Packages[0].Decls
		order := graph.DependencyOrder(decls)
		place := func(list []Decl, i int) int {
			return slices.IndexFunc(list, func(d Decl) bool { return d.ID == decls[i].ID })
		}
		for i, decl := range decls {
			if len(order) != len(decls) || place(order, i) < 0 || decl.Recursive != reaches(edges, i, i, map[int]bool{}) {
				t.Fatalf("%v: T%d is lost, or wrongly has Recursive %t", edges, i, decl.Recursive)
			}
			var uses, wantUses []string
			for j := range decls {
				needs := reaches(edges, i, j, map[int]bool{})
				if needs && !reaches(edges, j, i, map[int]bool{}) && place(order, j) > place(order, i) {
					t.Fatalf("%v: T%d comes before T%d", edges, i, j)
				}
				if (place(graph.Reachable(decl), j) >= 0) != (needs || i == j) {
					t.Fatalf("%v: Reachable of T%d is wrong about T%d", edges, i, j)
				}
				for field, to := range edges[j] {
					if to == i {
						wantUses = append(wantUses, fmt.Sprintf("T%d.f%d", j, field))
					}
				}
			}
			for _, use := range graph.UsedBy(decl) {
				uses = append(uses, use.Decl.Name+"."+use.Field)
			}
			if !slices.Equal(uses, wantUses) {
				t.Fatalf("%v: T%d is used by %v, want %v", edges, i, uses, wantUses)
			}
		}
	}
}

func TestPackageNamesAreDistinctIdentifiers(t *testing.T) {
	api := &model.API{}
	for _, path := range []string{"3d.io/v1", "a-b.io/v1", "a.b.io/v1", "a_b.io/v1", "c-d.io/v1beta1", "meta"} {
		api.Packages = append(api.Packages, &model.Package{Path: path})
	}
	names := lists.Map(New(api, Options{}).Packages, func(p Package) string { return p.Name })
	if want := "x3d_io_v1 a_dash_b_io_v1 a_b_io_v1 a_b_io_v1_ c_d_io_v1beta1 meta"; strings.Join(names, " ") != want {
		t.Errorf("got %v, want %s", names, want)
	}
}

func TestPrintingShowsNoAddress(t *testing.T) {
	if text := fmt.Sprint(*linked([][]int{{0}})); strings.Contains(text, "0x") {
		t.Error(text)
	}
}

func TestReferencesTellTheirCyclesAndConstraints(t *testing.T) {
	p := &model.Package{Path: "p"}
	code := &model.Decl{Name: "Code", Package: p, Type: &model.Type{Kind: model.String, Constraints: &model.Constraints{MaxLength: "3"}}}
	tree := &model.Decl{Name: "Tree", Package: p}
	tree.Type = &model.Type{Kind: model.Object, Fields: []*model.Field{
		{Name: "parent", Type: &model.Type{Kind: model.Ref, Decl: tree}},
		{Name: "children", Type: &model.Type{Kind: model.Array, Elem: &model.Type{Kind: model.Ref, Decl: tree}}},
		{Name: "code", Type: &model.Type{Kind: model.Ref, Decl: code, Constraints: &model.Constraints{MinLength: "1", MaxLength: "9"}}},
	}}
	p.Decls = []*model.Decl{tree, code}
	fields := New(&model.API{Packages: []*model.Package{p}}, Options{}).Packages[0].Decls[0].Type.Fields
	parent, child, use := fields[0].Type, fields[1].Type.Elem, fields[2].Type
	if !parent.Cyclic || !parent.CyclicByValue || parent.Effective != nil {
		t.Errorf("parent is %s", parent)
	}
	if !child.Cyclic || child.CyclicByValue {
		t.Errorf("a child is %s", child)
	}
	if use.Cyclic || use.CyclicByValue || use.Effective.MinLength != "1" || use.Effective.MaxLength != "3" {
		t.Errorf("code is %s", use)
	}
}
