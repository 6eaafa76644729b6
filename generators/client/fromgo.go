package client

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// goReader finds the kinds of hand-written packages.
type goReader struct {
	*api
	*converter
	// resources has the model of each kind, which agrees with its CRD.
	resources map[typeName]*model.Resource
}

func (a *api) newGoReader(packages []*goapi.Root) *goReader {
	r := &goReader{api: a, converter: newConverter(packages), resources: map[typeName]*model.Resource{}}
	for _, resource := range a.in.API.Resources() {
		if name, ok := parseTypeName(resource.Decl.Source, ""); ok {
			r.resources[name] = resource
		}
	}
	return r
}

func (a *api) readGo() {
	packages := goRoots(a.in)
	r := a.newGoReader(packages)
	for _, p := range packages {
		if !a.isOwnOutput(p.Path) { // as with ./..., from the second run on
			a.packages = append(a.packages, r.version(p))
		}
	}
}

func (a *api) isOwnOutput(importPath string) bool {
	return slices.ContainsFunc(a.NeighbourFolders(), func(folder string) bool { return isWithin(importPath, a.root+"/"+folder) })
}

func (r *goReader) newVersion(p *goapi.Root) *version {
	v := &version{Name: p.Version, Types: r.packageOf(p.Package), folder: folderOf(p.Path), groupGoName: upperFirst(p.Markers.Get("groupGoName")), handWritten: true}
	v.Types.Group, v.Types.Version = p.Group, p.Version
	return v
}

// checkGroup makes sure that a package with kinds has a usable group. Its faults are reported at the first kind.
func (r *goReader) checkGroup(v *version, p *goapi.Root) {
	kinds := slices.Concat(v.Kinds, v.applyKinds)
	if len(kinds) == 0 {
		return
	}
	v.pos = kinds[0].pos
	switch {
	case !p.HasGroup:
		r.diags.Add(diag.Errorf(v.pos, "package %s has kinds but no API group", p.Name).Fix("put // +groupName=GROUP above the package clause").As("no-group"))
	case v.groupGoName != "" && (!token.IsIdentifier(v.groupGoName) || !token.IsExported(v.groupGoName)):
		r.diags.Add(diag.Errorf(v.pos, "+groupGoName=%s is no Go identifier", p.Markers.Get("groupGoName")).Fix("use letters and digits").As("group-go-name"))
	}
}

func (r *goReader) version(p *goapi.Root) *version {
	v := r.newVersion(p)
	if r.Makes(applyPart) {
		r.diags.Add(checkApplyMarkers(p)...)
	}
	tagged := slices.ContainsFunc(p.Structs(), func(s *goapi.Named) bool { return s.Markers.Has("genclient") })
	for _, s := range p.Structs() {
		resource := r.resources[typeName{p.Path, s.Name}]
		switch {
		case !r.in.Filter.Selects(p.Group, p.Version, s.Name):
		case s.Markers.Has("genclient") || !tagged && resource != nil && isRootKind(p, s):
			v.Kinds = append(v.Kinds, r.kind(v, p, s, resource))
		case applyChoiceOf(p, s) == applyOn && r.Makes(applyPart):
			r.addApplyOnly(v, p, s, resource)
		}
	}
	r.checkGroup(v, p)
	if len(v.Kinds) == 0 {
		return v
	}
	// The loader does not see a generated AddToScheme, and it may not exist yet. So the scheme relies on one only if
	// the package registers more than its types, such as conversions. Otherwise it lists the types itself.
	if p.Declared["AddToScheme"] || (p.CallsRegister || p.HiddenFile("conversion") != "") && !p.Declared["SchemeBuilder"] {
		v.usesDeprecated = p.Declared["Install"] || !p.Declared["AddToScheme"]
	} else {
		v.Objects = p.Objects()
		for _, k := range v.Kinds {
			v.Objects = append(v.Objects, k.Name, cmp.Or(k.ListName, k.Name))
		}
		v.Objects = slices.Compact(slices.Sorted(slices.Values(v.Objects)))
	}
	return v
}

// isRootKind reports whether s is a kind, rather than a struct that only embeds the same metadata, such as a template.
func isRootKind(p *goapi.Root, s *goapi.Named) bool {
	return s.IsObject() || p.Struct(s.Name+"List") != nil
}

