package definitions

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

const reportPrefix = "API rule violation: "

// violation is one line of the report.
type violation struct{ rule, importPath, typeName, field string }

// Report lists the fields that break Kubernetes' API conventions, as openapi-gen does.
func (s *Source) Report() []byte {
	var violations []violation
	for _, t := range s.wanted {
		for i, f := range t.Underlying.Fields {
			add := func(rule string, isBroken bool) {
				if isBroken {
					violations = append(violations, violation{rule, t.Package.Path, t.Name, f.Name})
				}
			}
			add("names_match", !hasConventionalName(f))
			add("omitempty_match_case", misspellsOmitEmpty(f))
			add("list_type_missing", s.misusesListType(t, f))
			if isPlainList(t) {
				add("streaming_list_type_field_order", f.Name != listFields()[i])
				add("streaming_list_type_json_tags", !hasListJSONTag(f))
				add("streaming_list_type_proto_tags", !hasListProtobufTag(f))
			}
		}
	}
	slices.SortFunc(violations, func(a, b violation) int {
		return cmp.Or(cmp.Compare(a.rule, b.rule), cmp.Compare(a.importPath, b.importPath), cmp.Compare(a.typeName, b.typeName), cmp.Compare(a.field, b.field))
	})
	var report []byte
	for _, v := range violations {
		report = fmt.Appendf(report, "%s%s,%s,%s,%s\n", reportPrefix, v.rule, v.importPath, v.typeName, v.field)
	}
	return report
}

// IsReport recognises a report by its lines, since the format has no comments in which to mark it as generated.
func IsReport(text []byte) bool {
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, reportPrefix) {
			return false
		}
	}
	return true
}

func hasConventionalName(f *goapi.Field) bool {
	name, _, _ := strings.Cut(f.Tag, ",")
	named := structOf(f.Type)
	switch {
	case !goapi.JSONTagOf(f.RawTag).Present:
		return false
	case f.Tag == "-":
		return true
	case name == "":
		return pointee(f.Type).Resolved().Form == goapi.Struct
	case named != nil && (named.ID() == schema.MetaV1+".ObjectMeta" || named.ID() == schema.MetaV1+".ListMeta"):
		return name == "metadata"
	}
	return namesMatch(f.Name, name)
}

// namesMatch accepts podSpec for PodSpec and jsonSpec for JSONSpec: only the first word is in lower case.
func namesMatch(goName, jsonName string) bool {
	isUpper := func(letter byte) bool { return letter <= unicode.MaxASCII && unicode.IsUpper(rune(letter)) }
	if strings.ContainsAny(goName, "_-") || len(goName) != len(jsonName) || !strings.EqualFold(goName, jsonName) || !isUpper(goName[0]) || isUpper(jsonName[0]) {
		return false
	}
	lowered := 0
	for lowered < len(goName) && goName[lowered] != jsonName[lowered] {
		lowered++
	}
	rest := goName[lowered:]
	return rest == jsonName[lowered:] && (rest == "" || lowered == 1 || isUpper(rest[0]))
}

func misspellsOmitEmpty(f *goapi.Field) bool {
	parts := strings.Split(f.Tag, ",")
	return parts[0] != "-" && slices.ContainsFunc(parts[1:], func(option string) bool { return option != "omitempty" && strings.EqualFold(option, "omitempty") })
}

// misusesListType reports whether a slice lacks +listType, or whether the Items of a list kind have it.
func (s *Source) misusesListType(t *goapi.Named, f *goapi.Field) bool {
	list := f.Type.Unalias()
	if list.Form != goapi.Slice {
		return false
	}
	if f.Name == "Items" && hasField(t, "ListMeta") {
		return s.tagsAt(f.Pos).has("listType")
	}
	_, format := scalar(list.Elem.Unalias())
	isBytes := format == "byte" && list.Elem.Unalias().Form == goapi.Builtin
	return !isBytes && !s.tagsAt(f.Pos).has("listType")
}

func hasField(t *goapi.Named, name string) bool {
	return slices.ContainsFunc(t.Underlying.Fields, func(f *goapi.Field) bool { return f.Name == name })
}

// listFields are those of a list that the server can stream, in order.
func listFields() []string { return []string{"TypeMeta", "ListMeta", "Items"} }

func isPlainList(t *goapi.Named) bool {
	return len(t.Underlying.Fields) == len(listFields()) && !slices.ContainsFunc(listFields(), func(name string) bool { return !hasField(t, name) })
}

func hasListJSONTag(f *goapi.Field) bool {
	switch f.Name {
	case "TypeMeta":
		return isInlined(f) && (f.Tag == "" || f.Tag == ",inline")
	case "ListMeta":
		return f.Tag == "metadata,omitempty"
	}
	return f.Tag == "items"
}

func hasListProtobufTag(f *goapi.Field) bool {
	tag := reflect.StructTag(f.RawTag).Get("protobuf")
	return tag == "" || f.Name == "ListMeta" && tag == "bytes,1,opt,name=metadata" || f.Name == "Items" && tag == "bytes,2,rep,name=items"
}
