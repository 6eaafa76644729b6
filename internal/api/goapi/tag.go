package goapi

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// JSONTag is a field's json tag as encoding/json reads it.
type JSONTag struct {
	// Value is the tag as written, and Present tells an empty one from none.
	Value   string
	Present bool
	// Name is "" if the tag gives none, or one that encoding/json ignores.
	Name string
	// Skip means "-". Omit means omitempty or omitzero, and Quoted the option string.
	Skip, Omit, Quoted bool
	// OmitEmpty means omitempty itself.
	OmitEmpty bool
	// Inline is Kubernetes' note that a field is inlined. encoding/json does not know it.
	Inline bool
}

// JSONTagOf reads the json key of a whole struct tag.
func JSONTagOf(structTag string) JSONTag {
	value, present := reflect.StructTag(structTag).Lookup("json")
	tag := ParseJSONTag(value)
	tag.Present = present
	return tag
}

// ParseJSONTag reads the value of a json tag.
func ParseJSONTag(value string) JSONTag {
	name, rest, _ := strings.Cut(value, ",")
	options := strings.Split(rest, ",")
	if !IsTagName(name) || value == "-" {
		name = ""
	}
	return JSONTag{
		Value: value, Present: value != "", Name: name, Skip: value == "-", Inline: slices.Contains(options, "inline"),
		Omit: slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"), Quoted: slices.Contains(options, "string"),
		OmitEmpty: slices.Contains(options, "omitempty"),
	}
}

// IsTagName reports whether encoding/json takes a key from a tag.
func IsTagName(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// TagLiteral spells the field's struct tag, or is "" if it has none.
func (f *Field) TagLiteral() string {
	tag := f.RawTag
	if tag == "" && f.Tag != "" {
		tag = "json:" + strconv.Quote(f.Tag)
	}
	if tag == "" {
		return ""
	}
	if strconv.CanBackquote(tag) {
		return "`" + tag + "`"
	}
	return strconv.Quote(tag)
}