func (r *goReader) kind(v *version, p *goapi.Root, s *goapi.Named, resource *model.Resource) *kind {
	k := &kind{Version: v, Name: s.Name, listKind: s.Name + "List", named: r.named(s), Namespaced: true, pos: s.Pos}
	if !s.EmbedsMeta("TypeMeta") || !s.EmbedsMeta("ObjectMeta") {
		r.diags.Add(diag.Errorf(s.Pos, "%s cannot have a client without metadata", s.Name).
			Fix("embed metav1.TypeMeta and metav1.ObjectMeta, or remove +genclient").As("client-without-metadata"))
	}
	if resource != nil {
		k.decl, k.Scale, k.Deprecation = resource.Decl, resource.Scale, deprecation(resource)
	}
	if s.Markers.Has("genclient") {
		k.hasStatus, k.Plural = s.Field("Status") != nil, guessedPlural(s.Name)
	} else {
		k.hasStatus, k.Namespaced = resource.Status, resource.Namespaced
	}
	r.readTags(k, p, s)
	r.findResource(k, s, resource)
	if !s.Markers.Has("genclient") {
		k.Plural = spellPlural(s.Name, k.Resource)
		if k.Scale != nil && !k.noVerbs && !slices.ContainsFunc(k.Methods, (*method).isScale) {
			k.Methods = append(k.Methods, scaleMethods(false)...)
		}
	} else if k.Namespaced && resource != nil && !resource.Namespaced {
		r.diags.Add(diag.Warnf(s.Pos, "the CRD of %s is cluster-scoped, but its +genclient tags ask for a client that takes a namespace", s.Name).
			Fix("add +genclient:nonNamespaced").As("client-scope-mismatch"))
	}
	r.findList(k, p)
	r.trimVerbs(k)
	choice := applyChoiceOf(p, s)
	k.wantsApply = choice == applyOn
	if choice == applyOff {
		r.disableApply(k)
	}
	return k
}

// findResource sets the plural for URLs from a tag, a marker or an option. Without those it uses the guess of the tool
// that the type was written for, client-gen or controller-gen, so that the URLs do not change.
func (r *goReader) findResource(k *kind, s *goapi.Named, resource *model.Resource) {
	path, tag := s.Markers.Get("kubebuilder:resource"), s.Markers.Get("resourceName")
	exception := strings.ToLower(r.PluralExceptions[s.Name])
	k.Resource = cmp.Or(tag, path, exception)
	switch {
	case tag != "" && path != "" && tag != path:
		r.diags.Add(diag.Warnf(s.Pos, "the client of %s uses %s from +resourceName, but its CRD serves %s", s.Name, tag, path).Fix("make the two agree").As("client-plural-mismatch"))
	case k.Resource != "":
	case !s.Markers.Has("genclient"):
		k.Resource = resource.Plural
	default:
		k.Resource = strings.ToLower(k.Plural)
		if resource != nil && resource.Plural != k.Resource {
			ofClientGen := k.Resource
			if s.IsRoot() || s.Markers.Has("kubebuilder:resource") || resource.Status {
				k.Resource = resource.Plural
			}
			r.diags.Add(diag.Warnf(s.Pos, "%s declares no plural: client-gen guesses %s, controller-gen %s, and the client uses %s", s.Name, ofClientGen, resource.Plural, k.Resource).
				Fix("declare the one that the server has, with +kubebuilder:resource:path=PLURAL").As("client-plural-guessed"))
		}
	}
	if !pathSegments.MatchString(k.Resource) {
		r.diags.Add(diag.Errorf(s.Pos, "%q cannot be the plural of %s in a URL", k.Resource, s.Name).Fix("declare one of lower-case letters with +resourceName").As("invalid-plural"))
	}
}

func (r *goReader) findList(k *kind, p *goapi.Root) {
	if list := p.Struct(k.listKind); list != nil && list.EmbedsMeta("ListMeta") && list.Field("Items") != nil {
		if items := list.Field("Items").Type.Resolved(); items.Form == goapi.Slice {
			k.ItemsArePointers = items.Elem.Form == goapi.Pointer
			k.ListName = list.Name
			return
		}
	}
	if k.UsesList() {
		r.diags.Add(diag.Warnf(k.pos, "%s has no list type, so it gets no List method, lister or informer", k.Name).
			Fix("declare %s with metav1.TypeMeta, metav1.ListMeta and Items, or add +genclient:skipVerbs=list,deleteCollection", k.listKind).As("no-list-type"))
		k.verbs = filter(k.verbs, func(verb string) bool { return verb != "list" && verb != "deleteCollection" })
	}
}

// typeByName finds the type that a tag names, or the fallback if it names none.
func (r *goReader) typeByName(p *goapi.Root, text, fallback, suffix string) (*goapi.Type, error) {
	name, ok := parseTypeName(cmp.Or(text, fallback)+suffix, p.Path)
	if !ok {
		return nil, fmt.Errorf("there is no type %s", name.name)
	}
	home, isRoot := r.roots[name.path]
	if !isRoot {
		return foreignType(name.path, name.name), nil
	}
	if named := home.Type(name.name); named != nil {
		if t := r.convert(named.Ref()); t.Form == goapi.Reference {
			return t, nil
		}
	}
	return nil, fmt.Errorf("there is no type %s", name.name)
}
