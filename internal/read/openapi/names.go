package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
)

const (
	machinery  = "io.k8s.apimachinery.pkg."
	metaPrefix = machinery + "apis.meta.v1"
	apiPrefix  = "io.k8s.api."
)

var (
	endsInVersion = regexp.MustCompile(`^(.+)[./](v\d+(?:(?:alpha|beta)\d+)?)$`)
	// copySuffix is what the API server adds when two of the documents that it merges disagree on a type.
	copySuffix = regexp.MustCompile(`_v\d+$`)
	nonWord    = regexp.MustCompile(`[^a-z0-9]+`)
)

// split cuts io.k8s.api.apps.v1.Deployment into io.k8s.api.apps.v1 and Deployment. A name that is not qualified like
// that stays whole, and gets the document's title as its prefix.
func (r *reader) split(full string) (prefix, name string) {
	dot := strings.LastIndexByte(full, '.')
	if dot <= 0 || dot == len(full)-1 {
		return r.title, full
	}
	prefix, name = full[:dot], full[dot+1:]
	switch {
	case prefix == metaPrefix:
		return schema.MetaV1, name // the ID that Go input has too
	case r.hasKinds || strings.HasPrefix(prefix, "io.k8s.") || endsInVersion.MatchString(prefix):
		return prefix, name
	}
	return r.title, full
}

func titlePrefix(title string) string {
	const maxLength = 60
	words := nonWord.ReplaceAllString(strings.ToLower(title), "-")
	return cmp.Or(strings.Trim(words[:min(len(words), maxLength)], "-"), "schemas")
}

// customPrefix is how the API server starts the name of a CRD's schema.
func customPrefix(kind gvk) string {
	labels := strings.Split(kind.Group, ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".") + "." + kind.Version
}

// goType is the Go type behind one of Kubernetes' own schemas, or "".
func goType(prefix, name string) string {
	if rest, ok := strings.CutPrefix(prefix, apiPrefix); ok {
		prefix = "k8s.io/api/" + strings.ReplaceAll(rest, ".", "/")
	} else if prefix != schema.MetaV1 {
		return ""
	}
	return prefix + "." + copySuffix.ReplaceAllString(name, "")
}

// irregularGroups are the packages of k8s.io/api whose group is not their name plus .k8s.io.
var irregularGroups = map[string]string{
	"core": "", "apps": "apps", "autoscaling": "autoscaling", "batch": "batch", "extensions": "extensions", "policy": "policy",
	"rbac": "rbac.authorization.k8s.io", "flowcontrol": "flowcontrol.apiserver.k8s.io", "apiserverinternal": "internal.apiserver.k8s.io",
}

// packageOf derives a package from a prefix alone, for types that have no kind beside them to give the group.
func packageOf(prefix string) schema.Package {
	if prefix == schema.MetaV1 {
		return schema.Package{Path: schema.MetaPath}
	}
	parts := endsInVersion.FindStringSubmatch(prefix)
	switch {
	case strings.EqualFold(prefix, schema.MetaPath):
		return schema.Package{Path: prefix + "-api"}
	case parts == nil:
		return schema.Package{Path: schema.SafeSegment(prefix)}
	}
	name, isOwn := strings.CutPrefix(parts[1], apiPrefix)
	if !isOwn {
		return schema.Package{Path: schema.PackagePath(parts[1], parts[2])}
	}
	group, irregular := irregularGroups[name]
	if !irregular {
		group = name + ".k8s.io"
	}
	return apiPackage(group, parts[2])
}

func apiPackage(group, version string) schema.Package {
	return schema.Package{Path: schema.PackagePath(group, version), Group: group, Version: version}
}

// wireType returns what stands in place of a type that has its own JSON encoding, or that crd2x has built in.
func wireType(name string) *schema.Schema {
	name, ok := strings.CutPrefix(name, machinery)
	if !ok {
		return nil
	}
	name = copySuffix.ReplaceAllString(name, "")
	switch name {
	case "apis.meta.v1.ObjectMeta", "apis.meta.v1.ListMeta", "apis.meta.v1.OwnerReference", "apis.meta.v1.ManagedFieldsEntry":
		return &schema.Schema{Ref: schema.MetaV1 + strings.TrimPrefix(name, "apis.meta.v1")}
	case "apis.meta.v1.Time", "apis.meta.v1.MicroTime":
		return &schema.Schema{Type: "string", Format: "date-time", Source: schema.MetaV1 + strings.TrimPrefix(name, "apis.meta.v1")}
	case "apis.meta.v1.Duration":
		return &schema.Schema{Type: "string", Source: schema.MetaV1 + ".Duration"}
	case "apis.meta.v1.FieldsV1", "runtime.RawExtension":
		return &schema.Schema{Type: "object", PreserveUnknownFields: true}
	case "util.intstr.IntOrString":
		return &schema.Schema{IntOrString: true, Source: "k8s.io/apimachinery/pkg/util/intstr.IntOrString"}
	case "api.resource.Quantity": // unlike in a CRD, 0.5 is valid here
		return &schema.Schema{Variants: []*schema.Schema{{Type: "number"}, {Type: "string"}}, Source: "k8s.io/apimachinery/pkg/api/resource.Quantity"}
	}
	return nil
}
