package client

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// The files of expansion interfaces, without their extension.
const (
	clientExpansions = "generated_expansion"
	listerExpansions = "expansion_generated"
)

// plan lists the files under the names that code-generator gives them, so that they replace its files.
type plan struct {
	*api
	files       []*file
	paths       nameSet
	handWritten nameSet
}

func (p *plan) add(home *goapi.Package, name, template string, f file) {
	f.api, f.home, f.Package, f.template = p.api, home, home.Name, template+".go.tmpl"
	f.path = p.paths.claim(path.Join(home.Dir, fileName(name)), "_type") + ".go"
	p.files = append(p.files, &f)
}

func (p *plan) addClientset() {
	usesDeprecated := slices.ContainsFunc(p.kinds(), (*kind).isDeprecated)
	ownDeprecated := slices.ContainsFunc(p.Versions, func(v *version) bool {
		return v.usesDeprecated || len(v.Objects) > 0 && hasDeprecated(v.Kinds)
	})
	p.add(p.Clientset, "clientset", "clientset", file{})
	p.add(p.Scheme, "doc", "doc", file{Summary: "has the scheme and the codecs of the clientset"})
	p.add(p.Scheme, "register", "scheme", file{usesDeprecated: ownDeprecated})
	for _, v := range p.Versions {
		p.addTyped(v)
	}
	if !p.Makes(fakePart) {
		return
	}
	fake := p.newPackage(path.Join(p.Clientset.Dir, "fake"), "fake", "")
	p.add(fake, "doc", "doc", file{Summary: "has a clientset that keeps its objects in memory, for tests"})
	p.add(fake, "clientset_generated", "fake_clientset", file{})
	p.add(fake, "register", "fake_scheme", file{usesDeprecated: usesDeprecated && len(p.OddLists()) > 0})
	if len(p.IrregularKinds()) > 0 {
		p.add(fake, "plurals", "fake_plurals", file{})
	}
	if len(p.ScaledKinds()) > 0 {
		p.add(fake, "scale", "fake_scale", file{})
	}
}

func (p *plan) addTyped(v *version) {
	groupFile := path.Base(path.Dir(v.Typed.Dir)) + "_client"
	p.add(v.Typed, "doc", "doc", file{Summary: "has the clients for " + v.APIVersion()})
	p.add(v.Typed, groupFile, "typed_version", file{Version: v})
	var expansions []string
	for _, k := range v.Kinds {
		expansions = append(expansions, k.Stem+"Expansion")
	}
	p.addExpansions(v.Typed, clientExpansions, expansions, "")
	p.addKinds(v.Typed, "", "typed_kind", v.Kinds)
	if p.Makes(fakePart) {
		p.add(v.Fake, "doc", "doc", file{Summary: "has the fake clients for " + v.APIVersion()})
		p.add(v.Fake, "fake_"+groupFile, "fake_version", file{Version: v, usesDeprecated: hasDeprecated(v.Kinds)})
		p.addKinds(v.Fake, "fake_", "fake_kind", v.Kinds)
	}
}

func (p *plan) addKinds(home *goapi.Package, prefix, template string, kinds []*kind) {
	for _, k := range kinds {
		p.add(home, prefix+k.named.Name, template, file{Version: k.Version, Kind: k, usesDeprecated: k.isDeprecated()})
	}
}

// addExpansions declares, as empty interfaces, those that the user has not written.
func (p *plan) addExpansions(home *goapi.Package, name string, interfaces []string, summary string) {
	interfaces = slices.DeleteFunc(interfaces, func(name string) bool { return p.handWritten[path.Join(home.Dir, name)] })
	p.add(home, name, "expansion", file{Expansions: interfaces, Summary: summary})
}

func (p *plan) addListers(v *version) {
	kinds := filter(v.Kinds, (*kind).isListed)
	if len(kinds) == 0 {
		return
	}
	var expansions []string
	for _, k := range kinds {
		expansions = append(expansions, k.Stem+"ListerExpansion")
		if k.Namespaced {
			expansions = append(expansions, k.Stem+"NamespaceListerExpansion")
		}
	}
	p.addExpansions(v.Listers, listerExpansions, expansions, "has the listers for "+v.APIVersion())
	p.addKinds(v.Listers, "", "lister", kinds)
}

func (p *plan) addInformers() {
	groups := p.WatchedGroups()
	if len(groups) == 0 {
		return
	}
	factory := p.newPackage(path.Join(informersPart, "externalversions"), "externalversions", "")
	p.add(factory, "factory", "informer_factory", file{})
	p.add(factory, "generic", "informer_generic", file{usesDeprecated: hasDeprecated(p.kinds())})
	p.add(p.newPackage(path.Join(factory.Dir, "internalinterfaces"), "internalinterfaces", ""), "factory_interfaces", "informer_interfaces", file{})
	for _, g := range groups {
		p.add(g.Informers, "interface", "informer_group", file{Group: g})
		for _, v := range g.Watched() {
			p.add(v.Informers, "interface", "informer_version", file{Version: v})
			p.addKinds(v.Informers, "", "informer_kind", v.Watched())
		}
	}
}

func (p *plan) addConfigurations() {
	p.add(p.newPackage(path.Join(p.Configurations.Dir, "internal"), "internal", ""), "internal", "apply_schema", file{})
	usesDeprecated := false
	for _, v := range p.packages {
		if len(v.Builders) > 0 && !p.in.BesideSources { // controller-gen writes no doc.go, so one there is the user's
			p.add(v.Configurations, "doc", "doc", file{Summary: "has the builders for server-side apply of the types in " + v.Types.Path})
		}
		for _, b := range v.Builders {
			usesDeprecated = usesDeprecated || isDeprecated(b.Doc)
			p.add(v.Configurations, b.Name, "apply_type", file{Version: v, Kind: b.Kind, Builder: b, usesDeprecated: b.usesDeprecated || b.Kind != nil && b.Kind.isDeprecated()})
		}
	}
	p.add(p.Configurations, "utils", "apply_utils", file{usesDeprecated: usesDeprecated})
}

func hasDeprecated(kinds []*kind) bool { return slices.ContainsFunc(kinds, (*kind).isDeprecated) }

func (a *api) render() []target.File {
	in := a.in
	p := &plan{api: a, paths: nameSet{}, handWritten: handWrittenTypes(in.Neighbours)}
	if a.Makes(applyPart) {
		p.addConfigurations()
	}
	if a.Makes(clientsetPart) && !in.BesideSources {
		p.addClientset()
	}
	if a.Makes(listersPart) && !in.BesideSources {
		for _, v := range a.Versions {
			p.addListers(v)
		}
	}
	if a.Makes(informersPart) && !in.BesideSources {
		p.addInformers()
	}
	files := make([]target.File, 0, len(p.files))
	for _, r := range parallel.Map(p.files, (*file).execute) {
		files = append(files, r.file)
		if !a.diags.HasErrors() { // an error in a template would repeat for each file
			a.diags.Add(r.diags...)
		}
	}
	return files
}
