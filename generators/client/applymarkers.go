package client

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// kubebuilder's markers for apply configurations.
const (
	generateMarker = "kubebuilder:ac:generate"
	outputMarker   = "kubebuilder:ac:output:package"
)

// applyChoice is what the markers say about a struct's apply configuration.
type applyChoice int

const (
	applyUnspecified applyChoice = iota
	applyOn
	applyOff
)

// applyChoiceOf follows controller-gen: a type's marker decides, and a package's covers the types with +kubebuilder:resource.
func applyChoiceOf(p *goapi.Root, s *goapi.Named) applyChoice {
	onType, onPackage := s.Markers.Get(generateMarker), p.Markers.Get(generateMarker)
	switch {
	case onType == "true":
		return applyOn
	case onType == "false", onPackage == "false":
		return applyOff
	case onPackage == "true" && s.Markers.Has("kubebuilder:resource"):
		return applyOn
	}
	return applyUnspecified
}

func checkApplyMarkers(p *goapi.Root) (diags diag.List) {
	check := func(markers goapi.Markers, pos diag.Pos, owner string) {
		if value := markers.Get(generateMarker); markers.Has(generateMarker) && value != "true" && value != "false" {
			diags.Add(diag.Warnf(pos, "+%s on %s has no effect, as %q is neither true nor false", generateMarker, owner, value).
				Fix("write +%s=true or +%[1]s=false", generateMarker).As("apply-marker-value"))
		}
	}
	check(p.Markers, packagePos(p), "package "+p.Name)
	for _, s := range p.Structs() {
		check(s.Markers, s.Pos, s.Name)
	}
	return diags
}

// packagePos is the package's folder, since the snapshot has no positions for its markers.
func packagePos(p *goapi.Root) diag.Pos { return diag.File(p.Folder) }

// disableApply applies +kubebuilder:ac:generate=false to a kind with a client. That removes exported names, so without
// the option applyMarkers it only warns.
func (r *goReader) disableApply(k *kind) {
	switch {
	case !slices.ContainsFunc(k.verbs, isApplyVerb):
	case r.ApplyMarkers:
		k.verbs = filter(k.verbs, func(verb string) bool { return !isApplyVerb(verb) })
	default:
		r.diags.Add(diag.Warnf(k.pos, "%s gets an apply configuration in spite of +%s=false", k.Name, generateMarker).
			Fix("leave it out, with the client's Apply methods, by %s", r.in.Option("applyMarkers", "")).As("apply-marker-ignored"))
	}
}

func isApplyVerb(verb string) bool { return verb == "apply" || verb == "applyStatus" }

// addApplyOnly gives a struct an apply configuration whether or not a client needs one.
func (r *goReader) addApplyOnly(v *version, p *goapi.Root, s *goapi.Named, resource *model.Resource) {
	if !s.EmbedsMeta("TypeMeta") || !s.EmbedsMeta("ObjectMeta") {
		v.applyStructs = append(v.applyStructs, r.named(s))
		return
	}
	k := &kind{Version: v, Name: s.Name, named: r.named(s), Namespaced: true, hasStatus: s.Field("Status") != nil, pos: s.Pos}
	if resource != nil {
		k.decl, k.Namespaced, k.Deprecation = resource.Decl, resource.Namespaced, deprecation(resource)
	}
	r.readTags(k, p, s)
	v.applyKinds = append(v.applyKinds, k)
}

// applyOnlyKinds lists the kinds that have an apply configuration and no client.
func (a *api) applyOnlyKinds() []*kind {
	var kinds []*kind
	for _, v := range a.packages {
		kinds = append(kinds, v.applyKinds...)
	}
	return kinds
}
