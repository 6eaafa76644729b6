package client

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/words"
)

const (
	clientGoConfigurations = "k8s.io/client-go/applyconfigurations/"
	configurationSuffix    = "ApplyConfiguration"
)

// metaConfigurations are the types of metav1 whose apply configurations client-go has.
var metaConfigurations = strings.Fields("Condition DeleteOptions LabelSelector LabelSelectorRequirement ManagedFieldsEntry ObjectMeta OwnerReference TypeMeta")

// builder is the apply configuration of one struct.
type builder struct {
	Name, Doc string
	// Aliases are the other names of the struct.
	Aliases []string
	// Kind is set for a resource, and APIVersion for another struct that has a kind on the wire.
	Kind       *kind
	APIVersion string
	// IsObject means that the struct can be the whole body of a request.
	IsObject         bool
	Fields           []*goapi.Field
	Setters, Getters []*setter
	Extracts         []extract
	ExtractFrom      string
	// JSON is set if struct tags cannot describe all that is on the wire.
	JSON *ownJSON

	named          *goapi.Named
	version        *version
	usesDeprecated bool
}

// ownJSON names the fields of a configuration that its own JSON methods take care of.
type ownJSON struct {
	// Others holds the keys that have no field, and Nulls lists keys to write as null. Each may be "".
	Others, Nulls string
	// Untagged have keys that no struct tag can spell.
	Untagged []*goapi.Field
	// Keys are those of all fields.
	Keys []string
}

// HasOwnJSON reports whether any configuration needs the helpers for JSON methods.
func (a *api) HasOwnJSON() bool {
	return slices.ContainsFunc(a.packages, func(v *version) bool {
		return slices.ContainsFunc(v.Builders, func(b *builder) bool { return b.JSON != nil })
	})
}

// extract is a function that reads back what was applied.
type extract struct{ Name, Subresource string }

// planner decides which structs get an apply configuration, and what it looks like.
type planner struct {
	versions map[string]*version
	// configurationPackages maps a type to the package that has its apply configuration.
	configurationPackages map[typeName]*goapi.Package
	builders              map[*goapi.Named]*builder
	seen                  map[*goapi.Named]bool
	aliases               map[*goapi.Named]nameSet
}

func (a *api) planBuilders() {
	p := &planner{
		versions: map[string]*version{}, configurationPackages: map[typeName]*goapi.Package{}, builders: map[*goapi.Named]*builder{},
		seen: map[*goapi.Named]bool{}, aliases: map[*goapi.Named]nameSet{},
	}
	for _, name := range metaConfigurations {
		p.configurationPackages[typeName{schema.MetaV1, name}] = foreignPackage(clientGoConfigurations + "meta/v1")
	}
	for text, importPath := range a.ExternalApply {
		name, _ := parseTypeName(text, "")
		p.configurationPackages[name] = foreignPackage(importPath)
	}
	for _, v := range a.packages {
		p.versions[v.Types.Path] = v
	}
	kinds := a.kinds()
	for _, k := range kinds {
		if k.wantsApply || slices.ContainsFunc(k.verbs, isApplyVerb) {
			p.addBuilders(k.named.Ref())
		}
		p.addInputBuilders(k)
	}
	kinds = append(kinds, p.addApplyOnlyBuilders(a.packages)...)
	for _, k := range kinds {
		if b := p.builders[k.named]; b != nil {
			b.Kind = k
		}
		for _, m := range filter(k.Methods, func(m *method) bool { return m.Verb == "apply" }) {
			m.Input = p.bodyOf(m.Input)
			if m.Input == nil {
				a.diags.Add(diag.Errorf(k.pos, "the input of %s has no apply configuration", m.Name).
					Fix("add its package to the inputs, or name the package that has one with %s", externalApplyOption(a.in, "TYPE", "PACKAGE")).As("no-apply-configuration"))
			}
		}
	}
	for _, v := range a.packages {
		p.complete(v)
	}
}

func (p *planner) addInputBuilders(k *kind) {
	for _, m := range k.Methods {
		if m.Verb == "apply" {
			p.addBuilders(m.Input)
		}
	}
}

// addApplyOnlyBuilders adds the builders that only markers ask for, and returns their kinds. It does not return a kind
// that already has a builder because it is a field of another, so that its constructor keeps its signature.
func (p *planner) addApplyOnlyBuilders(packages []*version) (kinds []*kind) {
	for _, v := range packages {
		kinds = append(kinds, filter(v.applyKinds, func(k *kind) bool { return p.builders[k.named] == nil })...)
	}
	for _, k := range kinds {
		p.addBuilders(k.named.Ref())
		p.addInputBuilders(k)
	}
	for _, v := range packages {
		for _, named := range v.applyStructs {
			p.addBuilders(named.Ref())
		}
	}
	return kinds
}

