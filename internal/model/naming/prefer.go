package naming

import (
	"slices"

	"github.com/crd2x/crd2x/internal/model"
)

// PreferNeutral declares each shared type under its neutral name. It comes after the user's rules, which go by the
// names of the frozen rule, and leaves a type that those have renamed.
func PreferNeutral(api *model.API) {
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			switch i := slices.Index(decl.Aliases, decl.Neutral); {
			case len(decl.Variants) == 0:
			case decl.Name != decl.Foremost:
				renameVariant(decl)
			case i >= 0:
				decl.Name, decl.Aliases[i] = decl.Neutral, decl.Name
				slices.Sort(decl.Aliases)
			}
		}
	}
}

// renameVariant gives the name that the user chose for a type to the variant that had the type's former name.
func renameVariant(decl *model.Decl) {
	has := func(name string) func(*model.Variant) bool {
		return func(v *model.Variant) bool { return v.Name == name || slices.Contains(v.Aliases, name) }
	}
	former := decl.Variants[slices.IndexFunc(decl.Variants, has(decl.Foremost))]
	renamed := former
	if i := slices.IndexFunc(decl.Variants, has(decl.Name)); i >= 0 {
		renamed = decl.Variants[i]
	}
	renamed.Name, renamed.Aliases = decl.Name, slices.Sorted(slices.Values(append(renamed.Aliases, renamed.Name)))
	renamed.Aliases = slices.DeleteFunc(renamed.Aliases, func(name string) bool { return name == decl.Name })
	former.Aliases = slices.DeleteFunc(former.Aliases, func(name string) bool { return name == decl.Foremost })
	decl.Foremost = decl.Name
}
