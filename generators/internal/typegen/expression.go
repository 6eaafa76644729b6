package typegen

import (
	"math"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// place is where a type is used.
type place struct {
	owner *declaration
	// path leads here from the owner, and suffix is what a named element here adds to the owner's name.
	path   []string
	suffix string
	pos    diag.Pos
	// ignoresLosses means that no markers are written here, so nothing is reported as lost.
	ignoresLosses, isElement bool
}

func (at place) in(f *model.Field, goName string) place {
	at.path, at.suffix, at.pos = []string{f.Name}, goName, f.Pos
	return at
}

// spelling is a Go type, and the markers that give it the schema that it was made from.
type spelling struct {
	goType  *goapi.Type
	markers []marker
	hasNil  bool
}

func isNullable(t *model.Type) bool {
	for !t.Nullable && t.Kind == model.Ref {
		t = t.Decl.Type
	}
	return t.Nullable
}

// isFreeObject reports whether the schema leaves all of an object's keys to the user.
func isFreeObject(t *model.Type) bool {
	declaresNothing := len(t.Fields) == 0 ||
		t.IsResource && len(t.Fields) == headFieldCount && !slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return !f.Implied })
	return t.Open && t.Elem == nil && declaresNothing
}

// spell returns the Go type and the markers for t. The caller adds nullable, the default and the example, which belong
// to the field.
func (at place) spell(t *model.Type) spelling {
	var s spelling
	if known := originOf(t.Source); known != nil {
		s.goType = known.Ref()
		s.markers = at.constraints(t, s)
		return s
	}
	format := ""
	switch t.Kind {
	case model.Ref:
		s = at.reference(t)
	case model.Custom:
		return at.custom(t.Name)
	case model.String:
		s, format = spellString(t)
	case model.Integer:
		format = "int" + strconv.Itoa(integerBits(t))
		s.goType = goapi.BuiltinType(format)
	case model.Number:
		s.goType = goapi.BuiltinType("float64")
		if len(at.path) > 0 && !at.isElement {
			s.markers = []marker{schemaless, validation("Type", "number")} // controller-gen refuses a float that it has to look at
		}
	case model.Boolean:
		s.goType = goapi.BuiltinType("bool")
	case model.IntOrString:
		s = at.intOrString(t)
	case model.Array, model.Map:
		s = at.collection(t)
	case model.Object:
		s = at.fieldlessObject(t)
	default:
		s.goType = anyJSON.Ref()
		if t.Kind == model.Union {
			at.noteLoss(onlyForCRD2X, "properties or items without a type")
		} else if !t.Open {
			at.override("x-kubernetes-preserve-unknown-fields")
			at.noteLoss(onlyForCRD2X, "a schema with no type")
		}
	}
	if t.Format != format {
		s.markers = append(s.markers, validation("Format", markerWord(t.Format)))
	}
	s.markers = append(s.markers, at.constraints(t, s)...)
	return s
}

func isBytes(t *model.Type) bool {
	return t.Kind == model.String && t.Format == "byte" && len(t.Enum) == 0
}

// spellString also returns the format that the Go type implies.
func spellString(t *model.Type) (spelling, string) {
	switch {
	case isTime(t):
		return spelling{goType: metaTime.Ref()}, t.Format
	case isBytes(t):
		return spelling{goType: goapi.SliceOf(goapi.BuiltinType("byte")), hasNil: true}, t.Format
	}
	return spelling{goType: goapi.BuiltinType("string")}, ""
}

// integerBits does not trust the format alone: controller-gen writes int32 for a uint32 as well.
func integerBits(t *model.Type) int {
	if t.Format == "int32" && !reachesPast32Bits(t) {
		return 32
	}
	return 64
}

func reachesPast32Bits(t *model.Type) bool {
	isPast := func(v model.Value) bool {
		n, err := strconv.ParseFloat(string(v), 64)
		return err == nil && (n > math.MaxInt32 || n < math.MinInt32)
	}
	return t.Constraints != nil && (isPast(t.Constraints.Minimum) || isPast(t.Constraints.Maximum)) ||
		slices.ContainsFunc(t.Enum, func(v model.EnumValue) bool { return isPast(v.Value) })
}

func (at place) intOrString(t *model.Type) spelling {
	s := spelling{goType: intOrString.Ref()}
	isBare := t.Constraints == nil || !t.Constraints.SpellsIntOrString
	isWide := t.Format == "int64" || reachesPast32Bits(t) // IntOrString holds an int32
	// Quantity and IntOrString bring the anyOf that spells out int-or-string, and JSON does not.
	if bringsAnyOf := isQuantity(t) || !isWide && (!isBare || at.isElement); bringsAnyOf == isBare {
		at.override("anyOf")
	}
	switch {
	case isQuantity(t):
		return spelling{goType: quantity.Ref()}
	case isWide:
		s.goType = anyJSON.Ref()
	case !isBare || at.isElement:
		return s
	}
	s.markers = []marker{schemaless, validation("XIntOrString", "")}
	return s
}

