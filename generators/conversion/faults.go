package conversion

import (
	"fmt"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/diag"
)

// faults reports what would keep the functions from compiling, or from converting every field. Call it after run.
func (e *engine) faults() (diags diag.List) {
	exported := map[string]*function{}
	for _, f := range e.functions {
		if f.Exported || len(f.gaps) > 0 {
			if own := e.code.Func(e.self.Path, f.Name); own != nil {
				diags.Add(diag.Errorf(own.Pos, "%s does not have the signature that its name calls for", f.Name).As("conversion-name").
					Fix("make it func(in *%s, out *%s, s conversion.Scope) error, or rename it", f.In, f.Out))
				continue
			}
		}
		if other := exported[f.Name]; f.Exported && other != nil {
			diags.Add(diag.Errorf(f.to.Named.Pos, "the conversions from %s and from %s would both be called %s", typeID(other.from), typeID(f.from), f.Name).As("conversion-name").
				Fix("names come from the packages' folders, so rename one, or mark the type +%s=false", peerTag))
		} else if f.Exported {
			exported[f.Name] = f
		}
		for i, g := range f.gaps {
			fault := e.gapFault(f, g).Fix("convert it in %s too", f.Name)
			if i == 0 {
				fault = fault.Fix("write the conversion by hand, in a file beside the sources of package %s:\n\n%s", e.self.Name, e.stub(f))
			}
			diags.Add(fault)
		}
	}
	return diags
}

func (e *engine) gapFault(f *function, g gap) diag.Diagnostic {
	owner := f.from
	if f.fromQuery {
		owner = f.to
	}
	pos := owner.Unalias().Named.Pos
	if len(g.From) > 0 {
		pos = g.From[len(g.From)-1].Pos
	}
	fault := diag.Errorf(pos, "%s %s", selector(display(owner), g.From), g.reason).As("unconverted-field")
	if f.usedBy != nil {
		return fault.See(f.usedBy.Pos, "%s needs this conversion", f.usedBy.Name)
	}
	return fault
}

// stub returns a file with the function that the user must write. It compiles as it is.
func (e *engine) stub(f *function) string {
	imports := newImports(e.self)
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n\nfunc %s(in *%s, out *%s, s %s.Scope) error {\n", e.self.Name, f.Name, imports.Type(f.from), imports.Type(f.to), imports.Add(conversionPackage, ""))
	fmt.Fprintf(&text, "\tif err := auto%s(in, out, s); err != nil {\n\t\treturn err\n\t}\n", f.Name)
	for _, g := range f.gaps {
		fmt.Fprintf(&text, "\t// TODO: %s %s.\n", selector(f.gapSide(), g.From), g.reason)
	}
	text.WriteString("\treturn nil\n}\n")
	return string(gowriter.WithImports([]byte(text.String()), imports))
}

// gapSide names the parameter, in or out, that has the fields in f.gaps.
func (f *function) gapSide() string {
	if f.fromQuery {
		return "out"
	}
	return "in"
}
