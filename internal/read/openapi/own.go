package openapi

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// The extensions of a document that crd2x wrote. Its schemas mean just what they say, so nothing is inferred.
const (
	packagesKey = "x-crd2x-packages"
	resourceKey = "x-crd2x-resource"
	derivedKey  = "x-crd2x-derived"
)

// ownDocument is the state of reading such a document.
type ownDocument struct {
	homes map[string]*schema.Package
	// inlined has the derived components that have been read. One that is being read has no schema yet.
	inlined map[string]inlinedSchema
	// size counts the schemas as if each use of a derived component were written out.
	size int
}

type inlinedSchema struct {
	*schema.Schema
	size int
}

// extension decodes one of crd2x's own values.
func extension[T schema.DocumentPackage | schema.DocumentResource](r *reader, node yamldoc.Node, key string) (value T) {
	if err := json.Unmarshal([]byte(cmp.Or(r.optional(node), "{}")), &value); err != nil {
		r.diags.Add(diag.Errorf(node.Pos(), "%s is not as crd2x writes it: %v", key, err).As("invalid-openapi").Fix("generate the document again"))
	}
	return value
}

// recogniseOwn sets r.own if crd2x wrote the document.
func (r *reader) recogniseOwn() {
	if !has(r.doc, packagesKey) {
		return
	}
	r.own, r.hasKinds = &ownDocument{homes: map[string]*schema.Package{}, inlined: map[string]inlinedSchema{}}, true
	for entry := range r.doc.Get(packagesKey).Entries() {
		p := extension[schema.DocumentPackage](r, entry.Value, packagesKey)
		segments := lists.Map(strings.Split(p.Path, "/"), schema.SafeSegment)
		if !isUsableName(cmp.Or(p.Group, "core")) || !isUsableName(cmp.Or(p.Version, "none")) {
			r.diags.Add(diag.Errorf(entry.Key.Pos(), "%q is not a usable group and version", schema.APIVersion(p.Group, p.Version)).As("invalid-openapi").
				Fix("use letters, digits and dashes, and dots in a group"))
		}
		r.own.homes[entry.Name] = &schema.Package{Path: strings.Join(segments, "/"), Group: p.Group, Version: p.Version, Description: p.Description}
	}
}

// readOwn gives back the schemas that the document was made from, with each derived component in place again.
func (r *reader) readOwn(entries []yamldoc.Entry) {
	served, unserved := r.resources(), map[gvk]bool{}
	for _, entry := range entries {
		if entry.Value.Get(derivedKey).IsTrue() || wireType(entry.Name) != nil {
			continue
		}
		d := r.declareNamed(entry)
		d.Name = unescapedName(d.Name)
		d.Root, d.home = entry.Value.Get("x-crd2x-root").IsTrue(), r.own.homes[entry.Name[:max(strings.LastIndexByte(entry.Name, '.'), 0)]]
		d.Resource = served[d.kind]
		if d.Resource == nil {
			d.Root = d.Root || d.kind.Kind != ""
			continue
		}
		d.Name = d.kind.Kind
		r.addResourceDetails(d.Resource, entry)
		stored := d.kind
		stored.Version = r.addFacts(d.Resource, entry.Value.Get(resourceKey))
		if isUsableName(stored.Version) && served[stored] == nil && !unserved[stored] {
			unserved[stored] = true
			r.addUnserved(*d.Resource, stored)
		}
	}
	for i := 0; i < len(r.pending); i++ {
		next := r.pending[i]
		next.Schema = r.ownSchema(next.node, next.pos)
		if next.Resource != nil {
			next.Schema.Deprecated = next.Schema.Deprecated && !next.Resource.Deprecated
			restoreResourceFields(next.Schema, true)
		}
	}
	const maxSchemas = 3_000_000
	if r.own.size > maxSchemas {
		r.diags.Add(diag.Errorf(r.doc.Locate(r.section...), "the derived schemas expand past the limit of %d", maxSchemas).As("input-limit").Fix("write a document for each group, with --only"))
	}
}

