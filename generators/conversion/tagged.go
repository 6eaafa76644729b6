package conversion

import (
	"cmp"
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// conversion-gen's tags.
const (
	peerTag          = "k8s:conversion-gen"
	externalTypesTag = "k8s:conversion-gen-external-types"
	explicitFromTag  = "k8s:conversion-gen:explicit-from"
	functionTag      = "k8s:conversion-fn"
)

// optsOut reports whether a doc comment has +k8s:conversion-gen=false. Like conversion-gen, it ignores a tag in a
// separate comment above: Cluster API has such tags on types that need the functions.
func optsOut(tags goapi.Tags) bool {
	return slices.ContainsFunc(tags, func(tag goapi.Tag) bool { return tag.Name == peerTag && tag.Word() == "false" && !tag.Detached })
}

// generateTagged makes the file of a package that has conversion-gen's tag.
func (o *options) generateTagged(plan *hubPlan, graph importGraph, in *target.Input) (target.File, diag.List) {
	p, code := plan.root, in.Snapshot.GoCode
	types := cmp.Or(code.Peers[cmp.Or(p.Tags.Words(externalTypesTag)...)], p)
	peers, diags := o.peersOf(p, types, code, graph)
	if in.BesideSources && !p.Writable {
		diags.Add(diag.Errorf(p.Tags.Named(peerTag)[0].Pos, "%s is not in your module, so nothing can be written beside it", p.Path).As("read-only-package").Fix("leave it out of the inputs"))
	}
	if diags.HasErrors() {
		return target.File{}, diags
	}
	e := newEngine(p, code, graph, append([]*goapi.Root{types}, peers...)...)
	for _, t := range types.Structs() {
		diags.Add(checkTypeTags(t)...)
		if peer := e.peerOf(t, peers, code); peer != nil {
			e.export(t, peer)
			e.export(peer, t)
		}
		if t.Tags.Has(explicitFromTag) {
			e.exportFromQuery(t)
		}
	}
	plan.request(e)
	view := e.view()
	view.Registers, view.Registrations = true, e.registrations()
	diags = slices.Concat(diags, e.faults(), checkRegistration(p, code))
	if diags.HasErrors() {
		return target.File{}, diags
	}
	file, faults := e.render(view, in)
	return file, append(diags, faults...)
}

// peersOf lists the packages in which the types of a package have their peers. A lone "false" leaves it without any.
func (o *options) peersOf(p, types *goapi.Root, code *goapi.Code, graph importGraph) (peers []*goapi.Root, diags diag.List) {
	tags := p.Tags.Named(peerTag)
	if len(tags) == 1 && optsOut(tags) {
		return nil, nil
	}
	for _, tag := range tags {
		switch peer := code.Peers[tag.Word()]; {
		case peer == nil || peer == types:
			diags.Add(diag.Errorf(tag.Pos, "%q is not the import path of another package", tag.Word()).As("conversion-peer").
				Fix("name the package to convert to, as in +%s=example.com/api/v1; false must be the only such tag", peerTag))
		case peer != p && graph.reaches(peer.Path, p.Path):
			diags.Add(diag.Errorf(tag.Pos, "%s imports this package, so conversions here would make an import cycle", peer.Path).As("conversion-cycle").
				Fix("keep the tag in only one of the two packages: the one that imports the other"))
		default:
			peers = append(peers, peer)
		}
	}
	for _, importPath := range o.ExtraPeers {
		if peer := code.Peers[importPath]; peer == nil {
			diags.Add(diag.Errorf(diag.Pos{}, "the extra peer %q is not the import path of a package", importPath).As("conversion-peer").Fix("name each package in full, as an import does"))
		} else if peer != types && !graph.reaches(importPath, p.Path) {
			peers = append(peers, peer)
		}
	}
	return peers, diags
}

// peerOf finds the first type with the same name in the peers, or else in apimachinery.
func (e *engine) peerOf(t *goapi.Named, peers []*goapi.Root, code *goapi.Code) *goapi.Named {
	if len(peers) == 0 || optsOut(t.Tags) {
		return nil
	}
	for _, p := range peers {
		if peer := p.Type(t.Name); peer != nil && !peer.IsAlias && !peer.IsGeneric {
			return peer
		}
	}
	// A type may share a name such as Status with apimachinery by chance. So it is a peer only if, in each direction,
	// there is a hand-written conversion or every field has a counterpart.
	for _, peer := range code.Machinery {
		if peer.Name != t.Name || nameOf(peer.Ref()) == nameOf(t.Ref()) { // in a package v1, both directions would have one name
			continue
		}
		fits := func(in, out *goapi.Named) bool {
			return e.handWritten.find(in.Ref(), out.Ref()) != nil || !slices.ContainsFunc(byName(in.Underlying, out.Underlying), func(l link) bool { return l.To == nil && !optsOut(l.From[0].Tags) })
		}
		if fits(t, peer) && fits(peer, t) {
			return peer
		}
	}
	return nil
}

func checkTypeTags(t *goapi.Named) (diags diag.List) {
	tags := t.Tags.Named(peerTag)
	for _, field := range t.Underlying.Fields {
		tags = append(tags, field.Tags.Named(peerTag)...)
	}
	for _, tag := range tags {
		if word := tag.Word(); word != "false" && word != "true" && !tag.Detached {
			diags.Add(diag.Errorf(tag.Pos, "on a type or a field, +%s can only be false", peerTag).As("conversion-tag").Fix("name the peer package above the package clause"))
		}
	}
	for _, tag := range t.Tags.Named(explicitFromTag) {
		if tag.Word() != "net/url.Values" {
			diags.Add(diag.Errorf(tag.Pos, "cannot generate a conversion from %q", tag.Word()).As("conversion-tag").Fix("write net/url.Values, or write the function by hand"))
		}
	}
	return diags
}
