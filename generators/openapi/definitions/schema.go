package definitions

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// schemaView is a spec.Schema.
type schemaView struct {
	Description string
	// Keywords are fields of spec.SchemaProps, such as `Format: "int32"`.
	Keywords   []string
	Properties []propertyView
	// Extensions has Go expressions, by name.
	Extensions map[string]string
}

type propertyView struct {
	Name   string
	Schema *schemaView
}

// literal spells the schema on one line, without its type.
func (s *schemaView) literal() string {
	keywords := s.Keywords
	if s.Description != "" {
		keywords = append([]string{"Description: " + strconv.Quote(s.Description)}, keywords...)
	}
	if len(s.Properties) > 0 {
		properties := map[string]string{}
		for _, property := range s.Properties {
			properties[property.Name] = property.Schema.literal()
		}
		keywords = append(slices.Clip(keywords), "Properties: map[string]spec.Schema"+mapLiteral(properties))
	}
	text := "{SchemaProps: spec.SchemaProps{" + strings.Join(keywords, ", ") + "}"
	if len(s.Extensions) > 0 {
		text += ", VendorExtensible: spec.VendorExtensible{Extensions: spec.Extensions" + mapLiteral(s.Extensions) + "}"
	}
	return text + "}"
}

func typeKeyword(name string) string { return `Type: []string{"` + name + `"}` }

func itemsKeyword(items *schemaView) string {
	return "Items: &spec.SchemaOrArray{Schema: &spec.Schema" + items.literal() + "}"
}

func valuesKeyword(values *schemaView) string {
	return "AdditionalProperties: &spec.SchemaOrBool{Allows: true, Schema: &spec.Schema" + values.literal() + "}"
}

// typeSchema has what the comment of a struct says.
func (b *builder) typeSchema(t *goapi.Named, keywords ...string) *schemaView {
	lines := b.CommentAbove(t.Pos)
	schema := &schemaView{Description: description(lines), Keywords: keywords, Extensions: extensions(tagsOf(lines))}
	if unions := b.unions(t); len(unions) > 0 {
		schema.Extensions["x-kubernetes-unions"] = valueLiteral(unions)
	}
	b.addValidation(schema, t.Pos, t.Ref())
	return schema
}

// jsonName is the property's name as openapi-gen reads it, or "" if there is none.
func jsonName(f *goapi.Field) string {
	if f.Tag == "" {
		return f.Name
	}
	if name, _, _ := strings.Cut(f.Tag, ","); name != "-" {
		return name
	}
	return ""
}

// isInlined differs from encoding/json: openapi-gen inlines no struct that lacks a json tag.
func isInlined(f *goapi.Field) bool {
	return f.Embedded && goapi.JSONTagOf(f.RawTag).Present && (f.Tag == "" || f.Tag[0] == ',')
}

// addFields gives a schema the properties of a struct.
func (b *builder) addFields(schema *schemaView, t *goapi.Type) {
	var required []string
	for _, f := range b.propertyFields(t, map[*goapi.Type]bool{}) {
		schema.Properties = append(schema.Properties, propertyView{jsonName(f), b.fieldSchema(f)})
		fieldTags := b.tagsAt(f.Pos)
		if fieldTags.has("required") && fieldTags.has("optional") {
			b.fault(f.Pos, "remove +optional or +required", "%s is marked both optional and required", f.Name)
		}
		if fieldTags.has("required") || !fieldTags.has("optional") && !goapi.ParseJSONTag(f.Tag).OmitEmpty {
			required = append(required, jsonName(f))
		}
	}
	if len(required) > 0 {
		schema.Keywords = append(schema.Keywords, "Required: []string{"+quoteAll(required)+"}")
	}
}

// propertyFields lists the fields that become properties, with inlined structs flattened. For a type that openapi-gen
// would not define, it follows the rules of encoding/json instead.
func (b *builder) propertyFields(t *goapi.Type, seen map[*goapi.Type]bool) (fields []*goapi.Field) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	followsJSON := !b.isSelected(b.current)
	for _, f := range t.Fields {
		switch {
		case b.tagsAt(f.Pos).hasOpenAPITag("false"):
		case isInlined(f) || followsJSON && f.Inlined:
			isHidden := func(inner *goapi.Field) bool { return slices.Contains(f.Hidden, jsonName(inner)) }
			fields = append(fields, slices.DeleteFunc(b.propertyFields(valueType(f.Type).Resolved(), seen), isHidden)...)
		case jsonName(f) != "" && (!followsJSON || f.JSONName != ""):
			fields = append(fields, f)
		}
	}
	taken := map[string]bool{}
	return slices.DeleteFunc(fields, func(f *goapi.Field) bool {
		isRepeat := taken[jsonName(f)]
		taken[jsonName(f)] = true
		return isRepeat
	})
}

