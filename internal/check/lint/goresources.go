package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

func resourceTypoRule() Rule {
	const spec = "\n\ntype WidgetSpec struct{}"
	return Rule{
		ID: "resource-typo", Set: Production, Check: checkResourceUses,
		Reason: "An RBAC or webhook marker that misspells a resource of the API, its version or its subresource is accepted, and matches nothing: the controller is forbidden, or the webhook is never called.",
		Bad:    Example{Go: "// +kubebuilder:rbac:groups=example.com,resources=widgtes,verbs=get" + spec},
		Good:   Example{Go: "// +kubebuilder:rbac:groups=example.com,resources=widgets,verbs=get" + spec},
	}
}

func checkResourceUses(s *Subject) (findings []Finding) {
	for _, use := range s.goSource().ResourceUses {
		crds := slices.DeleteFunc(slices.Clone(s.Snapshot.CRDs), func(crd *api.CRD) bool { return !slices.Contains(use.Groups, crd.Group) })
		// In a marker that also names another group, an unknown resource may be that one's.
		isAllOwn := !slices.ContainsFunc(use.Groups, func(group string) bool {
			return !slices.ContainsFunc(crds, func(crd *api.CRD) bool { return crd.Group == group })
		})
		for _, resource := range use.Resources {
			name, subresource, _ := strings.Cut(resource, "/")
			if i := slices.IndexFunc(crds, func(crd *api.CRD) bool { return namesOf(crd).Plural == name }); i >= 0 {
				findings = append(findings, findingsOf(slices.Concat(checkSubresource(use, name, subresource), checkWebhookVersions(use, crds[i], s.goSource().UnreadFolders)))...)
			} else if i := slices.IndexFunc(crds, func(crd *api.CRD) bool { return misspells(name, namesOf(crd)) }); i >= 0 && isAllOwn {
				findings = append(findings, Finding{Diagnostic: diag.Warnf(use.Pos, "%s has no resource %s", crds[i].Group, name).Fix("did you mean %s?", namesOf(crds[i]).Plural)})
			}
		}
	}
	return findings
}

func namesOf(crd *api.CRD) *schema.Resource { return crd.Versions[0].Resource }

// misspells reports whether a name is another form of a resource's, or its plural with a typo.
func misspells(name string, r *schema.Resource) bool {
	name, kind := strings.ToLower(name), strings.ToLower(r.Kind)
	forms := []string{r.Plural, r.Singular, kind, kind + "s", kind + "es", r.Plural + "s", r.Plural + "es"}
	return name != "" && slices.Contains(append(forms, r.ShortNames...), name) || isOneEditFrom(name, r.Plural)
}

// isOneEditFrom reports whether two names differ by one typo. It ignores the edits by which real resources differ: at
// the start (vlagents and vmagents), in a digit (ipv4pools and ipv6pools), in one letter of a short word (pools and
// polls), and by a suffix (routes and routers).
func isOneEditFrom(a, b string) bool {
	const prefixLength, shortWord = 3, 8
	if len(a) < len(b) {
		a, b = b, a
	}
	at := 0
	for at < len(b) && a[at] == b[at] {
		at++
	}
	switch {
	case at == len(b) || unicode.IsDigit(rune(a[at])):
		return false
	case len(a) == len(b) && at+1 < len(a) && a[at] == b[at+1] && a[at+1] == b[at] && a[at+2:] == b[at+2:]:
		return true
	case at < prefixLength:
		return false
	case len(a) == len(b):
		return len(a) > shortWord && a[at+1:] == b[at+1:]
	}
	return a[at+1:] == b[at:] && a[at:] != "rs"
}

// checkSubresource reports only a near miss, since a role may name a subresource that no server has.
func checkSubresource(use goapi.ResourceUse, plural, name string) diag.List {
	for _, known := range []string{"status", "scale", "finalizers"} {
		forms := []string{known, known + "s", known + "es", known[:len(known)-1]}
		if name != known && name != "stats" && (slices.Contains(forms, strings.ToLower(name)) || isOneEditFrom(name, known)) {
			return diag.List{diag.Warnf(use.Pos, "%s has no subresource %s", plural, name).Fix("did you mean %s?", known)}
		}
	}
	return nil
}

var versionForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^v[0-9]+((alpha|beta)[0-9]+)?$`) })

// checkWebhookVersions reports the versions in a webhook marker that the kind lacks. It allows a well-formed version
// that may exist elsewhere: one listed along with a known version, or one whose folder lies beside the input packages.
func checkWebhookVersions(use goapi.ResourceUse, crd *api.CRD, unread []string) (faults diag.List) {
	var known []string
	for _, version := range crd.Versions {
		known = append(known, version.Resource.Version)
	}
	matchesSome := slices.ContainsFunc(use.Versions, func(version string) bool { return slices.Contains(known, version) })
	for _, version := range use.Versions {
		mayExist := versionForm().MatchString(version) && (matchesSome || crd.FromGo && slices.Contains(unread, version))
		if version != "*" && !slices.Contains(known, version) && !mayExist {
			faults.Add(diag.Warnf(use.Pos, "%s has no version %s", crd.Kind, version).Fix("%s", diag.DidYouMean(version, known, "use one of "+strings.Join(known, ", "))))
		}
	}
	return faults
}
