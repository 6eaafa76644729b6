package gosource

import (
	"go/types"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/crd"

	"github.com/crd2x/crd2x/internal/diag"
)

// checkWireType warns of a type whose schema, which comes from its Go shape, would refuse what it marshals to.
func (m *crdMaker) checkWireType(ident crd.TypeIdent) {
	name, ok := ident.Package.Types.Scope().Lookup(ident.Name).(*types.TypeName)
	if !ok || !m.program.IsOwn(ident.Package) {
		return
	}
	declared := m.resolve(site{schema: m.parser.Schemata[ident], pkg: ident.Package}).schema.Type
	if declared == "string" || declared == "" {
		return
	}
	wire, _ := m.program.WireType(name.Type())
	if basic, ok := wire.(*types.Basic); ok && (ScalarType(basic) == "string" || declared == "object") {
		m.diags.Add(diag.Warnf(m.posOf(ident), "%s marshals to a JSON %s, but its schema in the CRD has type %s", ident.Name, ScalarType(basic), declared).
			Fix("mark it +%s=%s", typeMarker, ScalarType(basic)))
	}
	if _, isEither := m.program.IntOrString(name.Type()); isEither && declared != "integer" {
		m.diags.Add(diag.Warnf(m.posOf(ident), "%s marshals to an integer or a string, but its schema in the CRD has type %s", ident.Name, declared).
			Fix("mark each field of this type %s and +kubebuilder:validation:XIntOrString", schemaless))
	}
}

// checkQuotedFields warns of the json option "string", which controller-tools passes over.
func (m *crdMaker) checkQuotedFields(owner crd.TypeIdent) {
	info, module := m.parser.Types[owner], owner.Package.Module
	if info == nil || module == nil || !module.Main {
		return
	}
	for _, field := range info.Fields {
		options := strings.Split(field.Tag.Get("json"), ",")
		if !slices.Contains(options[1:], "string") {
			continue
		}
		declared := m.resolve(site{schema: m.parser.Schemata[owner].Properties[options[0]], pkg: owner.Package}).schema.Type
		if slices.Contains([]string{"integer", "number", "boolean"}, declared) && m.program.IsQuotable(owner.Package.TypesInfo.TypeOf(field.RawField.Type)) {
			m.diags.Add(diag.Warnf(m.program.Pos(field.RawField.Pos()), "%s is a string in JSON, by its json tag, but its schema in the CRD has type %s", field.Name, declared).
				Fix("remove \",string\" from the tag, or mark the field %s and +%s=string", schemaless, typeMarker))
		}
	}
}
