// Package cycles finds the references that close a cycle, among types and among packages.
package cycles

import "github.com/crd2x/crd2x/internal/model"

// OfDecls finds the cycles that any references make.
func OfDecls(api *model.API) Set[*model.Decl] { return Find(Decls(api), referredDecls) }

// OfValues finds the cycles that pass through no array or map. A language that holds structs by value needs a pointer in those.
func OfValues(api *model.API) Set[*model.Decl] {
	return Find(Decls(api), func(decl *model.Decl) []*model.Decl { return heldDecls(decl.Type) })
}

// OfPackages finds the packages that import each other.
func OfPackages(api *model.API) Set[*model.Package] {
	return Find(api.Packages, func(p *model.Package) []*model.Package {
		var referred []*model.Package
		for _, decl := range p.Decls {
			for _, target := range referredDecls(decl) {
				if target.Package != p {
					referred = append(referred, target.Package)
				}
			}
		}
		return referred
	})
}

// Order puts each of decls after those of them that it refers to. A reference to a type that does not come earlier
// closes a cycle, and is the only sort that has to be lazy.
func Order(decls []*model.Decl) []*model.Decl {
	waiting := make(map[*model.Decl]bool, len(decls))
	for _, decl := range decls {
		waiting[decl] = true
	}
	order := make([]*model.Decl, 0, len(decls))
	var visit func([]*model.Decl)
	visit = func(next []*model.Decl) {
		for _, decl := range next {
			if waiting[decl] {
				delete(waiting, decl)
				visit(referredDecls(decl))
				order = append(order, decl)
			}
		}
	}
	visit(decls)
	return order
}

// Decls lists the declarations of all packages.
func Decls(api *model.API) []*model.Decl {
	var decls []*model.Decl
	for _, p := range api.Packages {
		decls = append(decls, p.Decls...)
	}
	return decls
}

func referredDecls(decl *model.Decl) []*model.Decl {
	var referred []*model.Decl
	decl.Type.Walk(func(t *model.Type) {
		if t.Kind == model.Ref {
			referred = append(referred, t.Decl)
		}
	})
	return referred
}

func heldDecls(t *model.Type) []*model.Decl {
	if t.Kind == model.Ref {
		return []*model.Decl{t.Decl}
	}
	var held []*model.Decl
	for _, f := range t.Fields {
		held = append(held, heldDecls(f.Type)...)
	}
	for _, variant := range t.Variants {
		held = append(held, heldDecls(variant)...)
	}
	return held
}
