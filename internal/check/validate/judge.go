package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

func (v *validator) judge(m manifest) Result {
	result := Result{Case: check.Case{File: m.node.Pos().File, Name: m.title()}}
	if !m.isObject() {
		return v.skip(result, "a document with no apiVersion and kind",
			check.Finding{Diagnostic: diag.Errorf(m.node.Pos(), "the document has no apiVersion and kind").As("missing-kind").Fix("add them, or leave the file out")})
	}
	result.Findings = append(m.headerFindings(), findingsOf(m.faults)...)
	if len(result.Findings) > 0 {
		result.Judged = true
		return result
	}
	gvk := m.groupVersionKind()
	kind, published := v.api.Kinds[gvk.GroupKind()], v.api.Published[gvk.GroupKind()]
	switch {
	case gvk.GroupKind() == crdKind:
		result.Findings = v.judgeCRD(m)
	case kind != nil && slices.Contains(kind.Versions, gvk.Version):
		return v.judgeCustom(result, m, kind)
	case kind != nil:
		result.Findings = []check.Finding{m.unknownVersion(kind.Versions)}
	case published[gvk.Version] != nil:
		result.Findings = v.judgePublished(m, published[gvk.Version])
	case published != nil:
		result.Findings = []check.Finding{m.unknownVersion(slices.Sorted(maps.Keys(published)))}
	default:
		return v.skipKind(result, m)
	}
	result.Judged = true
	return result
}

// headerFindings are the faults for which kubectl sends nothing.
func (m manifest) headerFindings() (findings []check.Finding) {
	for _, key := range []string{"apiVersion", "kind"} {
		if text, _ := m.object[key].(string); text == "" {
			finding := m.finding(key, "missing-kind", key+" not set", "add it")
			if typo := diag.Nearest(key, slices.Sorted(maps.Keys(m.object))); typo != "" && typo != key {
				finding.Pos, finding.Remedy = m.node.Locate(typo), fmt.Sprintf("did you mean %q?", key)
			}
			findings = append(findings, finding)
		}
	}
	if _, err := schema.ParseGroupVersion(m.apiVersion); err != nil {
		findings = append(findings, m.finding("apiVersion", "unknown-version", err.Error(), "write it as GROUP/VERSION"))
	}
	return findings
}

func (v *validator) judgeCustom(result Result, m manifest, kind *check.Kind) Result {
	resource, faults := kind.Resource(m.groupVersionKind().Version)
	if resource == nil {
		return unjudged(result.Case, faults)
	}
	var verdict apiserver.Verdict
	if old, ok := v.old[v.identify(m)]; ok {
		verdict = resource.Update(m.object, convert(old, m.apiVersion, kind, resource))
		result.Findings = conversionWarning(m, old, resource)
	} else {
		verdict = resource.Create(m.object)
	}
	for _, warning := range verdict.Warnings {
		result.Findings = append(result.Findings, m.warning(warning))
	}
	if !v.AllowUnknownFields {
		for _, path := range verdict.Unknown {
			result.Findings = append(result.Findings, m.unknownField(path, func(parent []string) []string { return fieldsAt(resource.Structural, parent) }))
		}
	}
	result.Findings = append(result.Findings, m.refusals(verdict, enumsOf(resource.Structural))...)
	result.Judged = true
	if v.KeepStored && !result.Failed() {
		hideSecrets(verdict.Stored)
		result.Stored = verdict.Stored
	}
	return result
}

func (m manifest) warning(w apiserver.Warning) check.Finding {
	if w.Path == "apiVersion" {
		return asWarning(m.finding(w.Path, "deprecated-version", w.Text, "move the manifest to a newer version"))
	}
	return asWarning(m.finding(w.Path, "server-warning", w.Text, "the server takes it as it is, but change the value when you can"))
}

func (m manifest) noMatches() string {
	return fmt.Sprintf("no matches for kind %q in version %q", m.kind, m.apiVersion)
}

func (m manifest) unknownVersion(served []string) check.Finding {
	remedy := "the API serves no version of it"
	if len(served) > 0 {
		remedy = diag.DidYouMean(m.groupVersionKind().Version, served, "the API serves "+strings.Join(served, ", "))
	}
	return m.finding("apiVersion", "unknown-version", m.noMatches(), remedy)
}

// skipKind passes over a kind that the API lacks, with a warning if it looks like a typo.
func (v *validator) skipKind(result Result, m manifest) Result {
	var kinds, groups []string
	wanted := m.groupVersionKind()
	for _, known := range v.api.GroupKinds() {
		if known.Group == wanted.Group {
			kinds = append(kinds, known.Kind)
		} else if known.Kind == wanted.Kind {
			groups = append(groups, known.Group)
		}
	}
	path, remedy := "kind", diag.DidYouMean(wanted.Kind, kinds, "")
	if remedy == "" && wanted.Group != "" {
		path, remedy = "apiVersion", diag.DidYouMean(wanted.Group, groups, "")
	}
	finding := m.finding(path, "unknown-kind", m.noMatches(), remedy)
	if remedy == "" {
		finding = m.finding("kind", "unknown-kind", m.noMatches(), "add its CRD or OpenAPI document to the API")
	} else {
		result.Findings = []check.Finding{asWarning(finding)}
	}
	return v.skip(result, fmt.Sprintf("the API has no %s of %s", m.kind, m.apiVersion), finding)
}

func (v *validator) skip(result Result, reason string, ifRequired check.Finding) Result {
	if v.RequireKinds {
		result.Findings, result.Judged = []check.Finding{ifRequired}, true
	} else {
		result.Skipped = reason
	}
	return result
}
