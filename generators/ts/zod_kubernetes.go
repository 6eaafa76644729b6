package ts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

const (
	quantitySource = "k8s.io/apimachinery/pkg/api/resource.Quantity"
	durationSource = schema.MetaV1 + ".Duration"
)

// nameRules has the built-in groups and kinds whose names are not DNS subdomains. Where a kind has a form of its own,
// such as an IP address, only what holds for every name is checked.
var nameRules = map[string]string{
	"/Namespace":       "dnsLabel",
	"/Service":         "serviceName",
	"apps/StatefulSet": "dnsLabel",
	"batch/CronJob":    "cronJobName",

	"/Event":                             "pathSegment",
	"apiregistration.k8s.io":             "pathSegment",
	"certificates.k8s.io":                "pathSegment",
	"coordination.k8s.io/LeaseCandidate": "pathSegment",
	"networking.k8s.io/IPAddress":        "pathSegment",
	"policy/PodDisruptionBudget":         "pathSegment",
	"rbac.authorization.k8s.io":          "pathSegment",
}

// builtInChecks are the checks of fields of built-in types, with § for the module of the checks.
var builtInChecks = map[string]string{
	"core.v1.Container.name":                     "§name(§dnsLabel)",
	"core.v1.Volume.name":                        "§name(§dnsLabel)",
	"core.v1.PodSpec.nodeSelector":               "§labels()",
	"core.v1.PodTemplateSpec.metadata":           "§templateMetadata()",
	"core.v1.ServiceSpec.selector":               "§labels()",
	"pkg.apis.meta.v1.LabelSelector.matchLabels": "§labels()",
}

// serverChecks spells what the server demands of a field beyond its schema.
func (z *zodModule) serverChecks(decl *model.Decl, f *model.Field) string {
	check := builtInChecks[z.builtIn+"."+f.Name]
	if decl.Type.IsResource && f.Name == "metadata" {
		check = z.metadataCheck(decl.Resource)
	}
	if check == "" || isCustom(f.Type) || f.Type.AcceptsNull() {
		return ""
	}
	return ".check(" + strings.ReplaceAll(check, "§", z.kubernetes("")) + ")"
}

// metadataCheck spells the check of a resource's metadata, with § as in builtInChecks. r is nil for an embedded
// resource.
func (z *zodModule) metadataCheck(r *model.Resource) string {
	if r == nil {
		return "§metadataWithOptionalName(§pathSegment)"
	}
	if z.builtIn == "core.v1.LimitRange" { // the server makes up a name
		return "§metadataWithOptionalName(§dnsSubdomain)"
	}
	if !slices.Contains(r.Verbs, "create") || !slices.Contains(r.Verbs, "get") {
		return "" // the server does not store it: a TokenReview needs no name
	}
	rule, scope := "dnsSubdomain", `"Cluster"`
	if z.builtIn != "" {
		rule = cmp.Or(nameRules[r.Group+"/"+r.Kind], nameRules[r.Group], rule)
	}
	if r.Namespaced {
		scope = `"Namespaced"`
	}
	return "§metadata(§" + rule + ", " + scope + ")"
}

// builtInScalar spells a type that a built-in kind parses as it is decoded, or else is "".
func (z *zodModule) builtInScalar(t *model.Type) string {
	switch {
	case t.Source == quantitySource && t.Kind == model.Union:
		return z.kubernetes("quantity") + "()"
	case t.Source == durationSource && z.builtIn != "":
		return z.kubernetes("goDuration") + "()"
	}
	return ""
}

// zodFormats are those that Zod reads as the API server does.
var zodFormats = map[string]string{"date": "z.iso.date()", "ipv4": "z.ipv4()", "ipv6": "z.ipv6()"}

// formattedString spells a string of a format.
func (z *zodModule) formattedString(format string) string {
	switch format {
	case "date-time", "datetime":
		if z.builtIn != "" || z.pkg.Path == model.MetaPath { // Go decodes these, and demands upper case
			return "z.iso.datetime({ offset: true })"
		}
		return z.kubernetes("dateTime") + "()"
	case "duration":
		return z.kubernetes("duration") + "()"
	}
	return cmp.Or(zodFormats[format], "z.string()") + z.formatRegex(format)
}
