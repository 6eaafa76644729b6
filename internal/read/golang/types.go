package golang

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// use is where a type is written.
type use struct {
	// home is the package of the definition that is being built. Instantiated generics are defined there.
	home *types.Package
	// source is the package whose text holds pos.
	source *loader.Package
	pos    token.Pos
}

func (c *converter) useAt(home *types.Package, object types.Object) use {
	return use{home, c.program.packages[object.Pkg().Path()], object.Pos()}
}

func idOf(name *types.TypeName) string { return name.Pkg().Path() + "." + name.Name() }

func (c *converter) newSchema(at use) *schema.Schema {
	return &schema.Schema{Pos: c.program.Pos(at.pos), Go: &schema.GoOrigin{Foreign: !c.program.IsOwn(at.source)}}
}

// report adds a fault that counts for every output that reaches a schema.
func report(s *schema.Schema, fault diag.Diagnostic) {
	s.Go.Faults = append(s.Go.Faults, schema.Fault{Diagnostic: fault})
}

// reportForCRD adds a fault that counts only where the schema goes into a CRD.
func reportForCRD(s *schema.Schema, fault diag.Diagnostic) {
	s.Go.Faults = append(s.Go.Faults, schema.Fault{Diagnostic: fault, OnlyInCRD: true})
}

