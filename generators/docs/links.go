package docs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

// origin is a type's identity in the input: "k8s.io/api/core/v1.PodSpec" or "io.k8s.api.core.v1.PodSpec".
func origin(decl *model.Decl) string {
	return cmp.Or(decl.Source, decl.Known, cmp.Or(decl.Package.GoPath, decl.Package.Path)+"."+decl.Name)
}

func splitOrigin(origin string) (pkg, name string) {
	origin, _, _ = strings.Cut(origin, "[") // the arguments of a generic type
	dot := strings.LastIndexByte(origin, '.')
	return origin[:max(dot, 0)], origin[dot+1:]
}

var placeholders = map[string]func(*model.Decl) string{
	"{package}":   func(decl *model.Decl) string { pkg, _ := splitOrigin(origin(decl)); return pkg },
	"{group}":     func(decl *model.Decl) string { return decl.Package.Group },
	"{version}":   func(decl *model.Decl) string { return decl.Package.Version },
	"{name}":      func(decl *model.Decl) string { return decl.Name },
	"{lowerName}": func(decl *model.Decl) string { return strings.ToLower(decl.Name) },
}

// externalLink is where an imported type is documented, or "" if that is here.
func (c *catalog) externalLink(decl *model.Decl) string {
	if isInputPackage(decl.Package) {
		return ""
	}
	if prefix := c.linkPrefix(decl); prefix != "" {
		return placeholder.ReplaceAllStringFunc(c.Links[prefix], func(name string) string { return placeholders[name](decl) })
	}
	if c.IncludeImported {
		return ""
	}
	return c.kubernetesLink(decl)
}

// linkPrefix is the longest key of Links that covers a type.
func (c *catalog) linkPrefix(decl *model.Decl) string {
	longest := ""
	for prefix := range c.Links {
		if len(prefix) > len(longest) && covers(prefix, decl) {
			longest = prefix
		}
	}
	return longest
}

func covers(prefix string, decl *model.Decl) bool {
	return slices.ContainsFunc([]string{origin(decl), decl.Known}, func(name string) bool {
		rest, ok := strings.CutPrefix(name, strings.TrimRight(prefix, "/."))
		return ok && (rest == "" || rest[0] == '/' || rest[0] == '.')
	})
}

func (c *catalog) unusedLinks() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Links)), func(prefix string) bool {
		return slices.ContainsFunc(c.api.Packages, func(p *model.Package) bool {
			return !isInputPackage(p) && slices.ContainsFunc(p.Decls, func(decl *model.Decl) bool { return covers(prefix, decl) })
		})
	})
}

// kubernetesLink is the address of one of Kubernetes' own types, or "" for any other type.
func (c *catalog) kubernetesLink(decl *model.Decl) string {
	pkg, name := splitOrigin(cmp.Or(decl.Known, origin(decl)))
	if rest, ok := strings.CutPrefix(pkg, "io.k8s."); ok {
		pkg = "k8s.io/" + strings.ReplaceAll(rest, ".", "/")
	}
	parts := strings.Split(pkg, "/")
	if len(parts) < 3 || parts[0] != "k8s.io" || !slices.Contains(kubernetesModules, parts[1]) {
		return ""
	}
	group, version := parts[len(parts)-2], parts[len(parts)-1]
	listed := len(decl.Type.Fields) > 0 // the reference has no entries for named strings and lists
	if parts[1] == "apimachinery" {
		listed = group == "meta" && slices.Contains(listedMetaTypes, name)
	}
	if name == "Quantity" && version == "resource" {
		group, listed = "core", true
	}
	if !listed {
		return "https://pkg.go.dev/" + pkg + "#" + name
	}
	if long, ok := longGroups[group]; ok {
		group = long
	} else if !slices.Contains(shortGroups, group) {
		group += "-k8s-io"
	}
	release := kubernetesVersion.FindStringSubmatch(c.KubernetesVersion)[1]
	return "https://kubernetes.io/docs/reference/generated/kubernetes-api/v" + release + "/#" + strings.ToLower(name) + "-" + version + "-" + group
}

var (
	kubernetesModules = []string{"api", "apimachinery", "apiextensions-apiserver", "kube-aggregator"}
	listedMetaTypes   = []string{
		"Condition", "DeleteOptions", "FieldSelectorRequirement", "FieldsV1", "LabelSelector", "LabelSelectorRequirement", "ListMeta",
		"ManagedFieldsEntry", "MicroTime", "ObjectMeta", "OwnerReference", "Preconditions", "Status", "StatusCause", "StatusDetails", "Time",
	}
	// An anchor in the reference ends in the API group, which for all but these is the Go folder and k8s.io.
	shortGroups = []string{"apps", "autoscaling", "batch", "core", "meta", "policy"}
	longGroups  = map[string]string{
		"rbac": "rbac-authorization-k8s-io", "flowcontrol": "flowcontrol-apiserver-k8s-io", "apiserverinternal": "internal-apiserver-k8s-io",
	}
)
