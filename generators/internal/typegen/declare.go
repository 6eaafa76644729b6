package typegen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/ident"
	"github.com/crd2x/crd2x/internal/words"
)

// declaration is a Go type declaration under construction.
type declaration struct {
	pkg   *pkg
	named *goapi.Named
	// source is nil for a type that only Go needs: a list, an element, the empty object.
	source  *model.Decl
	aliases []string
	// renamed maps the model's names to others, where Go could not use them. It is nil for a type with one name.
	renamed map[string]string
	// isAlias means "type Name = Underlying". Uses then spell Underlying, and carry the markers.
	isAlias, isList bool
	needed          bool
	// notes are paragraphs that follow the description, and stay out of a CRD.
	notes     []string
	markers   []marker
	fields    []*field
	constants [][]*constant
	// companions are declared right after this type: its list and its named elements.
	companions []*declaration
	extras     []api.Extras
}

// registrationNames are in every package with kinds, so no type may have them.
var registrationNames = []string{"AddToScheme", "GroupVersion", "SchemeBuilder", "SchemeGroupVersion"}

func (p *pkg) declareAll() {
	if len(p.source.Resources) > 0 {
		p.names = ident.NewScope(registrationNames...)
	}
	var names []*string
	for _, decl := range p.source.Decls {
		d := p.declare(decl)
		names = append(names, &d.named.Name)
		for i := range d.aliases {
			names = append(names, &d.aliases[i])
		}
		if decl.Resource != nil {
			d.named.Kind = &goapi.Kind{Type: d.named, ListName: decl.Resource.ListName, Resource: &decl.Resource.Resource}
			p.Kinds = append(p.Kinds, d.named.Kind)
			names = append(names, &d.named.Kind.ListName)
		}
	}
	p.names.ClaimAll(names, "Type")
	for _, d := range p.declarations {
		d.recordAliases()
	}
}

func (p *pkg) declare(decl *model.Decl) *declaration {
	d := &declaration{pkg: p, source: decl, aliases: slices.Clone(decl.Aliases), named: &goapi.Named{Package: p.Package, Name: decl.Name, Doc: decl.Description}}
	d.isAlias = p.b.standIns[decl] != nil || decl.Resource == nil && !canBeDefined(decl.Type)
	d.named.OwnJSON = !d.isAlias && decl.Type.Kind == model.Object && needsOwnJSON(decl.Type)
	p.byDecl[decl] = d
	p.declarations = append(p.declarations, d)
	return d
}

// declareCopy declares in p a type of a package that p cannot import.
func (p *pkg) declareCopy(decl *model.Decl, home *pkg) {
	d := p.declare(decl)
	prefix := words.Identifier(words.Pascal(home.source.Path))
	if home.Version != "" {
		label, _, _ := strings.Cut(cmp.Or(home.Group, "core"), ".")
		prefix = words.Identifier(words.Pascal(label + " " + home.Version))
	}
	d.named.Name = p.names.Claim(prefix+decl.Name, "Type")
	for i, alias := range d.aliases {
		d.aliases[i] = p.names.Claim(prefix+alias, "Type")
	}
	d.recordAliases()
	d.notes = append(d.notes, "A copy of "+decl.Name+" in "+home.Dir+", which imports this package.")
}

func (d *declaration) recordAliases() {
	d.named.Aliases = d.aliases
	if len(d.aliases) == 0 {
		return
	}
	d.renamed = map[string]string{d.source.Name: d.named.Name}
	for i, alias := range d.source.Aliases {
		d.renamed[alias] = d.aliases[i]
	}
}

// canBeDefined reports whether t can be declared as `type Name T`. The other types need an alias, as a definition would
// lose the methods of T, such as those of metav1.Time.
func canBeDefined(t *model.Type) bool {
	if originOf(t.Source) != nil {
		return false
	}
	switch t.Kind {
	case model.Object:
		return !isFreeObject(t)
	case model.String:
		return !isTime(t) && !isBytes(t) // controller-gen takes a named []byte for a list
	case model.Integer, model.Number, model.Boolean, model.Array, model.Map:
		return true
	}
	return false
}

func (d *declaration) need() *declaration {
	if !d.needed {
		d.needed = true
		d.pkg.b.pending = append(d.pkg.b.pending, d)
	}
	return d
}

func (d *declaration) define() {
	t, at := d.source.Type, place{owner: d, pos: d.source.Pos}
	switch standIn := d.pkg.b.standIns[d.source]; {
	case standIn != nil:
		d.named.Underlying = standIn.Ref()
	case d.isAlias:
		at.ignoresLosses = true // each use reports for itself
		d.named.Underlying = at.spell(t).goType
	case t.Kind == model.Object:
		d.defineStruct(at)
	default:
		spelt := at.spell(t)
		d.named.Underlying, d.markers = spelt.goType, at.keepFitting(spelt.markers, marker.fitsType)
	}
	if d.named.Kind != nil {
		d.defineKind(at)
	} else if d.source.Deprecated {
		d.notes = append(d.notes, deprecation(d.source.Description, "")...)
	}
}

// deprecation makes the paragraph that Go's tools look for, unless the description has it.
func deprecation(description, warning string) []string {
	if warning == "" && (strings.HasPrefix(description, "Deprecated: ") || strings.Contains(description, "\n\nDeprecated: ")) {
		return nil
	}
	return []string{"Deprecated: " + cmp.Or(warning, "the API discourages its use.")}
}

// declareCompanion adds a type that the model has no name for. It takes each of d's names, followed by suffix.
func (d *declaration) declareCompanion(suffix string, underlying *goapi.Type) *declaration {
	p := d.pkg
	companion := &declaration{pkg: p, named: &goapi.Named{Package: p.Package, Name: p.names.Claim(d.named.Name+suffix, "Type"), Underlying: underlying}}
	for _, alias := range d.aliases {
		companion.aliases = append(companion.aliases, p.names.Claim(alias+suffix, "Type"))
	}
	d.companions = append(d.companions, companion)
	return companion
}

// emptyObjectType stands for every object with no fields: controller-gen takes no inline struct.
func (p *pkg) emptyObjectType() *goapi.Type {
	if p.emptyObject == nil {
		p.emptyObject = &declaration{pkg: p, needed: true, named: &goapi.Named{
			Package: p.Package, Name: p.names.Claim("EmptyObject", "Type"), Underlying: &goapi.Type{Form: goapi.Struct},
		}}
		p.declarations = append(p.declarations, p.emptyObject)
	}
	return p.emptyObject.named.Ref()
}
