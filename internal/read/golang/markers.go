package golang

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

type schemaMarker struct {
	crd.SchemaMarker
	name string
}

func (m schemaMarker) isForItems() bool {
	return strings.HasPrefix(m.name, crdmarkers.ValidationItemsPrefix)
}

// schemaMarkers lists the markers that change a schema, in the order in which controller-tools applies them.
func schemaMarkers(values markers.MarkerValues) []schemaMarker {
	var found []schemaMarker
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			if marker, ok := value.(crd.SchemaMarker); ok {
				found = append(found, schemaMarker{marker, name})
			}
		}
	}
	priority := func(marker schemaMarker) crdmarkers.ApplyPriority {
		if ranked, ok := marker.SchemaMarker.(crdmarkers.ApplyPriorityMarker); ok {
			return ranked.ApplyPriority()
		}
		return crdmarkers.ApplyPriorityDefault
	}
	slices.SortStableFunc(found, func(a, b schemaMarker) int { return cmp.Compare(priority(a), priority(b)) })
	return found
}

// markedNode is a type or a field with its markers. info is nil for a field.
type markedNode struct {
	pkg    *loader.Package
	node   ast.Node
	values markers.MarkerValues
	info   *markers.TypeInfo
}

// applyMarkers changes the schema of the Go type t.
func (c *converter) applyMarkers(s *schema.Schema, t types.Type, at markedNode) {
	s.Go.FirstLine = c.program.Pos(c.program.indexOf(at.pkg.Types).starts[at.node]).Line
	if len(at.values) == 0 {
		return
	}
	var own, forItems []schemaMarker
	for _, marker := range schemaMarkers(at.values) {
		if marker.isForItems() {
			forItems = append(forItems, marker)
		} else {
			own = append(own, marker)
		}
	}
	c.apply(s, t, own, at)
	switch {
	case len(forItems) == 0:
	case s.Items != nil:
		c.apply(s.Items, elem(t), forItems, at)
		c.adaptToUse(s.Items)
	case c.resolved(s).Type == "array":
		reportForCRD(s, diag.Errorf(s.Pos, "an items: marker cannot reach the items of a named list type").As("marker").
			Fix("move the marker to that type's declaration, or write the list out here, as []T"))
	default:
		reportForCRD(s, toolError(s.Pos, "must apply "+forItems[0].name+" to an array"))
	}
	c.noteMarkers(s, at)
}

func (c *converter) apply(s *schema.Schema, t types.Type, all []schemaMarker, at markedNode) {
	if len(all) == 0 {
		return
	}
	base := c.resolved(s)
	props := &apiextensionsv1.JSONSchemaProps{Type: base.Type, Format: s.Format, XIntOrString: base.IntOrString}
	if base.Ref != "" { // it refers back to a type that is still being built, or to a built-in one
		props.Type = containerType(t)
	}
	before, context := *props, &crdmarkers.SchemaContext{Package: at.pkg, TypeInfo: at.info}
	for _, marker := range all {
		if _, isRequired := marker.SchemaMarker.(crdmarkers.K8sRequired); isRequired && c.inCRD && props.Type == before.Type && isTakenForObject(t, at.pkg) {
			props.MinProperties = cmp.Or(props.MinProperties, new(int64(1)))
		} else if err := marker.ApplyToSchema(context, props); err != nil {
			onlyInCRD := !isEditable(at.pkg) || isAtomicBytes(marker, base)
			s.Go.Faults = append(s.Go.Faults, schema.Fault{Diagnostic: toolError(s.Pos, err.Error()), OnlyInCRD: onlyInCRD})
		}
	}
	if props.Type != before.Type || props.XIntOrString != before.XIntOrString {
		retype(s, t, before.Type, props)
	} else if len(base.Enum) > 0 && !base.OpenEnum && base != s {
		props.Enum = nil // the enum of the type wins, as in controller-gen
	}
	merge(s, props)
}

// isAtomicBytes reports whether a marker is +listType=atomic on a []byte. Aggregated APIs write that for openapi-gen,
// and it changes nothing.
func isAtomicBytes(marker schemaMarker, s *schema.Schema) bool {
	return marker.SchemaMarker == crdmarkers.ListType("atomic") && s.Format == "byte"
}

// isTakenForObject reports whether controller-gen treats a named type as an object when it applies +k8s:required. It
// does so for structs, and for scalars from another package.
func isTakenForObject(t types.Type, user *loader.Package) bool {
	named, ok := types.Unalias(dereference(t)).(*types.Named)
	if !ok {
		return false
	}
	switch named.Underlying().(type) {
	case *types.Basic:
		return named.Obj().Pkg() != user.Types
	case *types.Struct:
		return true
	}
	return false
}

// retype applies a marker that gives a value a different JSON type than its Go type has.
func retype(s *schema.Schema, t types.Type, before string, props *apiextensionsv1.JSONSchemaProps) {
	switch {
	case s.Ref == "" && s.Base == nil:
		s.Type, s.IntOrString = props.Type, props.XIntOrString
	case before != "" && props.Type != "" && props.Type != before:
		reportForCRD(s, diag.Errorf(s.Pos, "+%s=%s contradicts %s, which has type %s", typeMarker, props.Type, plainName(t), before).As("marker").
			Fix("remove the marker, or mark the field +%s and give it only +%s", crdmarkers.SchemalessName, typeMarker))
		*s = schema.Schema{Type: props.Type, IntOrString: props.XIntOrString, Description: s.Description, Pos: s.Pos, Go: s.Go}
	case props.Type != "" || props.XIntOrString:
		if s.Ref != "" {
			s.Ref, s.Base = "", &schema.Schema{Ref: s.Ref}
		}
		s.Type, s.IntOrString = props.Type, props.XIntOrString
	}
}

func containerType(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		if _, isPointer := t.Elem().Underlying().(*types.Pointer); !isPointer {
			return containerType(t.Elem())
		}
	case *types.Slice, *types.Array:
		return "array"
	}
	return "object"
}

func elem(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if list, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return list.Elem()
	}
	return t
}

// addKeepOnceSetRules adds the rules that a CRD gets for optional fields marked +k8s:immutable.
func addKeepOnceSetRules(s *schema.Schema, names []string) {
	for _, name := range names {
		s.Constraints = cmp.Or(s.Constraints, &schema.Constraints{})
		s.Constraints.Rules = append(s.Constraints.Rules, schema.Rule{
			Rule: fmt.Sprintf("!has(oldSelf.%[1]s) || has(self.%[1]s)", name), Message: "field " + name + " is immutable once set",
		})
	}
}
