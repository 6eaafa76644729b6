package gosource

import (
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"

	"github.com/crd2x/crd2x/internal/diag"
)

// cycleSearch follows the references from one kind, in the order of property names, and cuts each that leads back.
type cycleSearch struct {
	*crdMaker
	// trail is the way from the kind to the current schema.
	trail []step
	// reached has every type entered, and cut the schemas in which something was cut.
	reached map[crd.TypeIdent]bool
	cut     map[crd.TypeIdent]apiextensionsv1.JSONSchemaProps
	cycles  diag.List
	entries []entry
}

// step is a type, and the property through which the way leaves it.
type step struct {
	from     crd.TypeIdent
	property string
}

func (m *crdMaker) findCycles(kind crd.TypeIdent) *cycleSearch {
	s := &cycleSearch{crdMaker: m, reached: map[crd.TypeIdent]bool{}, cut: map[crd.TypeIdent]apiextensionsv1.JSONSchemaProps{}}
	s.enter(kind)
	return s
}

func (s *cycleSearch) enter(ident crd.TypeIdent) {
	s.noteEntry(ident)
	s.reached[ident], s.trail = true, append(s.trail, step{from: ident})
	if schema, changed := s.visit(s.parser.Schemata[ident]); changed {
		s.cut[ident] = schema
	}
	s.trail = s.trail[:len(s.trail)-1]
}

// visit returns a schema with its cuts, and changes nothing that the parser holds.
func (s *cycleSearch) visit(schema apiextensionsv1.JSONSchemaProps) (_ apiextensionsv1.JSONSchemaProps, changed bool) {
	if schema.Ref != nil {
		return s.reference(schema)
	}
	inner := func(child apiextensionsv1.JSONSchemaProps, put func(apiextensionsv1.JSONSchemaProps)) {
		if child, isCut := s.visit(child); isCut {
			if !changed {
				schema, changed = *schema.DeepCopy(), true
			}
			put(child)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		s.trail[len(s.trail)-1].property = name
		inner(schema.Properties[name], func(cut apiextensionsv1.JSONSchemaProps) { schema.Properties[name] = cut })
	}
	for i, embedded := range schema.AllOf {
		s.trail[len(s.trail)-1].property = ""
		inner(embedded, func(cut apiextensionsv1.JSONSchemaProps) { schema.AllOf[i] = cut })
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		inner(*schema.Items.Schema, func(cut apiextensionsv1.JSONSchemaProps) {
			// The server wants the keys of a map or set to be declared, and the items now declare nothing.
			schema.Items.Schema, schema.XListType, schema.XListMapKeys = &cut, nil, nil
		})
	}
	if schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil {
		inner(*schema.AdditionalProperties.Schema, func(cut apiextensionsv1.JSONSchemaProps) { schema.AdditionalProperties.Schema = &cut })
	}
	return schema, changed
}

func (s *cycleSearch) reference(schema apiextensionsv1.JSONSchemaProps) (apiextensionsv1.JSONSchemaProps, bool) {
	last := s.trail[len(s.trail)-1]
	target, err := s.lookUp(*schema.Ref, last.from.Package)
	if err != nil {
		return schema, false // flattening reports it
	}
	if !s.reached[target] {
		s.enter(target)
		return schema, false
	}
	start := slices.IndexFunc(s.trail, func(at step) bool { return at.from == target })
	if start < 0 {
		return schema, false
	}
	var way []string
	for _, at := range s.trail[start:] {
		if way = append(way, at.from.Name); at.property != "" {
			way = append(way, at.property)
		}
	}
	s.cycles.Add(diag.Errorf(s.program.Pos(s.stepPos(last)), "a CRD cannot express the recursion %s", strings.Join(append(way, target.Name), " -> ")).
		Fix("pass --cut-recursion to accept any object there, or mark the field +kubebuilder:validation:Schemaless and +kubebuilder:pruning:PreserveUnknownFields"))

	open := apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true), Description: schema.Description, Nullable: schema.Nullable}
	if schema.Type == "array" {
		open.Type, open.Items = "array", &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}}
		open.XPreserveUnknownFields = nil
	}
	return open, true
}
