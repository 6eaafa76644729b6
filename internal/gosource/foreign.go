package gosource

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/crd"

	"github.com/crd2x/crd2x/internal/diag"
)

// noteEntry remembers the user's field by which the search has come to a type of another project.
func (s *cycleSearch) noteEntry(ident crd.TypeIdent) {
	if s.program.IsOwn(ident.Package) {
		return
	}
	for _, at := range slices.Backward(s.trail) {
		if s.program.IsOwn(at.from.Package) {
			s.entries = append(s.entries, entry{ident, at})
			return
		}
	}
}

// entry is a type of another project, and the last step in the user's own types on the way to it.
type entry struct {
	foreign crd.TypeIdent
	by      step
}

// stepPos is the field of a step, or else its type.
func (m *crdMaker) stepPos(at step) token.Pos {
	info := m.parser.Types[at.from]
	if field := fieldNamed(info, at.property); field != nil {
		return field.RawField.Pos()
	}
	return info.RawSpec.Pos()
}

// blameEntries moves the errors in other projects' types, which the user cannot mend, to the fields that use them.
func (s *cycleSearch) blameEntries() {
	blamed := map[step]bool{}
	for _, e := range s.entries {
		pkg, info := e.foreign.Package, s.parser.Types[e.foreign]
		if info == nil || len(pkg.Errors) == 0 {
			continue
		}
		from, to := s.program.Pos(info.RawSpec.Pos()), s.program.Pos(info.RawSpec.End())
		pkg.Errors = slices.DeleteFunc(pkg.Errors, func(err packages.Error) bool {
			pos := ParsePos(err.Pos)
			isWithin := err.Kind != packages.TypeError && pos.Compare(from) >= 0 && pos.Compare(to) <= 0
			if isWithin && !blamed[e.by] {
				blamed[e.by] = true
				s.diags.Add(foreignFault(s.program.Pos(s.stepPos(e.by)), e.foreign, err.Msg))
			}
			return isWithin
		})
	}
}

func foreignFault(pos diag.Pos, foreign crd.TypeIdent, original string) diag.Diagnostic {
	name := foreign.Package.PkgPath + "." + foreign.Name
	message, remedy := explain(original)
	switch {
	case name == "time.Time":
		return diag.Errorf(pos, "a CRD cannot be made from time.Time").Fix("use metav1.Time")
	case remedy != floatRemedy:
		remedy = "use a type of your own, or mark the field +kubebuilder:validation:Schemaless and +kubebuilder:pruning:PreserveUnknownFields"
	}
	return diag.Errorf(pos, "in %s: %s", name, message).Fix("%s", remedy)
}
