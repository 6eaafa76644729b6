package client

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

// converter reduces the snapshot's Go types to the parts that are serialized and that another package can name. It
// returns copies, which this generator may change.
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

// named converts a declared type. Only a type of the input packages gets an Underlying; the rest are used as they are.
// So is a struct that marshals itself, since an apply configuration would lose the marshaler.
func (c *converter) named(source *goapi.Named) *goapi.Named {
	name := nameOf(source)
	if c.names[name] == nil {
		named := &goapi.Named{Package: c.packageOf(source.Package), Name: source.Name}
		c.names[name] = named
		if root := c.roots[name.path]; root != nil {
			named.Doc = source.Doc
			switch declared := root.Type(source.Name); {
			case declared.Underlying == nil:
			case declared.Underlying.Form != goapi.Struct:
				named.Underlying = c.convert(declared.Underlying)
			case !declared.OwnJSON || hasMetadata(declared):
				named.Underlying = c.members(declared.Underlying, outerStruct{isObject: hasMetadata(declared)})
			}
		}
	}
	return c.names[name]
}

func hasMetadata(n *goapi.Named) bool { return n.EmbedsMeta("TypeMeta") && n.EmbedsMeta("ObjectMeta") }

func (c *converter) convert(t *goapi.Type) *goapi.Type {
	switch t.Form { //nolint:exhaustive // the other forms are any value
	case goapi.Builtin:
		return t
	case goapi.Reference:
		return c.convertNamed(t)
	case goapi.Pointer, goapi.Slice, goapi.Array:
		return &goapi.Type{Form: t.Form, Name: t.Name, Elem: c.convert(t.Elem)}
	case goapi.Map:
		key := c.convert(t.Key)
		if key.Form == goapi.Builtin && key.Name == "any" { // it marshals itself to text
			key = stringType
		}
		return &goapi.Type{Form: goapi.Map, Key: key, Elem: c.convert(t.Elem)}
	case goapi.Struct:
		if convertsUnchanged(t) {
			return c.unchanged(t)
		}
		if !slices.ContainsFunc(t.Fields, promotesMarshaler) {
			return c.members(t, outerStruct{isLiteral: true})
		}
	}
	return goapi.BuiltinType("any")
}

// isInaccessible reports whether generated code may be unable to name a type.
func (c *converter) isInaccessible(named *goapi.Named) bool {
	return !named.IsExported() || c.roots[named.Package.Path] == nil && strings.Contains(named.Package.Path+"/", "/internal/")
}

func (c *converter) convertNamed(t *goapi.Type) *goapi.Type {
	source := t.Named
	if source.IsAlias && source.Underlying != nil {
		if aliased := t.Unalias(); aliased.Form == goapi.Reference && source.IsExported() && len(t.Args) == 0 && c.isInaccessible(aliased.Named) {
			return (&goapi.Named{Package: c.packageOf(source.Package), Name: source.Name}).Ref()
		}
		return c.convert(source.Underlying)
	}
	if !source.IsExported() {
		if c.inlining[source] || source.Underlying == nil || source.OwnJSON {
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
