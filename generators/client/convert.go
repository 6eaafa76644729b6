package client

import (
	"go/token"
	"go/types"
	"reflect"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/apipackage"
	"github.com/crd2x/crd2x/generators/internal/goapi"
)

// converter turns go/types into the view that generated types have too.
type converter struct {
	roots    map[string]*types.Package
	packages map[string]*goapi.Package
	names    map[*types.TypeName]*goapi.Named
	// docs are those of the roots' types and fields, by the position of their names.
	docs map[token.Pos]string
	// inlining holds the unexported types that are being spelt out, to end a cycle.
	inlining map[*types.TypeName]bool
}

func newConverter(roots []*apipackage.Package) *converter {
	c := &converter{
		roots: map[string]*types.Package{}, packages: map[string]*goapi.Package{}, names: map[*types.TypeName]*goapi.Named{},
		docs: map[token.Pos]string{}, inlining: map[*types.TypeName]bool{},
	}
	for _, root := range roots {
		c.roots[root.PkgPath] = root.Types
		for _, declaration := range root.Declarations {
			c.docs[declaration.RawSpec.Name.Pos()] = declaration.Doc
			for _, field := range declaration.Fields {
				for _, name := range field.RawField.Names {
					c.docs[name.Pos()] = field.Doc
				}
			}
		}
	}
	return c
}

func (c *converter) packageOf(p *types.Package) *goapi.Package {
	if c.packages[p.Path()] == nil {
		c.packages[p.Path()] = foreignPackage(p.Path())
		c.packages[p.Path()].Name = p.Name()
	}
	return c.packages[p.Path()]
}

// named looks into the types of the roots only. Others are used as they are.
func (c *converter) named(t *types.Named) *goapi.Named {
	object := t.Obj()
	if c.names[object] == nil {
		named := &goapi.Named{Package: c.packageOf(object.Pkg()), Name: object.Name(), Doc: c.docs[object.Pos()]}
		c.names[object] = named
		if c.roots[object.Pkg().Path()] != nil && t.TypeParams() == nil {
			named.Underlying = c.convert(t.Underlying())
		}
	}
	return c.names[object]
}

func (c *converter) convert(t types.Type) *goapi.Type {
	switch t := t.(type) {
	case *types.Basic:
		return goapi.BuiltinType(t.Name())
	case *types.Alias:
		if aim, ok := types.Unalias(t).(*types.Named); ok && t.Obj().Exported() && t.TypeArgs() == nil && c.isOutOfReach(aim.Obj()) {
			return (&goapi.Named{Package: c.packageOf(t.Obj().Pkg()), Name: t.Obj().Name()}).Ref()
		}
		return c.convert(types.Unalias(t))
	case *types.Named:
		return c.convertNamed(t)
	case *types.Pointer:
		return goapi.PointerTo(c.convert(t.Elem()))
	case *types.Slice:
		return goapi.SliceOf(c.convert(t.Elem()))
	case *types.Array:
		return &goapi.Type{Form: goapi.Array, Name: strconv.FormatInt(t.Len(), 10), Elem: c.convert(t.Elem())}
	case *types.Map:
		return &goapi.Type{Form: goapi.Map, Key: c.convert(t.Key()), Elem: c.convert(t.Elem())}
	case *types.Struct:
		return &goapi.Type{Form: goapi.Struct, Fields: c.fields(t)}
	}
	return goapi.BuiltinType("any")
}

// isOutOfReach reports whether generated code may be unable to name a type.
func (c *converter) isOutOfReach(object *types.TypeName) bool {
	return !object.Exported() || c.roots[object.Pkg().Path()] == nil && strings.Contains(object.Pkg().Path()+"/", "/internal/")
}

func (c *converter) convertNamed(t *types.Named) *goapi.Type {
	object := t.Obj()
	if c.inlining[object] {
		return goapi.BuiltinType("any")
	}
	if !object.Exported() {
		c.inlining[object] = true
		defer delete(c.inlining, object)
		return c.convert(t.Underlying())
	}
	use := c.named(t.Origin()).Ref()
	for arg := range t.TypeArgs().Types() {
		use.Args = append(use.Args, c.convert(arg))
	}
	return use
}

// fields lists the fields that have a json tag, or are embedded.
func (c *converter) fields(s *types.Struct) []*goapi.Field {
	var fields []*goapi.Field
	for i := range s.NumFields() {
		v := s.Field(i)
		tag, tagged := reflect.StructTag(s.Tag(i)).Lookup("json")
		name, _, _ := strings.Cut(tag, ",")
		inner, isStruct := embeddedStruct(v)
		switch {
		case tag == "-" || strings.HasPrefix(v.Name(), "ZZZ_"):
			continue
		case isStruct && name == "" && !v.Exported():
			if !c.isInlining(v) {
				fields = append(fields, c.inlined(v, inner)...)
			}
			continue
		case !v.Exported() || !tagged && !isStruct:
			continue
		case name == "" && !isStruct:
			name = v.Name()
		}
		field := &goapi.Field{Name: v.Name(), JSONName: name, Tag: tag, Embedded: v.Embedded(), Doc: c.docs[v.Pos()], Type: c.convert(v.Type())}
		if isStruct {
			c.lookInto(dereference(field.Type), inner)
		}
		fields = append(fields, field)
	}
	return fields
}

func embeddedStruct(v *types.Var) (*types.Struct, bool) {
	s, ok := embeddedType(v).Underlying().(*types.Struct)
	return s, ok && v.Embedded()
}

func embeddedType(v *types.Var) types.Type {
	if pointer, ok := v.Type().(*types.Pointer); ok {
		return types.Unalias(pointer.Elem())
	}
	return types.Unalias(v.Type())
}

func (c *converter) isInlining(v *types.Var) bool {
	named, ok := embeddedType(v).(*types.Named)
	return ok && c.inlining[named.Obj()]
}

// inlined lists the fields of an embedded struct that is not exported, to stand in its place.
func (c *converter) inlined(v *types.Var, s *types.Struct) []*goapi.Field {
	if named, ok := embeddedType(v).(*types.Named); ok {
		c.inlining[named.Obj()] = true
		defer delete(c.inlining, named.Obj())
	}
	return c.fields(s)
}

// lookInto gives a foreign struct its fields, since embedding it promotes them.
func (c *converter) lookInto(t *goapi.Type, s *types.Struct) {
	if t.Form == goapi.Reference && t.Named.Underlying == nil && len(t.Args) == 0 && c.roots[t.Named.Package.Path] == nil {
		t.Named.Underlying = &goapi.Type{Form: goapi.Struct}
		t.Named.Underlying.Fields = c.fields(s)
	}
}

func dereference(t *goapi.Type) *goapi.Type {
	for t.Form == goapi.Pointer {
		t = t.Elem
	}
	return t
}
