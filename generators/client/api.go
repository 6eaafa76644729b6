package client

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// api is the kinds that get a client. Its exported fields and methods, and those of its parts, are template data.
type api struct {
	*options
	// ClientGo is the minor version of client-go that the output is for.
	ClientGo int
	// Versions are the packages that have kinds, sorted by group and version.
	Versions []*version

	Clientset, Scheme, Configurations *goapi.Package

	groups []*group
	// packages are the Versions and the packages of types that they share.
	packages []*version
	// root is the import path of the output folder.
	root  string
	pos   diag.Pos
	in    *target.Input
	diags diag.List
}

// group is an API group.
type group struct {
	// Name is "" for the core group.
	Name, GoName string
	Informers    *goapi.Package
	versions     []*version
}

// version is a Go package of API types.
type version struct {
	Group *group
	// Name is "v1", GoName is "ShopV1", and Accessor is "V1".
	Name, GoName, Accessor string
	// Kinds are sorted by name.
	Kinds    []*kind
	Builders []*builder
	// Objects are the types that the scheme has to register itself, as the package has no AddToScheme.
	Objects []string

	Types, Typed, Fake, Listers, Informers, Configurations *goapi.Package

	// applyKinds and applyStructs get an apply configuration because markers ask for it, and no client.
	applyKinds   []*kind
	applyStructs []*goapi.Named

	// folder is the path of this version's packages below listers/, informers/ and so on, such as "shop/v1".
	folder      string
	groupGoName string
	// handWritten types keep code-generator's signatures, even where better ones are possible.
	handWritten bool
	// usesDeprecated means that AddToScheme may be deprecated, as register-gen's is.
	usesDeprecated bool
	pos            diag.Pos
}

// kind is a resource that gets a client.
type kind struct {
	Version *version
	// Name is the kind on the wire, and Resource its plural in URLs.
	Name, Resource string
	// Stem is the prefix of the kind's interfaces, as in VmInterface. Plural names the accessor methods, as in Vms().
	Stem, Plural string
	// ClientType is the unexported struct on which hand-written expansions declare their methods.
	ClientType string
	// ListName is the list's Go type, and listKind its kind on the wire.
	ListName, listKind           string
	Namespaced, ItemsArePointers bool
	Methods                      []*method
	Scale                        *model.Scale
	Deprecation                  string

	named *goapi.Named
	// decl is the schema. It is nil for a version that is not served.
	decl  *model.Decl
	verbs []string
	// noVerbs empties the client's interface, and leaves the lister and the apply configuration.
	noVerbs, hasStatus bool
	pos                diag.Pos
	// wantsApply means that a marker asks for an apply configuration, whatever the verbs are.
	wantsApply bool
}

// APIVersion is the version as manifests spell it.
func (v *version) APIVersion() string { return schema.APIVersion(v.Types.Group, v.Name) }

// Field is the version's field in the clientset.
func (v *version) Field() string { return lowerFirst(v.GoName) + "Client" }

// HasMethods reports whether a kind has methods beyond the standard ones.
func (v *version) HasMethods() bool {
	return slices.ContainsFunc(v.Kinds, func(k *kind) bool { return len(k.Methods) > 0 })
}

func (v *version) hasApplyOnly() bool { return len(v.applyKinds)+len(v.applyStructs) > 0 }

// Has reports whether the client has a standard method. The verb is spelt as in +genclient:onlyVerbs.
func (k *kind) Has(verb string) bool {
	replaced := slices.ContainsFunc(k.Methods, func(m *method) bool { return lowerFirst(m.Name) == verb })
	return !k.noVerbs && !replaced && slices.Contains(k.verbs, verb)
}

// UsesList reports whether the client needs the list type.
func (k *kind) UsesList() bool { return k.Has("list") || k.Has("deleteCollection") }

// UsesApply reports whether the client needs the apply configuration.
func (k *kind) UsesApply() bool { return k.Has("apply") || k.Has("applyStatus") }

// Private is the prefix of the kind's unexported types.
func (k *kind) Private() string { return lowerFirst(k.Stem) }

// GuessedResource is what client-go's fakes take the plural to be.
func (k *kind) GuessedResource() string {
	guess, _ := meta.UnsafeGuessKindToResource(runtimeschema.GroupVersionKind{Kind: k.Name})
	return guess.Resource
}

// SchemaName names the kind in the embedded schema.
func (k *kind) SchemaName() string { return k.Version.APIVersion() + "/" + k.Name }

func (k *kind) isWatched() bool { return k.Has("list") && k.Has("watch") }

func (k *kind) isListed() bool {
	return k.isWatched() || slices.Contains(k.verbs, "list") && slices.Contains(k.verbs, "get")
}

func (k *kind) isDeprecated() bool { return k.Deprecation != "" || isDeprecated(k.named.Doc) }

// Watched lists the kinds that get an informer.
func (v *version) Watched() []*kind { return filter(v.Kinds, (*kind).isWatched) }

// Watched lists the versions that have informers.
func (g *group) Watched() []*version {
	return filter(g.versions, func(v *version) bool { return len(v.Watched()) > 0 })
}

// WatchedGroups lists the groups that have informers.
func (a *api) WatchedGroups() []*group {
	return filter(a.groups, func(g *group) bool { return len(g.Watched()) > 0 })
}

// IrregularKinds lists the kinds whose plural client-go's fakes guess wrong.
func (a *api) IrregularKinds() []*kind {
	return filter(a.kinds(), func(k *kind) bool { return k.Resource != k.GuessedResource() })
}

// OddLists lists the kinds whose list client-go's fakes would not find.
func (a *api) OddLists() []*kind {
	return filter(a.kinds(), func(k *kind) bool {
		usual := k.Name + "List"
		taken := slices.ContainsFunc(k.Version.Kinds, func(other *kind) bool { return other.Name == usual || other.listKind == usual })
		return k.UsesList() && !taken
	})
}

// ScaledKinds lists the kinds whose scale subresource the fake can serve.
func (a *api) ScaledKinds() []*kind {
	return filter(a.kinds(), func(k *kind) bool {
		return k.Scale != nil && k.Scale.SpecReplicasPath != "" && slices.ContainsFunc(k.Methods, (*method).isScale)
	})
}

func (a *api) kinds() []*kind {
	var kinds []*kind
	for _, v := range a.Versions {
		kinds = append(kinds, v.Kinds...)
	}
	return kinds
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func isDeprecated(doc string) bool { return strings.Contains(doc, "Deprecated:") }
