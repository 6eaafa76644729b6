package openapi

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// compose applies $ref, allOf, anyOf, oneOf and not to s. Branches that declare types shape the result, and those
// that only validate go to c.
func (r *reader) compose(s *schema.Schema, node yamldoc.Node, c *schema.Constraints) *schema.Schema {
	var parts []*schema.Schema
	if has(node, "$ref") {
		ref, target := r.reference(node.Get("$ref"))
		ref.Pos = node.Locate("$ref")
		if has(target, "enum", "const") {
			r.enums[ref.Ref] = true
		}
		parts = append(parts, ref)
	}
	description := ""
	for _, branch := range r.branches(node, "allOf") {
		switch {
		case r.declaresStructure(branch, s) || r.dialect != custom && len(parts) == 0 && s.Type == "" && has(branch, "type") && branch.Get("type").Text() != "object":
			parts = append(parts, r.schema(branch, branch.Pos()))
		case isOnlyAnnotation(branch):
			description = cmp.Or(description, branch.Get("description").Text())
		default:
			r.addChecks(c, "allOf", []yamldoc.Node{branch})
		}
	}
	s = r.intersect(s, parts)
	for _, key := range []string{"oneOf", "anyOf"} {
		branches := r.branches(node, key)
		if len(branches) > 0 && r.areVariants(branches, s) {
			s = r.union(s, branches)
			s.ExactlyOne = s.ExactlyOne || key == "oneOf" && len(s.Variants) > 1
		} else {
			r.addChecks(c, key, branches)
		}
	}
	r.addChecks(c, "not", r.branches(node, "not"))
	s.Description = cmp.Or(description, s.Description)
	return s
}

// declaresStructure reports whether a branch has a reference, or fields or items that its parent lacks. A CRD's
// branches cannot add fields or items.
func (r *reader) declaresStructure(branch yamldoc.Node, parent *schema.Schema) bool {
	if has(branch, "$ref") {
		return true
	}
	if r.dialect == custom {
		return false
	}
	for entry := range branch.Get("properties").Entries() {
		_, own := slices.BinarySearchFunc(parent.Properties, entry.Name, func(p schema.Property, name string) int { return cmp.Compare(p.Name, name) })
		if !own {
			return true
		}
	}
	for _, key := range []string{"allOf", "anyOf", "oneOf"} {
		if slices.ContainsFunc(branch.Get(key).Items(), func(inner yamldoc.Node) bool { return r.declaresStructure(inner, parent) }) {
			return true
		}
	}
	return parent.Items == nil && has(branch, "items") || parent.Additional == nil && branch.Get("additionalProperties").Kind() == yamldoc.Mapping
}

func isOnlyAnnotation(branch yamldoc.Node) bool {
	for entry := range branch.Entries() {
		if !slices.Contains([]string{"description", "title", "example", "examples", "readOnly", "writeOnly", "externalDocs"}, entry.Name) {
			return false
		}
	}
	return true
}

func (r *reader) areVariants(branches []yamldoc.Node, parent *schema.Schema) bool {
	if r.dialect == custom || parent.IntOrString || parent.Variants != nil {
		return false
	}
	if slices.ContainsFunc(branches, func(branch yamldoc.Node) bool { return r.declaresStructure(branch, parent) }) {
		return true
	}
	return isBare(parent) && parent.Type == "" && !slices.ContainsFunc(branches, func(branch yamldoc.Node) bool { return !has(branch, "type", "enum", "const") })
}

// intersect makes one schema of s and the parts that must hold with it.
func (r *reader) intersect(s *schema.Schema, parts []*schema.Schema) *schema.Schema {
	switch {
	case len(parts) == 0:
		return s
	case len(parts) == 1 && (isBare(s) && s.Required == nil || s.Variants != nil):
		only := parts[0]
		only.PreserveUnknownFields = only.PreserveUnknownFields || s.PreserveUnknownFields
		return only
	}
	object := *s
	object.Type, object.Variants, object.Properties = "object", nil, nil
	for _, part := range parts {
		object.Properties = append(object.Properties, schema.Property{Embedded: &schema.Embedding{}, Schema: part})
		object.Required = append(object.Required, part.Required...) // they may name another part's fields
		object.Description = cmp.Or(object.Description, part.Description)
	}
	object.Properties = append(object.Properties, s.Properties...)
	r.composed = append(r.composed, &object)
	return &object
}

