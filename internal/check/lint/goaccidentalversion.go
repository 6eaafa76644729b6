package lint

import (
	"github.com/crd2x/crd2x/internal/diag"
)

func accidentalVersionRule() Rule {
	const kind = "// +kubebuilder:storageversion\ntype Widget struct {\n\tmetav1.TypeMeta   `json:\",inline\"`\n\tmetav1.ObjectMeta `json:\"metadata,omitempty\"`\n}"
	const helper = "type Widget struct {\n\tName string `json:\"name\"`\n}"
	return Rule{
		ID: "accidental-version", Set: Production, Check: checkAccidentalVersions,
		Reason: "Any type with a kind's name, in another version of the group, becomes a served version of that kind. A helper struct then gives the CRD a version without metadata, spec or status.",
		Bad:    Example{Go: kind, OtherGo: helper},
		Good:   Example{Go: kind, OtherGo: "// +kubebuilder:skipversion\n" + helper},
	}
}

func checkAccidentalVersions(s *Subject) (findings []Finding) {
	declared := goTypes(s)
	for _, crd := range s.Snapshot.CRDs {
		for _, version := range crd.Versions {
			if t, r := declared[version.ID], version.Resource; t != nil && t.Field("ObjectMeta") == nil && !t.IsObject() {
				findings = append(findings, Finding{
					diag.Warnf(t.Pos, "this type has no metadata, but its name makes it the version %s of the kind %s", r.Version, r.Kind).
						Fix("rename it, or mark it +kubebuilder:skipversion"),
					valueLocation(r, nil),
				})
			}
		}
	}
	return findings
}