func (at place) fieldlessObject(t *model.Type) spelling {
	if !t.Open {
		return spelling{goType: at.owner.pkg.emptyObjectType()}
	}
	s := spelling{goType: rawExtension.Ref()}
	if t.IsResource {
		s.markers = []marker{embeddedResource}
	}
	return s
}

func (at place) reference(t *model.Type) spelling {
	p, target := at.owner.pkg, t.Decl.Type
	if standIn := p.b.standIns[t.Decl]; standIn != nil {
		s := spelling{goType: standIn.Ref()}
		if !listsUsualMetadata(t) {
			at.noteMetadataProperties(t)
		}
		if standIn == conditionStatus {
			s.markers = at.constraints(target, s)
		}
		return s
	}
	if t.Decl.Resource == nil && !canBeDefined(target) {
		return at.spell(target)
	}
	d := p.declarationOf(t.Decl)
	s := spelling{goType: d.named.Ref(), hasNil: target.Kind == model.Array || target.Kind == model.Map}
	if name := d.renamed[t.Name]; name != d.named.Name {
		s.goType.Name = name
	}
	if sizes := sizeMarkers(target); d.named.OwnJSON && len(sizes) > 0 {
		s.markers = append([]marker{validation("Type", "object")}, sizes...)
	}
	if t.Open && !target.Open {
		s.markers = append(s.markers, preserveUnknown)
	}
	return s
}

// listsUsualMetadata reports whether t has exactly the properties that controller-gen writes for an embedded
// ObjectMeta.
func listsUsualMetadata(t *model.Type) bool {
	usual := []string{"annotations", "finalizers", "labels", "name", "namespace"}
	return slices.EqualFunc(t.Fields, usual, func(f *model.Field, name string) bool {
		return f.Name == name && f.Type.Constraints == nil && len(f.Type.Enum) == 0
	})
}

func (at place) collection(t *model.Type) spelling {
	elem, markers := at.element(t.Elem, t.Kind == model.Array)
	s := spelling{goType: goapi.MapOf(elem), markers: markers, hasNil: true}
	if t.Kind == model.Array {
		s.goType = goapi.SliceOf(elem)
	}
	if t.Open {
		s.markers = append(s.markers, preserveUnknown)
	}
	return s
}

// element spells the items of a list or the values of a map, and returns the markers that go on the collection.
// Only some markers have an items: form, and none applies to map values. For the rest, the element gets a named type.
func (at place) element(t *model.Type, isItem bool) (*goapi.Type, []marker) {
	at.isElement, at.path = true, append(slices.Clip(at.path), api.Element)
	if isItem {
		at.suffix += "Item"
	} else {
		at.suffix += "Value"
	}
	s := at.spell(t)
	markers := at.keepFitting(append(s.markers, at.useMarkers(t, t.Default)...), marker.fitsType)
	fitsCollection := func(m marker) bool { return isItem && m.fitsItems() }
	needsName := at.owner.pkg.b.Markers && !all(markers, fitsCollection) || nesting(s.goType) >= deepestNesting
	if needsName && s.goType.Form != goapi.Reference && !isBytes(t.Resolved()) && !at.ignoresLosses {
		s.goType, markers = at.namedElement(s.goType, t.Description, markers), nil
	}
	markers = at.keepFitting(markers, fitsCollection)
	for i := range markers {
		markers[i] = markers[i].forItems()
	}
	if isNullable(t) && !s.hasNil {
		return goapi.PointerTo(s.goType), markers
	}
	return s.goType, markers
}

// deepestNesting bounds the lists and maps in one expression: each nests a function in deepcopy, which gofmt is slow at.
const deepestNesting = 6

func nesting(t *goapi.Type) (levels int) {
	for ; t.Elem != nil; t = t.Elem {
		levels++
	}
	return levels
}

// namedElement declares a type for the elements of a list or map. It is an alias wherever controller-gen reads the
// markers of an alias, so that a map[string]string can still be assigned.
func (at place) namedElement(underlying *goapi.Type, doc string, markers []marker) *goapi.Type {
	d := at.owner.declareCompanion(at.suffix, underlying)
	d.named.Doc = doc
	changesFormat := slices.ContainsFunc(markers, func(m marker) bool { return m.name == validationPrefix+"Format" })
	d.markers, d.isAlias = markers, underlying.Form == goapi.Builtin && (underlying.Name != "int64" || !changesFormat)
	return d.named.Ref()
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
