package typegen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// describer writes a marker for each description that controller-gen would not read back from the comments.
//
// The uses of a shared type may describe it differently. The type itself gets the descriptions of its most common
// variant, and the struct that uses another variant gets markers for the differences.
type describer struct {
	*pkg
	variants map[*model.Type]*model.Variant
	// usual has, by the name of a Go type, the descriptions that a CRD gets from it once its markers are applied.
	usual map[string]*model.Type
}

// location is a place below a Go type.
type location struct {
	typeName string
	path     []string
}

func (s location) in(step string) location {
	return location{s.typeName, append(slices.Clip(s.path), step)}
}

func (p *pkg) addDescriptions() {
	d := describer{pkg: p, variants: map[*model.Type]*model.Variant{}, usual: map[string]*model.Type{}}
	for _, decl := range p.source.Decls {
		for _, v := range decl.Variants {
			for ref := range v.Refs {
				d.variants[ref] = v
			}
		}
	}
	for _, r := range p.source.Resources {
		if isFromCRD(r) {
			d.kind(r.Decl)
		}
	}
}

func (d describer) set(at location, description string) {
	value := schema.Null
	if description != "" {
		value = schema.StringValue(description)
	}
	d.overrides.set(at.typeName, at.path, api.Keywords{"description": value})
}

// kind also covers apiVersion, kind and metadata, whose comments are Kubernetes' own.
func (d describer) kind(decl *model.Decl) {
	at, shared := location{typeName: d.byDecl[decl].named.Name}, location{typeName: api.MetaPrefix + typeMeta.Name}
	if !survivesComment(decl.Description) {
		d.set(at, decl.Description)
	}
	head := decl.Type.Fields[:headFieldCount]
	if d.usual[shared.typeName] == nil {
		d.usual[shared.typeName] = decl.Type
		d.set(shared.in(head[0].Name), head[0].Description)
		d.set(shared.in(head[1].Name), head[1].Description)
	}
	usual := d.usual[shared.typeName].Fields
	for i, given := range []string{usual[0].Description, usual[1].Description, ""} {
		if head[i].Description != given {
			d.set(at.in(head[i].Name), head[i].Description)
		}
	}
	d.structOf(decl)
}

// structOf writes the markers of a struct the first time that it is met. It returns the descriptions that a CRD gets
// from that struct.
func (d describer) structOf(decl *model.Decl) *model.Type {
	own, standIn := d.byDecl[decl], d.b.standIns[decl]
	at := location{typeName: own.named.Name}
	if standIn != nil {
		at.typeName = api.MetaPrefix + standIn.Name
	}
	if docs := d.usual[at.typeName]; docs != nil {
		return docs
	}
	docs := decl.Type
	if len(decl.Variants) > 0 {
		docs = slices.MaxFunc(decl.Variants, func(a, b *model.Variant) int { return cmp.Compare(len(a.Refs), len(b.Refs)) }).Docs
	}
	d.usual[at.typeName] = docs
	goTypes := map[string]*goapi.Type{}
	for _, f := range own.fields {
		if f.role == tagged && !f.Embedded {
			goTypes[f.JSONName] = f.Type
		}
	}
	for i, f := range decl.Type.Fields {
		want, goType := docs.FieldNear(i, f.Name), goTypes[f.Name]
		if standIn == nil && goType == nil || f.Type.Kind == model.Custom {
			continue
		}
		// The comments of Kubernetes' types change with its releases, so none is relied on.
		if standIn != nil || !commentYields(f.Description, goType, want.Description) {
			d.set(at.in(f.Name), want.Description)
		}
		d.below(at.in(f.Name), f.Type, goType, want.Type)
	}
	return docs
}

// below describes what is inside a field of type t. goType is nil inside one of Kubernetes' types.
func (d describer) below(at location, t *model.Type, goType *goapi.Type, want *model.Type) {
	switch {
	case d.isStruct(t):
		d.differences(at, t.Decl.Type, d.docsOf(t, want), d.structOf(t.Decl))
	case hasElements(t):
		if goType != nil {
			goType = withoutPointer(goType)
			if goType.Form == goapi.Reference {
				goType = goType.Named.Underlying
			}
			goType = goType.Elem
		}
		isKnownToFit := goType != nil && commentYields("", goType, want.Elem.Description) || goType == nil && t.Elem.Kind != model.Ref && want.Elem.Description == ""
		if !isKnownToFit {
			d.set(at.in(api.Element), want.Elem.Description)
		}
		d.below(at.in(api.Element), t.Elem, goType, want.Elem)
	}
}

// differences writes the descriptions below t in which want differs from given.
func (d describer) differences(at location, t, want, given *model.Type) {
	compare := func(at location, t, want, given *model.Type, wantText, givenText string) {
		if wantText != givenText {
			d.set(at, wantText)
		}
		d.differences(at, t, want, given)
	}
	switch {
	case want == given:
	case d.isStruct(t):
		d.differences(at, t.Decl.Type, d.docsOf(t, want), d.docsOf(t, given))
	case hasElements(t):
		compare(at.in(api.Element), t.Elem, want.Elem, given.Elem, want.Elem.Description, given.Elem.Description)
	case t.Kind == model.Object:
		for i, f := range t.Fields {
			if a, b := want.FieldNear(i, f.Name), given.FieldNear(i, f.Name); fitsTag(f.Name) && f.Type.Kind != model.Custom {
				compare(at.in(f.Name), f.Type, a.Type, b.Type, a.Description, b.Description)
			}
		}
	}
}

func (d describer) isStruct(t *model.Type) bool {
	return t.Kind == model.Ref && t.Decl.Derived && d.byDecl[t.Decl] != nil && t.Decl.Type.Kind == model.Object && canBeDefined(t.Decl.Type)
}

func hasElements(t *model.Type) bool {
	return (t.Kind == model.Array || t.Kind == model.Map) && t.Elem.Kind != model.Custom
}

// docsOf returns the struct that t refers to, with the descriptions that it has at the use ref.
func (d describer) docsOf(t, ref *model.Type) *model.Type {
	if v := d.variants[ref]; v != nil {
		return v.Docs
	}
	return t.Decl.Type
}

// commentYields reports whether controller-gen would give a field the description want. It reads the field's comment,
// or else that of its type.
func commentYields(comment string, goType *goapi.Type, want string) bool {
	goType = withoutPointer(goType)
	if strings.TrimSpace(comment) == "" && goType.Form == goapi.Reference {
		named := goType.Named
		if named.Package == metaV1 && !named.OwnJSON || named.OwnJSON && named.Doc != "" {
			return false
		}
		comment = named.Doc
	}
	return comment == want && survivesComment(want)
}

func withoutPointer(t *goapi.Type) *goapi.Type {
	if t.Form == goapi.Pointer {
		return t.Elem
	}
	return t
}

// survivesComment reports whether controller-tools reads a description back from its comment, byte for byte.
func survivesComment(description string) bool {
	var lines []string
	inCode := false
	for line := range strings.Lines(render.GoComment("", description)) {
		line = strings.TrimPrefix(strings.TrimSuffix(line[len("//"):], "\n"), " ")
		inCode = inCode != (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"))
		lines = append(lines, line)
	}
	// Go joins blank lines, and an open block of code would take in the notes that follow it.
	return strings.Join(lines, "\n") == description && !strings.Contains(description, "\n\n\n") && !inCode
}