func (b *builder) fieldSchema(f *goapi.Field) *schemaView {
	lines := b.CommentAbove(f.Pos)
	fieldTags := tagsOf(lines)
	schema := &schemaView{Description: description(append(lines, b.enumLines(f.Type)...)), Extensions: extensions(fieldTags)}
	for _, key := range []string{"patchMergeKey", "patchStrategy"} {
		if inStruct := reflect.StructTag(f.RawTag).Get(key); inStruct != fieldTags.first(key) && b.isSelected(b.current) {
			b.fault(f.Pos, "give both the same value", "%s has %s %q in its struct tag, and %q in its comment", f.Name, key, inStruct, fieldTags.first(key))
		}
	}
	if options := strings.Split(f.Tag, ","); len(options) > 1 && options[1] == "string" {
		b.addValidation(schema, f.Pos, f.Type)
		schema.Keywords = []string{typeKeyword("string")}
		return schema
	}
	b.addType(schema, f.Type, f.Pos)
	if value := b.defaultOf(f); value != "" {
		schema.Keywords = append(schema.Keywords, "Default: "+value)
	}
	b.addValidation(schema, f.Pos, f.Type)
	return schema
}

// addType gives a schema the keywords of a type that is used at pos.
func (b *builder) addType(schema *schemaView, used *goapi.Type, pos diag.Pos) {
	const remedy = "change its type, or mark the field +k8s:openapi-gen=false"
	add := func(keywords ...string) { schema.Keywords = append(schema.Keywords, keywords...) }
	t := valueType(used)
	if name, format := scalar(t); name != "" {
		add(typeKeyword(name))
		if format != "" {
			add("Format: " + strconv.Quote(format))
		}
		if values, isEnum := b.enumValues(used); isEnum {
			add("Enum: " + enumLiteral(values))
		}
		return
	}
	if named := structOf(t); named != nil && len(t.Args) == 0 {
		b.references[named.ID()] = named
		add("Ref: ref(" + b.nameOf(named) + ")")
		return
	}
	t = t.Resolved()
	if b.inlining[t] {
		b.fault(pos, remedy, "the type of this field contains itself, but is no struct with a name to refer to")
		return
	}
	b.inlining[t] = true
	defer delete(b.inlining, t)
	inner := &schemaView{}
	switch t.Form {
	case goapi.Slice, goapi.Array:
		b.addType(inner, t.Elem, pos)
		add(typeKeyword("array"), itemsKeyword(inner))
	case goapi.Map:
		if valueType(t.Key).Name != "string" && b.isSelected(b.current) {
			b.fault(pos, remedy, "OpenAPI has no maps whose keys are not strings")
		}
		b.addType(inner, t.Elem, pos)
		add(typeKeyword("object"), valuesKeyword(inner))
	case goapi.Struct:
		add(typeKeyword("object"))
		b.addFields(schema, t)
	case goapi.Interface:
	default:
		b.fault(pos, remedy, "OpenAPI has no type for %s", b.imports.Type(t))
	}
}

// scalar returns the OpenAPI type and format of a Go type that those two describe in full. Otherwise name is "".
func scalar(t *goapi.Type) (name, format string) {
	switch {
	case t.Form == goapi.Reference && t.Named.ID() == "time.Time":
		return "string", "date-time"
	case t.Form == goapi.Slice && t.Elem.Form == goapi.Builtin && t.Elem.Name == "byte":
		return "string", "byte"
	case t.Form == goapi.Interface && t.Name == "interface{}":
		return "object", ""
	case t.Form != goapi.Builtin:
		return "", ""
	}
	switch t.Name {
	case "string":
		return "string", ""
	case "bool":
		return "boolean", ""
	case "byte", "int8", "uint8":
		return "integer", "byte"
	case "int", "uint", "int16", "uint16", "int32", "rune":
		return "integer", "int32"
	case "uint32", "int64", "uint64":
		return "integer", "int64"
	case "float32":
		return "number", "float"
	case "float64":
		return "number", "double"
	}
	return "", ""
}

// description joins the lines of each paragraph, but keeps indented ones apart. It leaves out tags, TODOs and all after "---".
func description(lines []string) string {
	var text []byte
	dropSeparator := func() { text = text[:max(len(text)-1, 0)] }
	for _, line := range lines {
		if line == "---" {
			break
		}
		line = strings.TrimRight(line, " ")
		switch start := strings.TrimLeft(line, " "); {
		case line == "":
			dropSeparator()
			text = append(text, "\n\n"...)
		case strings.HasPrefix(start, "+") || strings.HasPrefix(start, "TODO"):
		case line[0] == ' ' || line[0] == '\t':
			dropSeparator()
			text = append(text, "\n"+line+"\n"...)
		default:
			text = append(text, line+" "...)
		}
	}
	return strings.TrimSpace(string(text))
}