// typeString writes a type as Go source does, with package names rather than import paths.
func typeString(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

func (c *converter) schemaOf(t types.Type, at use) *schema.Schema {
	s := c.newSchema(at)
	switch t := t.(type) {
	case *types.Alias:
		return c.alias(t, at)
	case *types.Named:
		return c.named(t, t.Obj(), at)
	case *types.Pointer:
		return c.schemaOf(t.Elem(), at)
	case *types.Basic:
		describeScalar(s, t)
	case *types.Slice:
		if isByte(t.Elem()) {
			s.Type, s.Format = "string", "byte"
		} else {
			s.Type, s.Items = "array", c.schemaOf(t.Elem(), at)
		}
	case *types.Array:
		s.Type, s.Items = "array", c.schemaOf(t.Elem(), at)
	case *types.Map:
		s.Type, s.Additional = "object", c.schemaOf(t.Elem(), at)
		if !isKey(t.Key()) {
			reportForCRD(s, diag.Errorf(s.Pos, "%s cannot be the key of a map in JSON", typeString(t.Key())).As("no-json-form").
				Fix("use string keys, or a list with +listType=map"))
		}
	case *types.Struct:
		if promoted, _ := c.program.wireOf(t); len(promoted) == 1 {
			return c.schemaOf(promoted[0], at)
		}
		return c.object(t, at, false)
	case *types.Interface:
		describeInterface(s, t)
	default:
		reportNoJSON(s, t)
	}
	return s
}

func describeScalar(s *schema.Schema, t *types.Basic) {
	switch t.Kind() { //nolint:exhaustive // a CRD gives the other kinds no format
	case types.Int32, types.Uint32:
		s.Format = "int32"
	case types.Int64, types.Uint64:
		s.Format = "int64"
	}
	s.Type = scalarType(t)
	switch s.Type {
	case "integer":
		s.Go.Integer = types.Typ[t.Kind()].Name() // byte and rune are other names
	case "":
		reportNoJSON(s, t)
	case "number":
		reportForCRD(s, diag.Errorf(s.Pos, "a float does not survive every client unchanged, so a CRD takes none by default").As(schema.FloatRule).
			Fix("use an integer, a string or resource.Quantity"))
	}
}

// describeInterface takes any value. encoding/json can read one only into an interface without methods.
func describeInterface(s *schema.Schema, t types.Type) {
	s.PreserveUnknownFields = true
	if t.Underlying().(*types.Interface).NumMethods() > 0 {
		reportForCRD(s, diag.Errorf(s.Pos, "%s has no schema, since Go cannot read JSON into an interface that has methods", typeString(t)).As("no-json-form").
			Fix("use a concrete type, such as string, or runtime.RawExtension for any object; or leave the field out with `json:\"-\"`"))
	}
}

func reportNoJSON(s *schema.Schema, t types.Type) {
	report(s, diag.Errorf(s.Pos, "%s has no form in JSON", typeString(t)).As("no-json-form").Fix("use another type, or leave the field out with `json:\"-\"`"))
}

// isByte reports whether encoding/json writes a slice of a type in base64.
func isByte(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Kind() == types.Byte && !marshals(t)
}

func isKey(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	toText, _ := method(t, "MarshalText")
	return ok && basic.Info()&(types.IsString|types.IsInteger) != 0 || toText != nil
}

// alias gives an alias a definition only if it adds something to its type: a name for a scalar, or markers.
func (c *converter) alias(t *types.Alias, at use) *schema.Schema {
	info := c.program.TypeInfo(t.Obj())
	if info == nil {
		return c.schemaOf(t.Rhs(), at)
	}
	if _, isScalar := t.Rhs().(*types.Basic); isScalar || len(schemaMarkers(info.Markers)) > 0 {
		return c.named(t, t.Obj(), at)
	}
	if info.Doc == "" || t.Obj().Pkg() == at.source.Types {
		return c.schemaOf(t.Rhs(), at)
	}
	// controller-gen describes a use in another package by the alias's doc.
	s := c.newSchema(at)
	s.Base = c.schemaOf(t.Rhs(), at)
	s.Base.Description = info.Doc
	return s
}

func (c *converter) named(t types.Type, name *types.TypeName, at use) *schema.Schema {
	s := c.newSchema(at)
	if name.Pkg() == nil { // error
		describeInterface(s, t)
		return s
	}
	id, pkg := idOf(name), c.program.packages[name.Pkg().Path()]
	_, version := c.program.GroupVersion(pkg)
	switch known := wellKnown(id); {
	case known != nil:
		s.Base, s.Source, s.Go.Duration = known, id, id == schema.MetaV1+".Duration"
	case id == schema.ObjectMeta && c.inCRD:
		s.Ref = schema.NestedObjectMeta
	case id == schema.ObjectMeta:
		s.Ref = id
	case c.program.TypeInfo(name) == nil || name.Parent() != name.Pkg().Scope():
		return c.local(t, at)
	case !c.program.IsOwn(pkg) && version == "" && c.definitions[id] == nil && c.isScalar(t):
		// A scalar of a library, such as types.UID or net.IP, is not worth a file of its own.
		s.Base, s.Source = c.declared(t, name, c.useAt(at.home, name)), id
	default:
		s.Ref = c.define(t, name, at.home).ID
		if types.IsInterface(t) && !marshals(t) {
			describeInterface(s, t)
			s.PreserveUnknownFields = false // the definition has it
		}
	}
	return s
}

// local describes in place a type that a marshaler declares in its body.
func (c *converter) local(t types.Type, at use) *schema.Schema {
	if slices.Contains(c.locals, t) {
		s := c.newSchema(at)
		s.PreserveUnknownFields = true
		return s
	}
	c.locals = append(c.locals, t)
	defer func() { c.locals = c.locals[:len(c.locals)-1] }()
	return c.schemaOf(t.Underlying(), at)
}

func (c *converter) isScalar(t types.Type) bool {
	if wire, _ := c.program.wireOf(t); len(wire) == 1 {
		t = wire[0]
	}
	_, ok := t.Underlying().(*types.Basic)
	return ok
}

// define returns the definition of a named type. While a type is being defined, its Schema is nil.
func (c *converter) define(t types.Type, name *types.TypeName, user *types.Package) *schema.Definition {
	d, home := &schema.Definition{ID: idOf(name), Name: name.Name()}, name.Pkg()
	instance, canBeInstance := t.(interface{ TypeArgs() *types.TypeList })
	isInstance := canBeInstance && instance.TypeArgs().Len() > 0
	if isInstance {
		// It goes to the package that uses it: the generic's own may not import those of the arguments.
		d.ID, d.Name, home = user.Path()+"."+types.TypeString(t, types.RelativeTo(user)), plainName(t), user
	} else if path := home.Path(); strings.HasPrefix(path, "k8s.io/api/") || strings.HasPrefix(path, "k8s.io/apimachinery/") {
		d.Known = d.ID
	}
	if found := c.definitions[d.ID]; found != nil {
		return found
	}
	c.definitions[d.ID] = d
	p := c.packageOf(home)
	p.Definitions = append(p.Definitions, d)
	at := c.useAt(home, name)
	if isInstance {
		c.instances++
	}
	if isInstance && (len(d.ID) > maxInstanceName || c.instances > maxInstances) {
		d.Schema = c.newSchema(at)
		report(d.Schema, diag.Errorf(d.Schema.Pos, "%s expands without end", name.Name()).As("endless-type").
			Fix("let the type refer to itself only with the same type arguments"))
		return d
	}
	d.Schema = c.declared(t, name, at)
	return d
}

// declared describes what a named type is declared as, with its doc, markers and constants.
func (c *converter) declared(t types.Type, name *types.TypeName, at use) *schema.Schema {
	info := c.program.TypeInfo(name)
	var s *schema.Schema
	switch alias, isAlias := t.(*types.Alias); {
	case isAlias:
		s = c.schemaOf(alias.Rhs(), at)
	case types.IsInterface(t): // each use reports what is wrong with it
		s = c.newSchema(at)
		s.PreserveUnknownFields = true
	case marshals(t):
		s = c.marshalled(t, name, at)
	default:
		s = c.shape(t, name, at)
	}
	s.Description, s.Pos = info.Doc, c.program.Pos(name.Pos())
	c.applyMarkers(s, t, markedNode{at.source, info.RawSpec, info.Markers, info})
	c.checkChoices(s, info)
	s.Go.Unmarshals = slices.ContainsFunc(methodNames(t), func(name string) bool { return name == "UnmarshalJSON" || name == "UnmarshalText" })
	if marshals(t) && !name.IsAlias() {
		c.keepMarshalledFields(s)
	}
	c.addConstants(s, name)
	return s
}

// shape describes a named type by the type that it is defined as.
func (c *converter) shape(t types.Type, name *types.TypeName, at use) *schema.Schema {
	definedAs := c.program.definedAs(t, name)
	if fields, ok := definedAs.(*types.Struct); ok {
		return c.object(fields, at, marshals(t))
	}
	if marshals(t) || !marshals(definedAs) || c.program.writesItsShape(definedAs) {
		return c.schemaOf(definedAs, at)
	}
	s := c.schemaOf(t.Underlying(), at)
	if isEditable(at.source) {
		written := types.ExprString(c.program.TypeInfo(name).RawSpec.Type) // with the file's own name for the import
		report(s, diag.Warnf(s.Pos, "%s has none of the methods of %s, so Go reads and writes it in another form", name.Name(), written).As("lost-marshaler").
			Fix("make it an alias, as in `type %s = %s`, or a struct that embeds %[2]s", name.Name(), written))
	}
	return s
}

// definedAs is the type on the right of a declaration, with the arguments of a generic filled in.
func (p *Program) definedAs(t types.Type, name *types.TypeName) types.Type {
	info := p.TypeInfo(name)
	if info == nil || info.RawSpec.TypeParams != nil {
		return t.Underlying()
	}
	if written := p.packages[name.Pkg().Path()].TypesInfo.TypeOf(info.RawSpec.Type); written != nil {
		return written
	}
	return t.Underlying()
}

// resolved follows references until it finds a schema that states a type. It stops early at a definition that is still
// being built.
func (c *converter) resolved(s *schema.Schema) *schema.Schema {
	for steps := 0; steps <= len(c.definitions) && s.Type == "" && !s.IntOrString; {
		switch d := c.definitions[s.Ref]; {
		case s.Base != nil:
			s = s.Base
		case d != nil && d.Schema != nil:
			s, steps = d.Schema, steps+1
		default:
			return s
		}
	}
	return s
}
