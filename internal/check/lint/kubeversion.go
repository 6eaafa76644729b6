package lint

import (
	"fmt"

	"github.com/crd2x/crd2x/internal/check/lint/servers"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

const kubeVersionRuleID = "kube-version"

func kubeVersionRule() Rule {
	const schema = `
type: object
properties:
  address:
    type: string
    maxLength: 45
    `
	return Rule{
		ID: kubeVersionRuleID, Set: Production,
		Reason: "The server that `--kube-version` names refuses the CRD, or takes it and ignores a part. Kubernetes 1.30 refuses this one.",
		Bad:    Example{Schema: schema + "x-kubernetes-validations:\n    - rule: isIP(self)"},
		Good:   Example{Schema: schema + "anyOf: [{format: ipv4}, {format: ipv6}]"},
		Check: func(s *Subject) []Finding {
			if s.KubeMinor == 0 {
				return nil
			}
			return eachCompiled(s.CRDs, func(crd compiledCRD) []Finding { return crd.gaps(s.release()) })
		},
	}
}

func (c compiledCRD) gaps(release servers.Release) []Finding {
	var findings []Finding
	for _, gap := range c.Gaps(release) {
		verb := "refuses"
		if gap.Ignored {
			verb = "silently ignores"
		}
		findings = append(findings, c.findingAt(gap.Place,
			diag.Warnf(c.Manifest.Locate(gap.Place), "Kubernetes %s %s %s, at %s", release, verb, gap.Feature, c.describe(gap.Place)).
				Fix("%s, or require Kubernetes %s", gap.Instead, gap.Since)))
	}
	return findings
}

// OldestServer says which servers take a CRD.
type OldestServer struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	// KubeVersion takes it, and so does every later one. It is left out if the newest does not.
	KubeVersion servers.Release `json:"kubeVersion,omitempty"`
	// Reasons say why the version before refuses it. There are none if that is older than crd2x knows.
	Reasons []string `json:"reasons"`
	// Ignored is what KubeVersion takes and does not act on.
	Ignored []string `json:"ignored,omitempty"`
}

// OldestServers reports on every CRD.
func OldestServers(s *Subject) []OldestServer {
	return eachCompiled(s.CRDs, func(crd compiledCRD) []OldestServer {
		support := crd.Support()
		oldest := OldestServer{Group: crd.Group, Kind: crd.Kind, Reasons: []string{}}
		if support.Since <= servers.Newest {
			oldest.KubeVersion = support.Since
		}
		for _, fault := range support.Faults {
			oldest.Reasons = append(oldest.Reasons, fault.Message)
		}
		for _, gap := range support.Gaps {
			oldest.Reasons = append(oldest.Reasons, fmt.Sprintf("%s refuses %s, at %s", support.Since-1, gap.Feature, crd.describe(gap.Place)))
		}
		for _, cost := range support.Overruns {
			oldest.Reasons = append(oldest.Reasons, fmt.Sprintf("%s refuses %s", support.Since-1, crd.overrun(cost)))
		}
		for _, gap := range support.Ignored {
			oldest.Ignored = append(oldest.Ignored, fmt.Sprintf("%s is ignored before %s", gap.Feature, gap.Since))
		}
		oldest.Ignored = lists.Distinct(oldest.Ignored)
		return []OldestServer{oldest}
	})
}