// unescapedName restores the letters that a component's name has as a dash and six hex digits.
func unescapedName(name string) string {
	const digits = 6
	parts := strings.Split(name, "-")
	for i, part := range parts[1:] {
		if code, err := strconv.ParseInt(part[:min(digits, len(part))], 16, 32); err == nil && len(part) >= digits {
			parts[i+1] = string(rune(code)) + part[digits:]
		} else {
			parts[i+1] = "-" + part
		}
	}
	return strings.Join(parts, "")
}

// addFacts reads what the paths do not tell. It returns the storage version if that is not served.
func (r *reader) addFacts(resource *schema.Resource, node yamldoc.Node) string {
	facts := extension[schema.DocumentResource](r, node, resourceKey)
	if isUsableName(facts.ListKind) {
		resource.ListKind = facts.ListKind
	}
	resource.Singular, resource.ShortNames, resource.Categories = cmp.Or(facts.Singular, resource.Singular), facts.ShortNames, facts.Categories
	resource.Storage, resource.FromXRD = facts.Storage, facts.FromXRD
	resource.Deprecated, resource.DeprecationWarning = facts.Deprecated, facts.DeprecationWarning
	if resource.Scale != nil {
		resource.Scale = new(schema.Scale(facts.Scale))
	}
	for _, column := range facts.Columns {
		resource.Columns = append(resource.Columns, schema.Column(column))
	}
	return facts.UnservedStorage
}

// addUnserved declares a storage version of which only the name is known.
func (r *reader) addUnserved(resource schema.Resource, stored gvk) {
	resource.Version, resource.Storage, resource.Unserved = stored.Version, true, true
	d := r.add(customPrefix(stored)+"."+stored.Kind+"#unserved", customPrefix(stored), stored.Kind)
	d.kind, d.Resource, d.Schema = stored, &resource, &schema.Schema{Type: "object", Pos: resource.Pos}
}

func (r *reader) ownSchema(node yamldoc.Node, pos diag.Pos) *schema.Schema {
	r.expectKind(node, yamldoc.Mapping, "a schema")
	r.own.size++
	k, allOf := r.keywords(node), r.branches(node, "allOf")
	ref := node.Get("$ref")
	if len(allOf) > 0 && ref.IsNull() && has(allOf[0], "$ref") {
		ref, allOf = allOf[0].Get("$ref"), allOf[1:]
	}
	s := &schema.Schema{}
	if ref.IsNull() {
		r.addOwnStructure(s, node, k)
	} else {
		s = r.ownReference(ref)
	}
	if s.Ref == schema.ObjectMeta && has(node, "properties") { // metadata, with the fields that a CRD restates
		s = &schema.Schema{Type: "object"}
		r.addOwnStructure(s, node, k)
	}
	s.Pos, s.Description, s.Default, s.Deprecated = pos, node.Get("description").Text(), r.optional(node.Get("default")), k.Deprecated
	s.Format, s.Nullable, s.PreserveUnknownFields = cmp.Or(k.Format, s.Format), s.Nullable || k.Nullable, s.PreserveUnknownFields || k.PreserveUnknownFields
	r.addOwnEnum(s, node)
	c := r.limits(node, k)
	r.addChecks(&c, "allOf", allOf)
	if s.Variants == nil {
		r.addChecks(&c, "anyOf", r.branches(node, "anyOf"))
	}
	r.addChecks(&c, "oneOf", r.branches(node, "oneOf"))
	r.addChecks(&c, "not", r.branches(node, "not"))
	s.Constraints = combineConstraints(s.Constraints, c)
	return withoutImpliedUnion(s)
}

func (r *reader) addOwnEnum(s *schema.Schema, node yamldoc.Node) {
	values := r.enum(node)
	for _, item := range r.list(node, "x-extensible-enum") {
		s.OpenEnum = true
		values = append(values, r.value(item))
	}
	if len(values) > 0 {
		s.Enum = nil
	}
	for _, value := range values {
		s.Enum = append(s.Enum, schema.EnumValue{Value: value})
	}
}