// addBuilders adds an empty builder for each struct of the inputs that is reachable from t.
func (p *planner) addBuilders(t *goapi.Type) {
	if t.Elem != nil {
		p.addBuilders(t.Elem)
	}
	for _, field := range t.Fields {
		p.addBuilders(field.Type)
	}
	if t.Form != goapi.Reference {
		return
	}
	named := t.Named
	if t.Name != "" && t.Name != named.Name {
		if p.aliases[named] == nil {
			p.aliases[named] = nameSet{}
		}
		p.aliases[named][t.Name] = true
	}
	if p.seen[named] || named.Underlying == nil {
		return
	}
	p.seen[named] = true
	if v := p.versions[named.Package.Path]; v != nil && len(named.Underlying.Fields) > 0 {
		b := &builder{Name: named.Name, Doc: named.Doc, named: named, version: v}
		v.Builders = append(v.Builders, b)
		p.builders[named] = b
		p.configurationPackages[nameOf(named)] = v.Configurations
	}
	p.addBuilders(named.Underlying)
}

// bodyOf returns the apply configuration that an apply method sends for t, or nil if there is none. client-go has one
// for each built-in type.
func (p *planner) bodyOf(t *goapi.Type) *goapi.Type {
	if configuration, ok := p.configuration(t); ok {
		return configuration
	}
	if folder, ok := strings.CutPrefix(t.Named.Package.Path, "k8s.io/api/"); ok {
		return foreignType(clientGoConfigurations+folder, t.Named.Name+configurationSuffix)
	}
	return nil
}

// configuration returns the apply configuration of a named struct and true, or else t itself and false.
func (p *planner) configuration(t *goapi.Type) (*goapi.Type, bool) {
	if t.Form != goapi.Reference || p.configurationPackages[nameOf(t.Named)] == nil {
		return t, false
	}
	name := t.Named.Name
	if p.builders[t.Named] != nil {
		name = cmp.Or(t.Name, name)
	}
	return (&goapi.Named{Package: p.configurationPackages[nameOf(t.Named)], Name: name + configurationSuffix}).Ref(), true
}

// complete gives the builders of a package their aliases, fields and methods.
func (p *planner) complete(v *version) {
	slices.SortFunc(v.Builders, func(a, b *builder) int { return cmp.Compare(a.Name, b.Name) })
	taken := nameSet{}
	for _, b := range v.Builders {
		b.Aliases = slices.AppendSeq(slices.Clone(b.named.Aliases), maps.Keys(p.aliases[b.named]))
		slices.Sort(b.Aliases)
		b.Aliases = slices.Compact(b.Aliases)
		for _, name := range append([]string{b.Name}, b.Aliases...) {
			taken[name], taken[name+configurationSuffix] = true, true
		}
	}
	for _, b := range v.Builders {
		p.addMembers(b)
		hasTypeMeta := slices.ContainsFunc(b.named.Underlying.Fields, func(f *goapi.Field) bool { return embedsMeta(f, "TypeMeta") })
		b.IsObject = b.Kind != nil || hasTypeMeta
		if b.Kind == nil && hasTypeMeta && v.handWritten {
			b.APIVersion = v.APIVersion()
		}
		if b.Kind != nil {
			b.addExtracts(taken)
		}
	}
}

func (b *builder) addExtracts(taken nameSet) {
	subresources := []string{""}
	if b.Kind.hasStatus {
		subresources = append(subresources, "status")
	}
	for _, m := range b.Kind.Methods {
		subresources = append(subresources, m.Subresource)
	}
	for _, subresource := range slices.Compact(slices.Sorted(slices.Values(subresources))) {
		suffix := words.Pascal(subresource)
		if !strings.ContainsAny(subresource, "./-_") {
			suffix = upperFirst(strings.ToLower(subresource)) // as applyconfiguration-gen spells it
		}
		b.Extracts = append(b.Extracts, extract{taken.claim("Extract"+b.Name+suffix, "Fields"), subresource})
	}
	b.ExtractFrom = taken.claim("Extract"+b.Name+"From", "Subresource")
}

func embedsMeta(f *goapi.Field, name string) bool {
	t := f.Type.Dereference()
	return f.Embedded && t.Form == goapi.Reference && nameOf(t.Named) == typeName{schema.MetaV1, name}
}
