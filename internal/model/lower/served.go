package lower

import (
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// served leaves out the versions that are not served, and the Go types that only those reach. It reports what is
// wrong with the Go types that remain.
func served(sources []*schema.Package) (kept []*schema.Package, diags diag.List) {
	goTypes, reached := map[string]*schema.Definition{}, map[*schema.Definition]bool{}
	for _, p := range sources {
		for _, d := range p.Definitions {
			if p.GoPath != "" {
				goTypes[d.ID] = d
			}
		}
	}
	var reach func(d *schema.Definition)
	reach = func(d *schema.Definition) {
		if d == nil || reached[d] {
			return
		}
		reached[d] = true
		d.Schema.Walk(func(s *schema.Schema) {
			diags.Add(faultsOf(s)...)
			reach(goTypes[s.Ref])
		})
	}
	for _, d := range goTypes {
		if d.Root || d.Resource != nil && !d.Resource.Unserved {
			reach(d)
		}
	}
	for _, source := range sources {
		p := *source
		p.Definitions = nil
		for _, d := range source.Definitions {
			switch isUnserved := d.Resource != nil && d.Resource.Unserved; {
			case isUnserved && reached[d]: // another type has it as a field
				plain := *d
				plain.Resource, p.Definitions = nil, append(p.Definitions, &plain)
			case reached[d] || !isUnserved && p.GoPath == "":
				p.Definitions = append(p.Definitions, d)
			}
		}
		if len(p.Definitions) > 0 {
			kept = append(kept, &p)
		}
	}
	return kept, diags
}

func faultsOf(s *schema.Schema) (diags diag.List) {
	if s.Go != nil {
		for _, fault := range s.Go.Faults {
			if !fault.OnlyInCRD {
				diags.Add(fault.Diagnostic)
			}
		}
	}
	return diags
}