// union makes a schema of alternatives. Fields that stand beside them become a type that each of them embeds.
func (r *reader) union(s *schema.Schema, branches []yamldoc.Node) *schema.Schema {
	union, base, nullable := &schema.Schema{Description: s.Description}, s.Ref, false
	if s.Properties != nil {
		base = r.hoist("Base", s).Ref
	}
	var labels []string
	for _, branch := range branches {
		if branch.Get("type").Text() == "null" || branch.Get("type").IsNull() && len(branch.Get("enum").Items()) == 1 && branch.Get("enum", "0").IsNull() {
			nullable = true
			continue
		}
		variant := r.schema(branch, branch.Pos())
		labels = append(labels, r.label(branch, variant))
		if base != "" && !r.extendsOwner(branch) {
			variant = r.intersect(&schema.Schema{Pos: variant.Pos}, []*schema.Schema{{Ref: base, Pos: s.Pos}, variant})
		}
		union.Variants = append(union.Variants, variant)
	}
	if len(union.Variants) == 1 {
		union = union.Variants[0]
	} else {
		r.bases[union] = base
		for i, variant := range union.Variants {
			if variant.Properties != nil {
				union.Variants[i] = r.hoist(labels[i], variant)
			}
		}
	}
	if nullable {
		return r.orNull(union)
	}
	return union
}

// hoist declares a part of the definition that is being read, and returns a reference to it.
func (r *reader) hoist(label string, s *schema.Schema) *schema.Schema {
	id := r.owner.ID + "#" + label
	if r.byID[id] != nil {
		id += "#" + strconv.Itoa(len(r.definitions))
	}
	r.add(id, r.owner.prefix, r.owner.Name+" "+label).Schema = s
	return &schema.Schema{Ref: id, Pos: s.Pos}
}

// label finds a word that tells a variant from the others.
func (r *reader) label(branch yamldoc.Node, variant *schema.Schema) string {
	if d := r.byID[variant.Ref]; d != nil {
		return d.Name
	}
	tag, first := "", ""
	for _, p := range variant.Properties {
		first = cmp.Or(first, p.Name)
		if len(p.Schema.Enum) == 1 {
			tag = cmp.Or(tag, p.Schema.Enum[0].Value.Text())
		}
	}
	return cmp.Or(branch.Get("title").Text(), tag, branch.Get("required", "0").Text(), first, "Option")
}

// extendsOwner reports whether a variant names a schema that has the union's own fields already.
func (r *reader) extendsOwner(branch yamldoc.Node) bool {
	named := func(node yamldoc.Node) yamldoc.Entry {
		path, _ := pointer(node.Get("$ref").Text())
		return r.named[path[len(path)-1]]
	}
	return slices.ContainsFunc(named(branch).Value.Get("allOf").Items(), func(part yamldoc.Node) bool {
		prefix, name := r.split(named(part).Name)
		return prefix+"."+name == r.owner.ID
	})
}

// resolveEmbeds corrects the objects whose allOf embeds a union, a scalar or an empty schema. It runs once every
// definition is read, since it follows references.
func (r *reader) resolveEmbeds() {
	for _, object := range r.composed {
		var other *schema.Schema
		object.Properties = slices.DeleteFunc(object.Properties, func(p schema.Property) bool {
			if p.Embedded == nil {
				return false
			}
			switch target := r.follow(p.Schema); {
			case r.bases[target] != "": // Cat is a Pet, and a Pet is a Cat or a Dog
				*p.Schema = schema.Schema{Ref: r.bases[target], Pos: p.Schema.Pos}
			case target.Variants != nil:
				object.PreserveUnknownFields = true
				object.EmbeddedUnions = append(object.EmbeddedUnions, p.Schema)
				return true
			case target.IntOrString || target.Type != "" && target.Type != "object":
				other = cmp.Or(other, p.Schema)
				return true
			case isBare(target):
				return p.Schema.Ref == "" && p.Schema.Constraints == nil
			}
			return false
		})
		if other != nil {
			whole := *other
			whole.Constraints = combineConstraints(whole.Constraints, *cmp.Or(object.Constraints, &schema.Constraints{}))
			whole.Description, whole.Default, whole.Nullable, whole.Pos = object.Description, object.Default, object.Nullable, object.Pos
			*object = whole
		}
	}
}

// limitEmbeds reports an object that inherits the same schemas along so many routes that copying their fields would
// take exponential time.
func (r *reader) limitEmbeds() {
	const maxRoutes = 2000
	routes, entered := 0, map[*schema.Schema]bool{}
	var visit func(*schema.Schema)
	visit = func(s *schema.Schema) {
		if s == nil || entered[s] || routes > maxRoutes {
			return
		}
		entered[s] = true
		defer delete(entered, s)
		for _, p := range s.Properties {
			if p.Embedded != nil {
				routes++
				visit(r.follow(p.Schema))
			} else {
				visit(p.Schema)
			}
		}
		visit(s.Items)
		visit(s.Additional)
	}
	for _, object := range r.composed {
		routes = 0
		visit(object)
		if routes > maxRoutes {
			r.diags.Add(diag.Errorf(object.Pos, "this allOf expands past the limit of %d schemas", maxRoutes).As("input-limit").Fix("let it inherit each schema once"))
			return
		}
	}
}

func (r *reader) follow(s *schema.Schema) *schema.Schema {
	const maxChainLength = 100 // lowering reports a cycle
	for range maxChainLength {
		d := r.byID[s.Ref]
		if d == nil {
			break
		}
		s = d.Schema
	}
	return s
}