func (r *reader) addOwnStructure(s *schema.Schema, node yamldoc.Node, k *keywords) {
	if types, _ := r.types(node, k); len(types) > 0 {
		s.Type = types[0]
	}
	s.IntOrString, s.EmbeddedResource, s.Required = k.IntOrString, k.EmbeddedResource, k.Required
	r.expectKind(node.Get("properties"), yamldoc.Mapping, "properties")
	for entry := range node.Get("properties").Entries() {
		if !entry.Value.Get("x-crd2x-implied").IsTrue() {
			s.Properties = append(s.Properties, schema.Property{Name: entry.Name, Schema: r.ownSchema(entry.Value, entry.Key.Pos())})
		}
	}
	if has(node, "items") {
		s.Items = r.ownSchema(node.Get("items"), node.Locate("items"))
	}
	if has(node, "additionalProperties") && !node.Get("x-crd2x-open").IsTrue() {
		s.Additional = r.ownSchema(node.Get("additionalProperties"), node.Locate("additionalProperties"))
	}
	if node.Get("x-crd2x-union").IsTrue() {
		for _, variant := range r.branches(node, "anyOf") {
			s.Variants = append(s.Variants, r.ownSchema(variant, variant.Pos()))
		}
	}
	if s.EmbeddedResource {
		restoreResourceFields(s, false)
	}
}

// ownReference returns a schema that the caller may change, but not the schemas inside it.
func (r *reader) ownReference(ref yamldoc.Node) *schema.Schema {
	path, _ := pointer(ref.Text())
	entry, below, isNamed := r.lookUp(path)
	if !isNamed || len(below) > 0 || !entry.Value.Get(derivedKey).IsTrue() {
		s, _ := r.reference(ref)
		return s
	}
	known, isStarted := r.own.inlined[entry.Name]
	switch {
	case !isStarted:
		before := r.own.size
		r.own.inlined[entry.Name] = inlinedSchema{}
		known.Schema = r.ownSchema(entry.Value, entry.Key.Pos())
		known.size = r.own.size - before
		r.own.inlined[entry.Name] = known
	case known.Schema == nil:
		r.diags.Add(diag.Errorf(ref.Pos(), "%s contains itself, so it cannot be put in place", entry.Name).As("invalid-reference").Fix("remove its %s", derivedKey))
		return &schema.Schema{}
	default:
		const noOverflow = 1 << 29
		r.own.size += min(known.size, max(noOverflow-r.own.size, 0))
	}
	return new(*known.Schema)
}

// restoreResourceFields undoes what the openapi target adds to apiVersion, kind and metadata.
func restoreResourceFields(s *schema.Schema, isKind bool) {
	for _, p := range s.Properties {
		switch {
		case p.Name == "metadata" && p.Schema.Ref == schema.ObjectMeta:
			p.Schema.Ref, p.Schema.Type = "", "object"
		case isKind && (p.Name == "apiVersion" || p.Name == "kind"):
			p.Schema.Enum = nil
		}
	}
}

// withoutImpliedUnion restores a schema that has fields or items but no type, which is written as a union of all types.
func withoutImpliedUnion(s *schema.Schema) *schema.Schema {
	isOfType := func(variant *schema.Schema, name string) bool { return variant.Type == name }
	if !slices.EqualFunc(s.Variants, []string{"object", "array", "string", "number", "boolean"}, isOfType) || s.Constraints != nil || s.Variants[1].Items == nil {
		return s
	}
	untyped, items := *s.Variants[0], s.Variants[1].Items
	untyped.Type, untyped.Description, untyped.Default, untyped.Nullable, untyped.Pos = "", s.Description, s.Default, s.Nullable, s.Pos
	if !reflect.DeepEqual(*items, schema.Schema{Pos: items.Pos}) {
		untyped.Items = items
	}
	if untyped.Properties == nil && untyped.Additional == nil && untyped.Items == nil {
		return s
	}
	return &untyped
}
