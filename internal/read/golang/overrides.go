package golang

import (
	"go/types"
	"regexp"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// ownMarkers are the +crd2x:schema and +crd2x:crd markers of a package.
type ownMarkers struct {
	// overrides are by the ID of a type, and extras by the name of a kind.
	overrides map[string][]api.Override
	extras    map[string][]api.Extras
	faults    diag.List
	// meta is metav1, or nil if no type reaches it.
	meta *types.Package
}

// addOwnMarkers gives a CRD the markers in the package of one of its versions.
func (c *converter) addOwnMarkers(crd *api.CRD, version kindVersion) {
	pkg := version.object.Pkg()
	own := c.ownMarkers[pkg]
	if own == nil {
		own = c.program.readOwnMarkers(pkg)
		c.ownMarkers[pkg] = own
	}
	if crd.Overrides == nil {
		crd.Overrides = map[string]map[string][]api.Override{}
	}
	crd.Overrides[version.name] = own.overrides
	crd.Extras = append(crd.Extras, own.extras[version.object.Name()]...)
	crd.Faults.Add(own.faults...)
}

func (p *Program) readOwnMarkers(pkg *types.Package) *ownMarkers {
	own := &ownMarkers{overrides: map[string][]api.Override{}, extras: map[string][]api.Extras{}}
	if meta := p.packages[schema.MetaV1]; meta != nil {
		own.meta = meta.Types
	}
	for _, file := range p.packages[pkg.Path()].Syntax {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if parts := ownMarkerForm.FindStringSubmatch(comment.Text); parts != nil {
					own.add(pkg, parts[1], strings.TrimSpace(parts[2]), p.Pos(comment.Pos()))
				}
			}
		}
	}
	return own
}

const ownPrefix = "crd2x:"

var ownMarkerForm = regexp.MustCompile(`^//\s*\+(` + ownPrefix + `\w+)(.*)`)

// add reads one marker. A near miss of a known name is an error, since the CRD would otherwise silently lack the
// change.
func (own *ownMarkers) add(pkg *types.Package, name, rest string, pos diag.Pos) {
	switch value, hasValue := strings.CutPrefix(rest, "="); {
	case name != api.SchemaMarker && name != api.CRDMarker:
		known := []string{strings.TrimPrefix(api.SchemaMarker, ownPrefix), strings.TrimPrefix(api.CRDMarker, ownPrefix)}
		if nearest := diag.Nearest(strings.TrimPrefix(name, ownPrefix), known); nearest != "" {
			own.faults.Add(diag.Errorf(pos, "unknown marker +%s", name).As("marker").Fix("did you mean +%s%s?", ownPrefix, nearest))
		}
	case !hasValue:
		own.faults.Add(diag.Errorf(pos, "+%s is not followed by an equals sign", name).As("marker").Fix("write +%s= and then the name of a type", name))
	case name == api.SchemaMarker:
		own.addOverride(pkg, value, pos)
	default:
		own.addExtras(pkg, value, pos)
	}
}

func (own *ownMarkers) addOverride(pkg *types.Package, value string, pos diag.Pos) {
	o, err := api.ParseOverride(value)
	o.Pos = pos
	switch name, isMeta := strings.CutPrefix(o.Type, api.MetaPrefix); {
	case err != nil:
		own.faults.Add(diag.Errorf(pos, "+%s: %v", api.SchemaMarker, err).As("marker").Fix(`write it as in +%s=VmSpec.disks[] {"nullable":true}`, api.SchemaMarker))
	case isMeta && own.meta != nil && !definesType(own.meta, name):
		own.faults.Add(diag.Errorf(pos, "metav1 defines no type %s", name).As("marker").Fix("correct the name, or remove the marker"))
	case isMeta:
		own.overrides[schema.MetaV1+"."+name] = append(own.overrides[schema.MetaV1+"."+name], o)
	case !definesOwnType(pkg, name):
		own.faults.Add(missingTypeError(pkg, name, pos))
	default:
		own.overrides[pkg.Path()+"."+name] = append(own.overrides[pkg.Path()+"."+name], o)
	}
}

func (own *ownMarkers) addExtras(pkg *types.Package, value string, pos diag.Pos) {
	name, extras, err := api.ParseExtras(value)
	extras.Pos = pos
	switch {
	case err != nil:
		own.faults.Add(diag.Errorf(pos, "+%s: %v", api.CRDMarker, err).As("marker").Fix(`write it as in +%s=Vm {"listKind":"Vms"}`, api.CRDMarker))
	case !definesOwnType(pkg, name):
		own.faults.Add(missingTypeError(pkg, name, pos))
	case !hasKindFields(pkg.Scope().Lookup(name).Type()):
		own.faults.Add(diag.Errorf(pos, "+%s names %s, which is not a kind", api.CRDMarker, name).As("marker").Fix("name the type that embeds TypeMeta and ObjectMeta"))
	default:
		own.extras[name] = append(own.extras[name], extras)
	}
}

// definesOwnType reports whether a package declares a type of this name that is no alias.
func definesOwnType(pkg *types.Package, name string) bool {
	object, found := pkg.Scope().Lookup(name).(*types.TypeName)
	return found && !object.IsAlias()
}

// missingTypeError explains why definesOwnType is false.
func missingTypeError(pkg *types.Package, name string, pos diag.Pos) diag.Diagnostic {
	if definesType(pkg, name) {
		return diag.Errorf(pos, "%s is an alias", name).As("marker").Fix("name the type that it stands for")
	}
	return diag.Errorf(pos, "the package defines no type %s", name).As("marker").Fix("if the type was renamed, write its new name here; if it is gone, remove the marker")
}

func definesType(pkg *types.Package, name string) bool {
	_, found := pkg.Scope().Lookup(name).(*types.TypeName)
	return found
}
