package lower

import (
	"slices"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

var resourceFields = []string{"apiVersion", "kind", "metadata"}

// kindObject lowers a kind's schema to an object of its own, also where the kind is defined as another type.
func (l *lowering) kindObject(s *schema.Schema) *model.Type {
	s = withImplied(l.target(s))
	t := &model.Type{Constraints: s.Constraints}
	l.object(t, s)
	if t.Kind == model.Map {
		t.Kind, t.Open, t.Elem = model.Object, true, nil
	}
	return t
}

func (l *lowering) manifest(s *schema.Schema, r *model.Resource) *model.Type {
	t := l.kindObject(s)
	r.Required = l.target(s).Required
	if r.Decl.Source == "" {
		(*verbatim)(&r.Verbatim).walk(nil, s, false)
	}
	l.addResourceFields(t, s, r)
	t.Choices = choices(t)
	return t
}

// addResourceFields puts first the three fields that the server treats alike on every resource, whatever the schema
// says of them. r is nil for an embedded resource, which may be of any kind and need not have metadata.
func (l *lowering) addResourceFields(t *model.Type, s *schema.Schema, r *model.Resource) {
	head := make([]*model.Field, len(resourceFields))
	for i, name := range resourceFields {
		head[i] = t.Field(name)
		if head[i] == nil {
			head[i] = &model.Field{Name: name, Type: &model.Type{Kind: model.String}, Implied: true, Pos: s.Pos}
		}
		if head[i].Type.Kind == model.Any {
			head[i].Type = &model.Type{Kind: model.String}
		}
		head[i].Inherited = false
	}
	apiVersion, kind, metadata := head[0], head[1], head[2]
	apiVersion.Required, kind.Required = true, true
	metadata.Type = l.objectMeta(metadata.Type)
	if r != nil {
		apiVersion.Type, kind.Type, metadata.Required = literal(r.APIVersion()), literal(r.Kind), true
		apiVersion.Default, kind.Default, metadata.Default = "", "", ""
	}
	t.IsResource = true
	t.Fields = append(head, slices.DeleteFunc(t.Fields, func(f *model.Field) bool { return slices.Contains(resourceFields, f.Name) })...)
	t.Embeds = slices.DeleteFunc(t.Embeds, func(e *model.Type) bool { return e.Decl.Name == "TypeMeta" })
}

func literal(text string) *model.Type {
	return &model.Type{Kind: model.String, Enum: []model.EnumValue{{Value: schema.StringValue(text)}}}
}

// objectMeta refers to the full ObjectMeta, and keeps the simple fields that the schema restates.
func (l *lowering) objectMeta(declared *model.Type) *model.Type {
	decl := l.byID[schema.ObjectMeta].decl
	t := &model.Type{Kind: model.Ref, Decl: decl, Name: decl.Name}
	for _, f := range declared.Fields {
		simple := true
		f.Type.Walk(func(inner *model.Type) { simple = simple && len(inner.Fields) == 0 })
		if simple {
			t.Fields = append(t.Fields, f)
		}
	}
	return t
}
