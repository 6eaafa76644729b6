package apiserver

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/version"
)

// Warning is what kubectl would print after "Warning:".
type Warning struct {
	// Path leads to the value that it is about. It is "apiVersion" for a deprecated version.
	Path string
	Text string
}

// ruleWarnings collects the rule failures that ratcheting turns into warnings, because the update did not change their
// values.
type ruleWarnings struct{ verdict *Verdict }

func (w ruleWarnings) AddWarning(_, text string) {
	path, _, _ := strings.Cut(text, ": ")
	warning := Warning{PlainPath(path), text}
	if !slices.Contains(w.verdict.Warnings, warning) {
		w.verdict.Warnings = append(w.verdict.Warnings, warning)
	}
}

// NoField is the server's path for the object as a whole.
const NoField = "<nil>"

// PlainPath is one of the server's paths without NoField, so it is "" for the whole object.
func PlainPath(path string) string { return strings.TrimPrefix(strings.TrimPrefix(path, NoField), ".") }

// requestWarnings are those that come before validation. Like the server, it drops repeated owners from the metadata.
func (r *Resource) requestWarnings(meta *metav1.ObjectMeta) []Warning {
	var warnings []Warning
	if r.Version.Deprecated {
		warnings = append(warnings, Warning{"apiVersion", r.deprecation()})
	}
	if repeated := dropRepeatedOwners(meta); len(repeated) > 0 {
		warnings = append(warnings, Warning{"metadata.ownerReferences", ".metadata.ownerReferences contains duplicate entries; API server dedups owner references in 1.20+, " +
			"and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: " + strings.Join(repeated, ", ")})
	}
	return warnings
}

func (r *Resource) deprecation() string {
	if r.Version.DeprecationWarning != nil {
		return *r.Version.DeprecationWarning
	}
	spec, newest := &r.CRD.Spec, r.Version.Name
	for _, other := range spec.Versions {
		if other.Served && !other.Deprecated && version.CompareKubeAwareVersionStrings(other.Name, newest) > 0 {
			newest = other.Name
		}
	}
	text := fmt.Sprintf("%s/%s %s is deprecated", spec.Group, r.Version.Name, spec.Names.Kind)
	if newest != r.Version.Name {
		text += fmt.Sprintf("; use %s/%s %s", spec.Group, newest, spec.Names.Kind)
	}
	return text
}

func dropRepeatedOwners(meta *metav1.ObjectMeta) (uids []string) {
	var kept []metav1.OwnerReference
	for _, owner := range meta.OwnerReferences {
		if slices.ContainsFunc(kept, func(other metav1.OwnerReference) bool {
			return other.UID == owner.UID && reflect.DeepEqual(other, owner)
		}) {
			uids = append(uids, string(owner.UID))
		} else {
			kept = append(kept, owner)
		}
	}
	meta.OwnerReferences = kept
	return uids
}

var standardFinalizers = []string{metav1.FinalizerOrphanDependents, metav1.FinalizerDeleteDependents, "kubernetes"}

// finalizerWarnings are for the new finalizers that have no domain and path.
func finalizerWarnings(finalizers, old []string) []Warning {
	var warnings []Warning
	for _, name := range slices.Compact(slices.Sorted(slices.Values(finalizers))) {
		if strings.Contains(name, "/") || slices.Contains(standardFinalizers, name) || slices.Contains(old, name) {
			continue
		}
		advice := "prefer a domain-qualified finalizer name"
		if strings.Contains(name, ".") {
			advice += " including a path (/)"
		}
		warnings = append(warnings, Warning{
			fmt.Sprintf("metadata.finalizers[%d]", slices.Index(finalizers, name)),
			fmt.Sprintf("metadata.finalizers: %q: %s to avoid accidental conflicts with other finalizer writers", name, advice),
		})
	}
	return warnings
}
