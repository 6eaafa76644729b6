package client

import (
	"cmp"
	"slices"

	merge "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// The types that the template declares itself.
const (
	objectMetaType = "ObjectMeta"
	// deducedType is any value: objects merge by key, and lists are replaced.
	deducedType = "__untyped_deduced_"
	// atomicType is any value, replaced as a whole.
	atomicType = "__untyped_atomic_"
)

var scalars = map[model.Kind]merge.Scalar{
	model.String: merge.String, model.Integer: merge.Numeric, model.Number: merge.Numeric, model.Boolean: merge.Boolean, model.IntOrString: merge.Untyped,
}

type schemaBuilder struct {
	types []merge.TypeDef
	names map[*model.Decl]string
	queue []*model.Decl
	// inlining holds the named lists and maps that are being expanded, to end a cycle.
	inlining map[*model.Decl]bool
}

// mergeSchema tells structured-merge-diff how the kinds merge. Each type in it is an object.
func mergeSchema(kinds []*kind) []merge.TypeDef {
	b := &schemaBuilder{names: map[*model.Decl]string{}, inlining: map[*model.Decl]bool{}}
	for _, k := range kinds {
		root := &model.Type{}
		if k.decl != nil {
			root = k.decl.Type.Resolved()
		}
		object := b.addObject(k.SchemaName(), root)
		object.Fields = slices.DeleteFunc(object.Fields, func(f merge.StructField) bool { return f.Name == "metadata" })
		object.Fields = append(object.Fields, merge.StructField{Name: "metadata", Type: namedType(objectMetaType)})
	}
	for i := 0; i < len(b.queue); i++ {
		b.addObject(b.names[b.queue[i]], b.queue[i].Type)
	}
	return b.types
}

// addObject accepts undeclared keys in every object, since a Go type can have fields that are hidden here.
func (b *schemaBuilder) addObject(name string, t *model.Type) *merge.Map {
	object := &merge.Map{ElementType: namedType(deducedType), ElementRelationship: mapRelationship(constraintsOf(t))}
	if t.Elem != nil {
		object.ElementType = b.typeRef(t.Elem)
	}
	for _, f := range t.Fields {
		field := merge.StructField{Name: f.Name, Type: b.typeRef(f.Type)}
		// A default matters only as the key of an item in a list.
		if value := cmp.Or(f.Default, f.Type.Resolved().Default); field.Type.Inlined.Scalar != nil && value != "" && value != model.Null {
			field.Default = value
		}
		object.Fields = append(object.Fields, field)
	}
	b.types = append(b.types, merge.TypeDef{Name: name, Atom: merge.Atom{Map: object}})
	return object
}

// typeRef converts a use of a type. The list or map type of a use overrides that of its declaration.
func (b *schemaBuilder) typeRef(t *model.Type) merge.TypeRef {
	constraints := constraintsOf(t)
	for t.Kind == model.Ref {
		decl := t.Decl
		switch {
		case decl.Known == schema.MetaV1+".ObjectMeta":
			return namedType(objectMetaType)
		case decl.Type.Kind == model.Object:
			return b.objectRef(decl, constraints.MapType)
		case b.inlining[decl]:
			return namedType(deducedType)
		}
		b.inlining[decl] = true
		defer delete(b.inlining, decl)
		t = decl.Type
		if inner := constraintsOf(t); constraints.ListType == "" && constraints.MapType == "" {
			constraints = inner
		} else if len(constraints.ListMapKeys) == 0 {
			constraints.ListMapKeys = inner.ListMapKeys
		}
	}
	switch scalar, isScalar := scalars[t.Kind]; {
	case isScalar:
		return merge.TypeRef{Inlined: merge.Atom{Scalar: &scalar}}
	case t.Kind == model.Array:
		return merge.TypeRef{Inlined: merge.Atom{List: listOf(b.typeRef(t.Elem), constraints)}}
	case t.Kind == model.Map:
		return merge.TypeRef{Inlined: merge.Atom{Map: &merge.Map{ElementType: b.typeRef(t.Elem), ElementRelationship: mapRelationship(constraints)}}}
	case constraints.MapType == "atomic":
		return namedType(atomicType)
	}
	return namedType(deducedType)
}

func (b *schemaBuilder) objectRef(decl *model.Decl, mapType string) merge.TypeRef {
	if b.names[decl] == "" {
		b.names[decl] = decl.Package.Path + "." + decl.Name
		b.queue = append(b.queue, decl)
	}
	ref := namedType(b.names[decl])
	switch isAtomic := constraintsOf(decl.Type).MapType == "atomic"; {
	case mapType == "atomic" && !isAtomic:
		ref.ElementRelationship = new(merge.Atomic)
	case mapType == "granular" && isAtomic:
		ref.ElementRelationship = new(merge.Separable)
	}
	return ref
}

func namedType(name string) merge.TypeRef { return merge.TypeRef{NamedType: &name} }

func listOf(element merge.TypeRef, constraints model.Constraints) *merge.List {
	switch {
	case constraints.ListType == "set":
		return &merge.List{ElementType: element, ElementRelationship: merge.Associative}
	case constraints.ListType == "map" && len(constraints.ListMapKeys) > 0:
		return &merge.List{ElementType: element, ElementRelationship: merge.Associative, Keys: constraints.ListMapKeys}
	}
	return &merge.List{ElementType: element, ElementRelationship: merge.Atomic}
}

// mapRelationship is "" for a map that merges by key, which is the default.
func mapRelationship(constraints model.Constraints) merge.ElementRelationship {
	if constraints.MapType == "atomic" {
		return merge.Atomic
	}
	return ""
}

func constraintsOf(t *model.Type) model.Constraints {
	if t.Constraints == nil {
		return model.Constraints{}
	}
	return *t.Constraints
}
