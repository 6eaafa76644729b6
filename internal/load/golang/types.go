package golang

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/load/schema"
)

// use is where a type is written.
type use struct {
	// home is the package of the definition in the making, which gets the instantiated generics.
	home *types.Package
	pos  token.Pos
}

func idOf(name *types.TypeName) string { return name.Pkg().Path() + "." + name.Name() }

func (c *converter) schemaOf(t types.Type, at use) *schema.Schema {
	s := &schema.Schema{}
	switch t := t.(type) {
	case *types.Alias:
		if !c.keepsAlias(t) {
			return c.schemaOf(t.Rhs(), at)
		}
		s = c.named(t, t.Obj(), at)
	case *types.Named:
		s = c.named(t, t.Obj(), at)
	case *types.Pointer:
		return c.schemaOf(t.Elem(), at)
	case *types.Basic:
		if s.Type, s.Format = gosource.ScalarType(t), scalarFormat(t); s.Type == "" {
			c.reportNoJSON(t, at)
		}
	case *types.Slice:
		if basic, ok := types.Unalias(t.Elem()).(*types.Basic); ok && basic.Kind() == types.Byte {
			s.Type, s.Format = "string", "byte"
		} else {
			s.Type, s.Items = "array", c.schemaOf(t.Elem(), at)
		}
	case *types.Array:
		s.Type, s.Items = "array", c.schemaOf(t.Elem(), at)
	case *types.Map:
		s.Type, s.Additional = "object", c.schemaOf(t.Elem(), at)
	case *types.Struct:
		s = c.object(t, at)
	case *types.Interface:
		s.PreserveUnknownFields = true
	default:
		c.reportNoJSON(t, at)
	}
	s.Pos = c.program.Pos(at.pos)
	return s
}

func (c *converter) reportNoJSON(t types.Type, at use) {
	c.diags.Add(diag.Errorf(c.program.Pos(at.pos), "%s has no form in JSON", types.TypeString(t, (*types.Package).Name)).
		Fix("use another type, or leave the field out with `json:\"-\"`"))
}

func scalarFormat(t *types.Basic) string {
	switch t.Kind() { //nolint:exhaustive // a CRD gives the other kinds no format
	case types.Int32, types.Uint32:
		return "int32"
	case types.Int64, types.Uint64:
		return "int64"
	}
	return ""
}

// keepsAlias reports whether an alias adds something to its type: a name for a scalar, or markers.
func (c *converter) keepsAlias(alias *types.Alias) bool {
	info := c.program.TypeInfo(alias.Obj())
	if info == nil || alias.TypeArgs().Len() > 0 {
		return false
	}
	_, isScalar := alias.Rhs().(*types.Basic)
	return isScalar || len(schemaMarkers(info.Markers)) > 0
}

func (c *converter) named(t types.Type, name *types.TypeName, at use) *schema.Schema {
	if name.Pkg() == nil { // error
		return &schema.Schema{PreserveUnknownFields: true}
	}
	id := idOf(name)
	if wire := wireSchema(id); wire != nil {
		wire.Source = id
		return wire
	}
	if id == schema.ObjectMeta || id == schema.ListMeta {
		return &schema.Schema{Ref: id}
	}
	// A scalar of a library, such as types.UID or net.IP, is not worth a file of its own.
	if pkg := c.program.Packages[name.Pkg().Path()]; !c.program.IsOwn(pkg) && c.definitions[id] == nil && c.isScalar(t) {
		if _, version := c.program.GroupVersion(pkg); version == "" {
			s := c.declared(t, name, at)
			s.Source, s.Description = id, ""
			return s
		}
	}
	return &schema.Schema{Ref: c.define(t, name, at.home).ID}
}

func (c *converter) isScalar(t types.Type) bool {
	if wire, _ := c.program.WireType(t); wire != nil {
		t = wire
	}
	_, ok := t.Underlying().(*types.Basic)
	return ok
}

// define returns the definition of a named type. While a type is being defined, its Schema is nil.
func (c *converter) define(t types.Type, name *types.TypeName, user *types.Package) *schema.Definition {
	d, home := &schema.Definition{ID: idOf(name), Name: name.Name()}, name.Pkg()
	instance, isInstance := t.(*types.Named)
	if isInstance = isInstance && instance.TypeArgs().Len() > 0; isInstance {
		// It goes to the package that uses it: the generic's own may not import those of the arguments.
		d.ID, d.Name, home = user.Path()+"."+types.TypeString(t, types.RelativeTo(user)), gosource.PlainName(t), user
	} else if path := home.Path(); strings.HasPrefix(path, "k8s.io/api/") || strings.HasPrefix(path, "k8s.io/apimachinery/") {
		d.Known = d.ID
	}
	if found := c.definitions[d.ID]; found != nil {
		return found
	}
	c.definitions[d.ID] = d
	p := c.packageOf(home)
	p.Definitions = append(p.Definitions, d)
	if isInstance {
		if c.instances++; len(d.ID) > gosource.MaxInstanceName || c.instances > gosource.MaxInstances {
			c.diags.Add(diag.Errorf(c.program.Pos(name.Pos()), "%s expands without end", name.Name()).Fix("let the type refer to itself only with the same type arguments"))
			d.Schema = &schema.Schema{}
			return d
		}
	}
	d.Schema = c.declared(t, name, use{home, name.Pos()})
	return d
}

