package python

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/ident"
)

var keywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield`)

// annotationNames are the lower-case names in annotations, which a field would shadow for the rest of its class.
var annotationNames = strings.Fields("bool dict float int list str")

// modelMembers are the attributes of Model, pydantic's BaseModel and their metaclass.
var modelMembers = strings.Fields(`construct copy from_manifest from_orm json model_computed_fields model_config
	model_construct model_copy model_dump model_dump_json model_extra model_fields model_fields_set model_json_schema
	model_parametrized_name model_post_init model_rebuild model_validate model_validate_json model_validate_strings mro
	parse_file parse_obj parse_raw register schema schema_json self to_manifest unknown_fields update_forward_refs validate`)

var (
	fieldStyle  = ident.Style{Case: ident.Snake, Reserved: slices.Concat(keywords, annotationNames, modelMembers)}
	moduleStyle = ident.Style{Case: ident.Snake, Reserved: keywords}
	// topStyle reserves the names that the top-level package exports, so that no group's folder hides them.
	topStyle = ident.Style{Case: ident.Snake, Reserved: append([]string{"client", "kind_of", "parse"}, keywords...)}
)

// fieldNames gives each field of an object its attribute.
func fieldNames(t *model.Type) []string {
	keys := lists.Map(t.Fields, func(f *model.Field) string { return f.Name })
	if !t.IsResource || len(keys) < len(resourceNames) {
		return fieldStyle.Names(keys)
	}
	// The runtime relies on these names, so a key such as api_version gives way.
	style := ident.Style{Case: ident.Snake, Reserved: slices.Concat(fieldStyle.Reserved, resourceNames)}
	return slices.Concat(resourceNames, style.Names(keys[len(resourceNames):]))
}

var resourceNames = []string{"api_version", "kind", "metadata"}

// impliedKey is the key that the runtime's to_camel gives a field with no alias.
func impliedKey(name string) string {
	parts := strings.Split(name, "_")
	for i, word := range parts {
		if i > 0 && word != "" {
			parts[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(parts, "")
}

// namesOf lists every type name that a package declares.
func namesOf(p *model.Package) []string {
	var names []string
	for _, decl := range p.Decls {
		names = append(append(names, decl.Name), decl.Aliases...)
	}
	for _, r := range p.Resources {
		names = append(names, r.ListName)
	}
	return names
}

// typeName is a type's name as in every target, unless Python has it as a keyword.
func typeName(p *model.Package, name string) string {
	if name != "None" && name != "True" && name != "False" {
		return name
	}
	return ident.NewScope(namesOf(p)...).Claim(name, "_")
}
