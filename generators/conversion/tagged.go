package conversion

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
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

// optsOut looks only at the doc comment, as conversion-gen does. Cluster API has such a tag above it, and needs the functions.
func optsOut(tags goapi.Tags) bool {
	return slices.ContainsFunc(tags, func(tag goapi.Tag) bool { return tag.Name == peerTag && tag.Word() == "false" && !tag.Detached })
}

// fileView is the data of the template.
type fileView struct {
	Name string
	// Conversion and Runtime are the names by which the file knows those packages of apimachinery.
	Conversion, Runtime string
	// Registers means that the file has RegisterConversions.
	Registers     bool
	Registrations []registration
	Functions     []*function
}

// registration adds one function to a scheme. In and Out are spelt types.
type registration struct {
	Name, In, Out string
	HandWritten   bool
}

// view runs the engine, and returns a file without registration.
func (e *engine) view() fileView {
	return fileView{Name: e.self.Name, Conversion: e.imports.Add(conversionPackage, ""), Runtime: e.imports.Add(runtimePackage, ""), Functions: e.run()}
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

func (e *engine) render(view fileView, in *target.Input) (target.File, diag.List) {
	// An earlier file is replaced whatever its name, since two would not compile.
	file, faults := gowriter.Render(in.Templates, "zz_generated.conversion.go.tmpl", cmp.Or(e.self.HiddenFile("conversion"), "zz_generated.conversion.go"), view, e.imports)
	if in.BesideSources {
		file.Dir = e.self.Folder
	}
	return file, faults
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
	// A type may be called Status or Patch by chance. It is a peer of apimachinery's if the user treats it as one, or it fits.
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

// checkRegistration makes sure that init has a localSchemeBuilder, and that RegisterConversions is not taken.
func checkRegistration(p *goapi.Root, code *goapi.Code) diag.List {
	if own := code.Func(p.Path, "RegisterConversions"); own != nil {
		return diag.List{diag.Errorf(own.Pos, "RegisterConversions is also generated").As("conversion-name").Fix("rename or remove this function")}
	}
	pos := p.Tags.Named(peerTag)[0].Pos
	if p.Declared["localSchemeBuilder"] || p.HiddenFile("register") != "" {
		return nil
	}
	fault := diag.Errorf(pos, "package %s has no localSchemeBuilder for its conversions to register with", p.Name).As("no-scheme-builder")
	if p.Declared["SchemeBuilder"] || p.Declared["AddToScheme"] || !p.HasGroup || len(p.Objects()) == 0 {
		return diag.List{fault.Fix("add `var localSchemeBuilder = &SchemeBuilder` for a runtime.SchemeBuilder, or `var localSchemeBuilder = &SchemeBuilder.SchemeBuilder` for controller-runtime's")}
	}
	fault.Severity = diag.Notice // the register target may be writing it in this run
	return diag.List{fault.Fix("the register target writes one")}
}

// registrations lists the exported functions that were generated, and then those that the package has by hand.
func (e *engine) registrations() (all []registration) {
	for _, f := range e.functions {
		if f.Exported {
			all = append(all, registration{Name: f.Name, In: f.In, Out: f.Out})
		}
	}
	own := slices.SortedFunc(slices.Values(e.handWritten.own), func(a, b *goapi.Func) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range own {
		all = append(all, registration{Name: f.Name, In: e.imports.Type(f.Params[0].Elem), Out: e.imports.Type(f.Params[1].Elem), HandWritten: true})
	}
	return all
}