// declared describes what a named type is declared as, with its doc, markers and constants.
func (c *converter) declared(t types.Type, name *types.TypeName, at use) *schema.Schema {
	info := c.program.TypeInfo(name)
	s := c.marshalled(t, name, info, at)
	if s == nil {
		definedAs := c.program.Packages[name.Pkg().Path()].TypesInfo.TypeOf(info.RawSpec.Type)
		if info.RawSpec.TypeParams != nil {
			definedAs = t.Underlying()
		}
		s = c.schemaOf(definedAs, at)
	}
	s.Description, s.Pos = info.Doc, c.program.Pos(name.Pos())
	c.applyMarkers(s, t, info.Markers, name.Pkg(), info, info.RawSpec.Type)
	c.addConstants(s, name)
	return s
}

// marshalled describes a type that writes its own JSON. It returns nil if the Go shape is the best that is known.
func (c *converter) marshalled(t types.Type, name *types.TypeName, info *markers.TypeInfo, at use) *schema.Schema {
	wire, marshals := c.program.WireType(t)
	_, isTagged := gosource.HasKindFields(t)
	basic, isScalar := t.Underlying().(*types.Basic)
	format, isIntOrString := c.program.IntOrString(t)
	switch {
	case !marshals || name.IsAlias():
		return nil
	case info.Markers.Get("kubebuilder:validation:Type") != nil || info.Markers.Get("kubebuilder:validation:XIntOrString") != nil:
		return &schema.Schema{}
	case isIntOrString:
		return &schema.Schema{IntOrString: true, Format: format}
	case wire != nil && !types.Identical(wire.Underlying(), t.Underlying()):
		s := c.schemaOf(wire, at)
		s.Source = ""
		return s
	case wire != nil, isTagged, isScalar && gosource.ScalarType(basic) == "string":
		return nil
	}
	if canMend(c.program.Packages[name.Pkg().Path()]) && info.Markers.Get("kubebuilder:pruning:PreserveUnknownFields") == nil {
		c.diags.Add(diag.Warnf(c.program.Pos(name.Pos()), "%s marshals itself, and its methods do not show to what, so it is taken as any value", name.Name()).
			Fix("mark it +kubebuilder:validation:Type=string, or with the type that it writes"))
	}
	return &schema.Schema{PreserveUnknownFields: true}
}

func (c *converter) object(fields *types.Struct, at use) *schema.Schema {
	s := &schema.Schema{Type: "object"}
	var immutable []string
	for i := range fields.NumFields() {
		field := fields.Field(i)
		info := c.program.FieldInfo(field)
		tag := info.Tag.Get("json")
		options := strings.Split(tag, ",")
		name, options := options[0], options[1:]
		isStruct := isStruct(field.Type())
		if tag == "-" || !field.Exported() && (!field.Embedded() || !isStruct) {
			continue
		}
		property := schema.Property{Name: name, GoName: field.Name(), Schema: c.field(field, info, options, use{at.home, field.Pos()})}
		if property.Embedded = slices.Contains(options, "inline") || name == "" && field.Embedded() && isStruct; !property.Embedded {
			if name == "" {
				property.Name = field.Name()
			}
			if c.isRequired(field, info.Markers, options) {
				s.Required = append(s.Required, property.Name)
			} else if info.Markers.Get("k8s:immutable") != nil {
				immutable = append(immutable, property.Name)
			}
		}
		s.Properties = append(s.Properties, property)
	}
	keepOnceSet(s, immutable)
	return s
}

func isStruct(t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	_, ok := t.Underlying().(*types.Struct)
	return ok
}

func (c *converter) field(field *types.Var, info markers.FieldInfo, options []string, at use) *schema.Schema {
	s := &schema.Schema{}
	if info.Markers.Get("kubebuilder:validation:Schemaless") == nil {
		s = c.schemaOf(field.Type(), at)
	}
	s.Description, s.Pos = info.Doc, c.program.Pos(field.Pos())
	c.applyMarkers(s, field.Type(), info.Markers, field.Pkg(), nil, info.RawField)
	if slices.Contains(options, "string") && slices.Contains([]string{"integer", "number", "boolean"}, c.resolved(s).Type) {
		return &schema.Schema{Type: "string", Description: s.Description, Nullable: s.Nullable, Pos: s.Pos}
	}
	return s
}

// isRequired has the precedence of controller-gen.
func (c *converter) isRequired(field *types.Var, values markers.MarkerValues, options []string) bool {
	for _, name := range []string{"kubebuilder:validation:Optional", "kubebuilder:validation:Required", "optional", "k8s:optional", "required", "k8s:required"} {
		if values.Get(name) != nil {
			return strings.HasSuffix(name, "equired")
		}
	}
	return !slices.Contains(options, "omitempty") && !slices.Contains(options, "omitzero") && !c.isOptionalByDefault(field.Pkg())
}

func (c *converter) isOptionalByDefault(pkg *types.Package) bool {
	isOptional, known := c.optionalByDefault[pkg]
	if !known {
		values, _ := markers.PackageMarkers(c.program.Collector, c.program.Packages[pkg.Path()]) // loading has reported the errors
		isOptional = values.Get("kubebuilder:validation:Optional") != nil
		c.optionalByDefault[pkg] = isOptional
	}
	return isOptional
}

// resolved follows references as far as definitions are finished.
func (c *converter) resolved(s *schema.Schema) *schema.Schema {
	for range len(c.definitions) {
		d := c.definitions[s.Ref]
		if d == nil || d.Schema == nil {
			break
		}
		s = d.Schema
	}
	return s
}
