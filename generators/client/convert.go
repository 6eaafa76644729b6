package client

import (
	"go/token"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// converter narrows the snapshot's view of Go types to what is on the wire and can be named from another package.
// Its results belong to this output, which may change them.
type converter struct {
	roots    map[string]*goapi.Root
	packages map[string]*goapi.Package
	names    map[typeName]*goapi.Named
	// inlining holds the types that are being spelt out, to end a cycle.
	inlining map[*goapi.Named]bool
}

func newConverter(roots []*goapi.Root) *converter {
	c := &converter{roots: map[string]*goapi.Root{}, packages: map[string]*goapi.Package{}, names: map[typeName]*goapi.Named{}, inlining: map[*goapi.Named]bool{}}
	for _, root := range roots {
		c.roots[root.Path] = root
	}
	return c
}

func (c *converter) packageOf(p *goapi.Package) *goapi.Package {
	if c.packages[p.Path] == nil {
		c.packages[p.Path] = foreignPackage(p.Path)
		c.packages[p.Path].Name = p.Name
	}
	return c.packages[p.Path]
}

// named looks into the types of the roots only. Others are used as they are.
func (c *converter) named(source *goapi.Named) *goapi.Named {
	name := nameOf(source)
	if c.names[name] == nil {
		named := &goapi.Named{Package: c.packageOf(source.Package), Name: source.Name}
		c.names[name] = named
		if root := c.roots[name.path]; root != nil {
			named.Doc = source.Doc
			if declared := root.Type(source.Name); declared.Underlying != nil {
				named.Underlying = c.convert(declared.Underlying)
			}
		}
	}
	return c.names[name]
}

func (c *converter) convert(t *goapi.Type) *goapi.Type {
	switch t.Form { //nolint:exhaustive // the other forms are any value
	case goapi.Builtin:
		return t
	case goapi.Reference:
		return c.convertNamed(t)
	case goapi.Pointer, goapi.Slice, goapi.Array:
		return &goapi.Type{Form: t.Form, Name: t.Name, Elem: c.convert(t.Elem)}
	case goapi.Map:
		return &goapi.Type{Form: goapi.Map, Key: c.convert(t.Key), Elem: c.convert(t.Elem)}
	case goapi.Struct:
		return &goapi.Type{Form: goapi.Struct, Fields: c.fields(t)}
	}
	return goapi.BuiltinType("any")
}

// isOutOfReach reports whether generated code may be unable to name a type.
func (c *converter) isOutOfReach(named *goapi.Named) bool {
	return !named.IsExported() || c.roots[named.Package.Path] == nil && strings.Contains(named.Package.Path+"/", "/internal/")
}

func (c *converter) convertNamed(t *goapi.Type) *goapi.Type {
	source := t.Named
	if source.IsAlias && source.Underlying != nil {
		if aim := t.Unalias(); aim.Form == goapi.Reference && source.IsExported() && len(t.Args) == 0 && c.isOutOfReach(aim.Named) {
			return (&goapi.Named{Package: c.packageOf(source.Package), Name: source.Name}).Ref()
		}
		return c.convert(source.Underlying)
	}
	if !source.IsExported() {
		if c.inlining[source] || source.Underlying == nil {
			return goapi.BuiltinType("any")
		}
		c.inlining[source] = true
		defer delete(c.inlining, source)
		return c.convert(source.Underlying)
	}
	use := c.named(source).Ref()
	for _, arg := range t.Args {
		use.Args = append(use.Args, c.convert(arg))
	}
	return use
}

// fields lists the fields that are on the wire, or are inlined there.
func (c *converter) fields(s *goapi.Type) []*goapi.Field {
	var fields []*goapi.Field
	for _, f := range s.Fields {
		inner := f.Type.Dereference()
		switch {
		case f.JSONName == "" && !f.Inlined, strings.HasPrefix(f.Name, "ZZZ_"):
		case f.Inlined && !token.IsExported(f.Name):
			fields = append(fields, c.inlined(inner)...)
		case token.IsExported(f.Name):
			field := &goapi.Field{Name: f.Name, JSONName: f.JSONName, Tag: f.Tag, Embedded: f.Embedded, Type: c.convert(f.Type)}
			if c.roots[f.Package.Path] != nil && !f.Embedded {
				field.Doc = f.Doc
			}
			if f.Embedded && inner.Resolved().Form == goapi.Struct {
				c.lookInto(field.Type.Dereference(), inner.Resolved())
			}
			fields = append(fields, field)
		}
	}
	return fields
}

// inlined lists the fields of an embedded struct that is not exported, to stand in its place.
func (c *converter) inlined(t *goapi.Type) []*goapi.Field {
	named := t.Unalias().Named
	if c.inlining[named] {
		return nil
	}
	c.inlining[named] = true
	defer delete(c.inlining, named)
	return c.fields(t.Resolved())
}

// lookInto gives a foreign struct its fields, since embedding it promotes them.
func (c *converter) lookInto(t, source *goapi.Type) {
	if t.Form == goapi.Reference && t.Named.Underlying == nil && len(t.Args) == 0 && c.roots[t.Named.Package.Path] == nil {
		t.Named.Underlying = &goapi.Type{Form: goapi.Struct}
		t.Named.Underlying.Fields = c.fields(source)
	}
}
