package crd

import (
	"cmp"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// skipsUnestablished reports a CRD that a cluster has stored but does not serve. Only a cluster gives a CRD a uid.
func (r *reader) skipsUnestablished(doc yamldoc.Node) bool {
	var isUnestablished bool
	var conflict string
	for _, condition := range doc.Get("status", "conditions").Items() {
		if condition.Get("status").Text() != "False" {
			continue
		}
		switch condition.Get("type").Text() {
		case "Established":
			isUnestablished = true
		case "NamesAccepted":
			conflict = condition.Get("message").Text()
		}
	}
	if !isUnestablished || doc.Get("metadata", "uid").Text() == "" {
		return false
	}
	name := doc.Get("metadata", "name").Text()
	notice := diag.Warnf(diag.Pos{File: doc.Pos().File}, "skipped %s, which the cluster has not established: %s", name, cmp.Or(conflict, "it is not served yet")).
		As("unestablished-crd").Fix("if you need it, see its conditions with `kubectl describe crd %s`", name)
	notice.Severity = diag.Notice
	r.diags.Add(notice)
	return true
}
