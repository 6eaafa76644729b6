package conversion

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// registration adds one function to a scheme. In and Out are spelt types.
type registration struct {
	Name, In, Out string
	HandWritten   bool
}

// checkRegistration makes sure that init has a localSchemeBuilder, and that RegisterConversions is not taken.
func checkRegistration(p *goapi.Root, code *goapi.Code) diag.List {
	if own := code.Func(p.Path, "RegisterConversions"); own != nil {
		return diag.List{diag.Errorf(own.Pos, "RegisterConversions is also generated").As("conversion-name").Fix("rename or remove this function")}
	}
	pos := p.Tags.Named(peerTag)[0].Pos
	if p.Declared["localSchemeBuilder"] || p.HiddenFile("register") != "" {
		return nil
	}
	fault := diag.Errorf(pos, "package %s has no localSchemeBuilder for its conversions to register with", p.Name).As("no-scheme-builder")
	if p.Declared["SchemeBuilder"] || p.Declared["AddToScheme"] || !p.HasGroup || len(p.Objects()) == 0 {
		return diag.List{fault.Fix("add `var localSchemeBuilder = &SchemeBuilder` for a runtime.SchemeBuilder, or `var localSchemeBuilder = &SchemeBuilder.SchemeBuilder` for controller-runtime's")}
	}
	fault.Severity = diag.Notice // the register target may be writing it in this run
	return diag.List{fault.Fix("the register target writes one")}
}

// registrations lists the exported functions that were generated, and then those that the package has by hand.
func (e *engine) registrations() (all []registration) {
	for _, f := range e.functions {
		if f.Exported {
			all = append(all, registration{Name: f.Name, In: f.In, Out: f.Out})
		}
	}
	own := slices.SortedFunc(slices.Values(e.handWritten.own), func(a, b *goapi.Func) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range own {
		all = append(all, registration{Name: f.Name, In: e.imports.Type(f.Params[0].Elem), Out: e.imports.Type(f.Params[1].Elem), HandWritten: true})
	}
	return all
}
