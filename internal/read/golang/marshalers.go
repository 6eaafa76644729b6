package golang

import (
	"go/types"
	"slices"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

const (
	typeMarker        = "kubebuilder:validation:Type"
	intOrStringMarker = "kubebuilder:validation:XIntOrString"
)

// marshalled describes a type that writes its own JSON.
func (c *converter) marshalled(t types.Type, name *types.TypeName, at use) *schema.Schema {
	values := c.program.TypeInfo(name).Markers
	declared, hasType := values.Get(typeMarker).(crdmarkers.Type)
	toJSON, _ := method(t, "MarshalJSON")
	format, isIntOrString := c.program.intOrString(t)
	wire, isKnown := c.program.wireOf(t)
	isKept := values.Get("kubebuilder:pruning:PreserveUnknownFields") != nil || values.Get("kubebuilder:validation:XPreserveUnknownFields") != nil

	s := c.newSchema(at)
	s.Go.Marshals = declared != "" || toJSON == nil
	switch {
	case declared != "" || values.Get(intOrStringMarker) != nil: // the markers fill it in
	case isIntOrString:
		s.IntOrString, s.Format = true, format
	case toJSON == nil:
		s.Type = "string"
	case c.program.writesItsShape(t), (hasType || isKept) && isTagged(t) && !isScalarWire(wire):
		return c.shape(t, name, at)
	case hasType:
	case isKnown:
		return c.wireSchema(t, name, wire, at)
	default:
		return c.opaque(t, name, isKept, at)
	}
	return s
}

func isScalarWire(wire []types.Type) bool {
	if len(wire) != 1 {
		return false
	}
	_, ok := wire[0].Underlying().(*types.Basic)
	return ok
}

// writesItsShape reports whether a marshaler writes what encoding/json would write without it.
func (p *Program) writesItsShape(t types.Type) bool {
	wire, _ := p.wireOf(t)
	return len(wire) == 1 && types.Identical(wire[0].Underlying(), t.Underlying()) && (!marshals(wire[0]) || types.Identical(wire[0], t))
}

// wireSchema describes a type by the Go types that its marshaler writes.
func (c *converter) wireSchema(t types.Type, name *types.TypeName, wire []types.Type, at use) *schema.Schema {
	isStruct := func(t types.Type) bool { return structOf(t) != nil && !marshals(t) }
	if isTagged(t) && !slices.ContainsFunc(wire, func(t types.Type) bool { return !isStruct(t) }) && sharesAKey(t, wire[0]) {
		return c.withWrittenFields(c.shape(t, name, at), t, wire, at)
	}
	if len(wire) > 1 {
		s := c.newSchema(at)
		s.IntOrString = isIntAndString(wire)
		s.PreserveUnknownFields = !s.IntOrString
		c.opaqueStructs[s] = s.PreserveUnknownFields && structOf(t) != nil
		return s
	}
	s := c.schemaOf(wire[0], at)
	s.Source, s.Go.Faults = "", slices.DeleteFunc(s.Go.Faults, func(fault schema.Fault) bool { return fault.Rule == schema.FloatRule })
	if values, ok := wire[0].Underlying().(*types.Map); ok && types.IsInterface(values.Elem()) && s.Ref == "" {
		s.Additional, s.PreserveUnknownFields = nil, true
	}
	switch inner := c.resolved(s); {
	case inner.Type == "object" && inner.PreserveUnknownFields && c.addsToItsFields(t, wire[0]):
		s = c.shape(t, name, at)
		s.PreserveUnknownFields = true
	case inner.Type == "" && inner.PreserveUnknownFields:
		c.opaqueStructs[inner] = structOf(t) != nil
	}
	return s
}

// addsToItsFields reports whether a struct's marshaler writes the struct's tagged fields and further keys. It is false
// if the marshaler only wraps an open object, or is promoted from an embedded field and so cannot see the other fields.
func (c *converter) addsToItsFields(t, wire types.Type) bool {
	if ownMethod(t, "MarshalJSON") == nil {
		return false
	}
	wraps := func(f jsonField) bool { return types.Identical(dereference(f.Type()), wire) }
	return isTagged(t) && c.program.declaredWire(t) == nil && !slices.ContainsFunc(jsonFields(structOf(t)), wraps)
}

func sharesAKey(a, b types.Type) bool {
	others := jsonFields(structOf(b))
	return slices.ContainsFunc(jsonFields(structOf(a)), func(f jsonField) bool {
		return slices.ContainsFunc(others, func(other jsonField) bool { return other.key == f.key })
	})
}

func isIntAndString(wire []types.Type) bool {
	var kinds []string
	for _, t := range wire {
		basic, ok := t.Underlying().(*types.Basic)
		if !ok || marshals(t) {
			return false
		}
		kinds = append(kinds, scalarType(basic))
	}
	slices.Sort(kinds)
	return slices.Equal(slices.Compact(kinds), []string{"integer", "string"})
}

// withWrittenFields adjusts the schema of a struct to the structs that its marshaler writes. It starts from the
// declared struct, because that one has the docs and markers.
func (c *converter) withWrittenFields(s *schema.Schema, t types.Type, wire []types.Type, at use) *schema.Schema {
	if s.Ref != "" || s.Base != nil {
		s = c.object(structOf(t), at, true)
	}
	declared, written := map[string]jsonField{}, map[string]int{}
	for _, field := range jsonFields(structOf(t)) {
		declared[field.key] = field
	}
	for _, form := range wire {
		for _, field := range jsonFields(structOf(form)) {
			written[field.key]++
			own, isDeclared := declared[field.key]
			if isDeclared && c.agrees(own, field) {
				continue
			}
			declared[field.key] = field
			c.putProperty(s, schema.Property{Name: field.key, GoName: field.Name(), Schema: c.namedField(field.Var, field.tag, field.key, c.useAt(at.home, field))})
		}
	}
	s.Required = slices.DeleteFunc(s.Required, func(key string) bool { return written[key] < len(wire) })
	return s
}

// agrees reports whether a declared field has the schema of a written one, by its type or by the author's markers.
func (c *converter) agrees(declared, written jsonField) bool {
	values := c.program.FieldInfo(declared.Var).Markers
	if values.Get(typeMarker) != nil || values.Get(crdmarkers.SchemalessName) != nil {
		return true
	}
	a, b := dereference(declared.Type()), dereference(written.Type())
	return declared.tag.Quoted == written.tag.Quoted && (types.Identical(a, b) || types.Identical(a.Underlying(), b.Underlying()) && !marshals(a) && !marshals(b))
}

// putProperty adds a property, or replaces the one of its name and keeps that one's description.
func (c *converter) putProperty(s *schema.Schema, property schema.Property) {
	for i, old := range s.Properties {
		if old.Embedded != nil {
			old.Embedded.Hidden = append(old.Embedded.Hidden, property.Name)
		} else if old.Name == property.Name {
			property.Schema.Description, property.GoName = old.Schema.Description, old.GoName
			s.Properties[i] = property
			return
		}
	}
	s.Properties = append(s.Properties, property)
}

// opaque describes a type whose marshaler does not show what it writes.
func (c *converter) opaque(t types.Type, name *types.TypeName, isKept bool, at use) *schema.Schema {
	if basic, ok := t.Underlying().(*types.Basic); ok && scalarType(basic) == "string" {
		return c.shape(t, name, at)
	}
	if isTagged(t) && len(jsonFields(structOf(t))) > 0 {
		s := c.shape(t, name, at)
		reportForCRD(s, diag.Warnf(c.program.Pos(name.Pos()), "%s marshals itself, and its methods do not show to what, so the server prunes any key that its fields do not have", name.Name()).
			As(schema.OpaqueRule).Fix("mark it +kubebuilder:pruning:PreserveUnknownFields, or let MarshalJSON return json.Marshal of a struct"))
		return s
	}
	s := c.newSchema(at)
	s.PreserveUnknownFields = true
	c.opaqueStructs[s] = structOf(t) != nil
	if isEditable(at.source) && !isKept {
		report(s, diag.Warnf(s.Pos, "%s marshals itself, and its methods do not show to what, so it is taken as any value", name.Name()).As(schema.OpaqueRule).
			Fix("mark it +%s=string, or with the type that it writes", typeMarker))
	}
	return s
}

// keepMarshalledFields completes the schema that markers gave a marshaler. Without fields or items, the server would
// prune the whole value or refuse the CRD.
func (c *converter) keepMarshalledFields(s *schema.Schema) {
	switch {
	case s.Ref != "" || s.Base != nil:
	case s.Type == "object" && s.Additional == nil && len(s.Properties) == 0, s.Type == "" && !s.IntOrString:
		s.PreserveUnknownFields = true
	case s.Type == "array" && s.Items == nil:
		s.Items = &schema.Schema{PreserveUnknownFields: true, Pos: s.Pos}
	}
}
