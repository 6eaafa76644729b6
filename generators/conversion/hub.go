package conversion

import (
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

const controllerRuntime = "sigs.k8s.io/controller-runtime"

// HubOptions are for the kinds that convert through controller-runtime's Hub.
type HubOptions struct {
	KeepFields    bool `key:"keepFields" help:"keep in an annotation what the other version lacks, so that a round trip loses nothing"`
	RoundTripTest bool `key:"roundTripTest" help:"write a test that sends random objects of each kind to the hub and back"`
}

// kindVersion is one version of a kind that has several.
type kindVersion struct {
	*goapi.Named
	root       *goapi.Root
	definition *schema.Definition
}

// spoke is a version that converts to and from its hub.
type spoke struct {
	kindVersion
	hub   kindVersion
	keeps bool
	// to and from are nil for a method that is written by hand.
	to, from *function
}

// hubPlan is one package's part in the kinds that have a hub.
type hubPlan struct {
	HubOptions
	root *goapi.Root
	// hubs are the kinds that need a Hub method.
	hubs   []string
	spokes []*spoke
	moves  moveFinder
}

// planHubs makes a plan for every package among the inputs. found reports whether any kind has a hub.
func (o HubOptions) planHubs(snapshot *api.Snapshot, graph importGraph) (plans map[*goapi.Root]*hubPlan, found bool, diags diag.List) {
	plans = map[*goapi.Root]*hubPlan{}
	for _, p := range snapshot.GoCode.Roots {
		plans[p] = &hubPlan{HubOptions: o, root: p}
	}
	for _, crd := range snapshot.CRDs {
		versions := versionsOf(crd, snapshot.GoCode)
		if len(versions) < 2 {
			continue
		}
		hub, faults := chooseHub(versions)
		if slices.ContainsFunc(versions, kindVersion.isTagged) && (faults.HasErrors() || !o.needsHubDespiteTags(hub, versions)) {
			continue
		}
		found = true
		diags.Add(faults...)
		if faults.HasErrors() {
			continue
		}
		if !hub.HasMethod("Hub") {
			plans[hub.root].hubs = append(plans[hub.root].hubs, hub.Name)
		}
		for _, v := range versions {
			if v == hub {
				continue
			}
			if graph.reaches(hub.root.Path, v.root.Path) {
				if !v.HasMethod("ConvertTo") || !v.HasMethod("ConvertFrom") {
					diags.Add(cycleFault(v, hub))
				}
				continue
			}
			graph.add(v.root.Path, hub.root.Path)
			keeps := o.KeepFields && !v.HasMethod("ConvertTo") && !v.HasMethod("ConvertFrom")
			plans[v.root].spokes = append(plans[v.root].spokes, &spoke{kindVersion: v, hub: hub, keeps: keeps})
		}
	}
	return plans, found, diags
}

func cycleFault(v, hub kindVersion) diag.Diagnostic {
	return diag.Errorf(v.Pos, "converting %s to its hub would make an import cycle: package %s imports %s, itself or for another kind's conversion", display(v.Ref()), hub.root.Name, v.root.Name).
		As("conversion-cycle").See(hub.Pos, "this is the hub").
		Fix("move the types that both use to a third package, and keep the hubs of all kinds in one version; `func (*%s) Hub() {}` chooses one", v.Name)
}

func versionsOf(crd *api.CRD, code *goapi.Code) (versions []kindVersion) {
	for _, definition := range crd.Versions {
		for _, p := range code.Roots {
			if name, ok := strings.CutPrefix(definition.ID, p.Path+"."); ok && crd.FromGo && p.Struct(name) != nil {
				versions = append(versions, kindVersion{p.Struct(name), p, definition})
			}
		}
	}
	return versions
}

func (v kindVersion) isTagged() bool { return v.root.Tags.Has(peerTag) }

// chooseHub takes the version with a Hub method, or else the stored one.
func chooseHub(versions []kindVersion) (kindVersion, diag.List) {
	hubs := slices.DeleteFunc(slices.Clone(versions), func(v kindVersion) bool { return !v.HasMethod("Hub") })
	if len(hubs) == 0 {
		hubs = slices.DeleteFunc(slices.Clone(versions), func(v kindVersion) bool { return !v.definition.Resource.Storage })
	}
	var fault diag.Diagnostic
	switch kind := versions[0].Name; {
	case len(hubs) == 0:
		fault = diag.Errorf(versions[0].Pos, "no version of %s is stored, so none is the hub", kind).Fix("mark one +kubebuilder:storageversion")
	case len(hubs) > 1:
		fault = diag.Errorf(hubs[1].Pos, "%s has two hubs", kind).See(hubs[0].Pos, "this is the other").Fix("leave the Hub method, or else +kubebuilder:storageversion, on only one version")
	case !hubs[0].HasMethod("Hub") && (hubs[0].HasMethod("ConvertTo") || hubs[0].HasMethod("ConvertFrom")):
		fault = diag.Errorf(hubs[0].Pos, "the stored version of %s converts to a hub, but no version has a Hub method", kind).Fix("add `func (*%s) Hub() {}` to the version that it converts to", kind)
	default:
		return hubs[0], nil
	}
	return kindVersion{}, diag.List{fault.As("conversion-hub")}
}

// needsHubDespiteTags reports whether a kind with conversion-gen's tags also needs the methods for controller-runtime.
// A kind that converts through an internal version does not, and its module may not depend on controller-runtime.
func (o HubOptions) needsHubDespiteTags(hub kindVersion, versions []kindVersion) bool {
	usesRuntime := o.KeepFields || o.RoundTripTest || hub.HasMethod("Hub")
	for _, v := range versions {
		if v != hub && v.isTagged() && !slices.Contains(v.root.Tags.Words(peerTag), hub.root.Path) || v == hub && v.isTagged() && !optsOut(v.root.Tags) {
			return false
		}
		usesRuntime = usesRuntime || slices.ContainsFunc(slices.Collect(maps.Keys(v.root.Imports)), func(path string) bool { return strings.HasPrefix(path, controllerRuntime) })
	}
	return usesRuntime
}

// request asks an engine for the functions that the package's methods call.
func (plan *hubPlan) request(e *engine) {
	if len(plan.spokes) == 0 {
		return
	}
	plan.moves = newMoveFinder(e, plan)
	e.match, e.handleGap = plan.moves.match, plan.handleGap()
	called := map[string]bool{}
	for _, f := range e.code.Funcs[plan.root.Path] {
		for _, name := range f.Calls {
			called[name] = true
		}
	}
	exportIfCalled := func(in, out *goapi.Named) {
		if name := functionName(in.Ref(), out.Ref()); called[name] || called["auto"+name] {
			e.export(in, out)
		}
	}
	for _, s := range plan.spokes {
		if !s.HasMethod("ConvertTo") {
			s.to = e.export(s.Named, s.hub.Named)
		}
		if !s.HasMethod("ConvertFrom") {
			s.from = e.export(s.hub.Named, s.Named)
		}
		for _, own := range plan.root.Structs() {
			peer := s.hub.root.Struct(own.Name)
			if peer == nil {
				continue
			}
			exportIfCalled(own, peer)
			exportIfCalled(peer, own)
		}
	}
}

// generateUntagged makes the functions for the spokes of a package that lacks conversion-gen's tag.
func (plan *hubPlan) generateUntagged(graph importGraph, in *target.Input) ([]target.File, diag.List) {
	var hubs []*goapi.Root
	for _, s := range plan.spokes {
		hubs = append(hubs, s.hub.root)
	}
	if len(hubs) == 0 {
		return nil, nil
	}
	e := newEngine(plan.root, in.Snapshot.GoCode, graph, hubs...)
	e.refusesNumberCasts = true
	plan.request(e)
	view := e.view()
	if diags := e.faults(); diags.HasErrors() || len(view.Functions) == 0 {
		return nil, diags
	}
	file, diags := e.render(view, in)
	return []target.File{file}, diags
}
