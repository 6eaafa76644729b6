// Package option reads the options that a struct declares in its tags. The flag, the config key, the help text and
// the entry in the config's JSON Schema all come from that one place:
//
//	Extension string `key:"importExtension" enum:"js,ts,none" help:"the extension in imports"`
//
// The flag is the key in kebab case unless flag gives another; "-" means no flag. short gives a one-letter flag, and arg
// the value's name in help. path:"true" marks a file path, which a config gives relative to itself. split:"false" keeps
// a list flag from being cut at commas. What a field holds beforehand is its default.
// A field is a bool, int, string, []string, map[string]string, a pointer to a bool or int, or a Custom list. Embedded structs count.
package option

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/words"
)

// Kind is the sort of value that an option takes.
type Kind string

// The kinds, named as in JSON Schema.
const (
	Bool   Kind = "boolean"
	Int    Kind = "integer"
	String Kind = "string"
	List   Kind = "array"
	Map    Kind = "object"
)

// Option is bound to one field of a struct. It is a pflag.Value.
type Option struct {
	Key, Flag, Short, Arg, Help string
	Kind                        Kind
	Enum                        []string
	IsPath                      bool

	split, given bool
	field        reflect.Value
	// positions is nil unless the struct embeds Positions.
	positions positioned
}

// Of lists the options of the struct that options points to.
func Of[T any](options T) []*Option {
	all := of(reflect.ValueOf(options).Elem())
	for _, o := range all {
		o.positions, _ = any(options).(positioned)
	}
	return all
}

func of(holder reflect.Value) []*Option {
	var options []*Option
	for i := range holder.NumField() {
		field := holder.Type().Field(i)
		key := field.Tag.Get("key")
		if field.Anonymous && field.Type.Kind() == reflect.Struct {
			options = append(options, of(holder.Field(i))...)
		}
		if key == "" {
			continue
		}
		o := &Option{
			Key: key, Short: field.Tag.Get("short"), Arg: field.Tag.Get("arg"), Help: field.Tag.Get("help"),
			Flag: cmp.Or(field.Tag.Get("flag"), FlagOf(key)),
			Kind: kindOf(field.Type), IsPath: field.Tag.Get("path") == "true", split: field.Tag.Get("split") != "false",
			field: holder.Field(i),
		}
		if enum := field.Tag.Get("enum"); enum != "" {
			o.Enum = strings.Split(enum, ",")
		}
		options = append(options, o)
	}
	return options
}

// FlagOf is the usual flag of a config key, without its dashes.
func FlagOf(key string) string { return strings.ToLower(strings.Join(words.Split(key), "-")) }

func kindOf(t reflect.Type) Kind {
	switch t.Kind() {
	case reflect.Pointer:
		return kindOf(t.Elem())
	case reflect.Bool:
		return Bool
	case reflect.Int:
		return Int
	case reflect.Slice:
		return List
	case reflect.Map:
		return Map
	}
	return String
}

// Type names the value in help.
func (o *Option) Type() string {
	if o.Kind == Bool {
		return "bool" // pflag shows no value for this word
	}
	return cmp.Or(o.Arg, strings.Join(o.Enum, "|"), map[Kind]string{Int: "N", Map: "KEY=VALUE"}[o.Kind], "TEXT")
}

// String is the current value as a flag would give it, or "" when there is none.
func (o *Option) String() string {
	if o.field.IsZero() || o.Custom() != nil {
		return ""
	}
	if o.Kind == List {
		return strings.Join(o.field.Interface().([]string), ",")
	}
	return fmt.Sprint(reflect.Indirect(o.field).Interface())
}

// Set takes the value of one flag. Repeating a list or map flag adds to it.
func (o *Option) Set(text string) error {
	if custom := o.Custom(); custom != nil {
		return custom.Set(text)
	}
	switch o.Kind {
	case List:
		items := []string{text}
		if o.split {
			items = strings.Split(text, ",")
		}
		for _, item := range items {
			if err := o.add(item); err != nil {
				return err
			}
		}
		return nil
	case Map:
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return fmt.Errorf("write it as %s", o.Type())
		}
		o.put(key, value)
		return nil
	}
	return o.setScalar(text)
}

func (o *Option) setScalar(text string) error {
	var value reflect.Value
	switch o.Kind {
	case Bool:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("write true or false")
		}
		value = reflect.ValueOf(b)
	case Int:
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return errors.New("write a whole number from 0 up")
		}
		value = reflect.ValueOf(n)
	default:
		if err := o.checkEnum(text); err != nil {
			return err
		}
		value = reflect.ValueOf(text)
	}
	if o.field.Kind() == reflect.Pointer {
		o.field.Set(reflect.New(o.field.Type().Elem()))
	}
	target := reflect.Indirect(o.field)
	target.Set(value.Convert(target.Type()))
	return nil
}

func (o *Option) checkEnum(text string) error {
	if len(o.Enum) > 0 && !slices.Contains(o.Enum, text) {
		return errors.New(diag.DidYouMean(text, o.Enum, "use one of "+strings.Join(o.Enum, ", ")))
	}
	return nil
}

// add appends to a list. The first item given replaces the default.
func (o *Option) add(item string) error {
	if err := o.checkEnum(item); err != nil {
		return err
	}
	if !o.given {
		o.field.SetZero()
	}
	o.given = true
	o.field.Set(reflect.Append(o.field, reflect.ValueOf(item)))
	return nil
}

// put adds to a map. It copies the map first, since a default may be shared with other outputs.
func (o *Option) put(key, value string) {
	entries := o.field.Interface().(map[string]string)
	if !o.given {
		inherited := entries
		entries = map[string]string{}
		maps.Copy(entries, inherited)
		o.field.Set(reflect.ValueOf(entries))
	}
	o.given = true
	entries[key] = value
}
