package render

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render/view"
	"github.com/crd2x/crd2x/internal/words"
)

// generalFunctions serve any language. The text to work on comes last, so that it can be piped in.
func generalFunctions() template.FuncMap {
	return template.FuncMap{
		"lower":    strings.ToLower,
		"upper":    strings.ToUpper,
		"pascal":   words.Pascal,
		"camel":    camel,
		"snake":    func(name string) string { return strings.ToLower(strings.Join(words.Split(name), "_")) },
		"kebab":    func(name string) string { return strings.ToLower(strings.Join(words.Split(name), "-")) },
		"plural":   func(name string) string { return inflect(name, words.Plural) },
		"singular": func(name string) string { return inflect(name, words.Singular) },

		"trim":       strings.TrimSpace,
		"trimPrefix": func(prefix, text string) string { return strings.TrimPrefix(text, prefix) },
		"trimSuffix": func(suffix, text string) string { return strings.TrimSuffix(text, suffix) },
		"hasPrefix":  func(prefix, text string) bool { return strings.HasPrefix(text, prefix) },
		"hasSuffix":  func(suffix, text string) bool { return strings.HasSuffix(text, suffix) },
		"contains":   func(part, text string) bool { return strings.Contains(text, part) },
		"has":        func(item string, items []string) bool { return slices.Contains(items, item) },
		"split":      func(separator, text string) []string { return strings.Split(text, separator) },
		"replace":    replace,
		"wrap":       wrap,
		"indent":     indent,

		"quote":       quote,
		"unquote":     unquote,
		"comment":     lineComment,
		"identifier":  identifier,
		"identifiers": identifiers,
		"json":        toJSON,

		"add":     func(a, b int) int { return a + b },
		"dict":    newDict,
		"fail":    func(message string) (string, error) { return "", errors.New(message) },
		"include": (*execution)(nil).include,

		// These are text/template's own, with a limit, since a loop could double a text with them.
		"print":   func(args ...any) (string, error) { return limited(fmt.Sprint(args...)) },
		"println": func(args ...any) (string, error) { return limited(fmt.Sprintln(args...)) },
		"printf":  func(format string, args ...any) (string, error) { return limited(fmt.Sprintf(format, args...)) },
	}
}

func limited(text string) (string, error) {
	if len(text) > maxText/4 { // a few copies of it are alive at once
		return "", fmt.Errorf("the text passes the limit of %d MiB: this looks endless", maxText/4>>20)
	}
	return text, nil
}

func camel(name string) string {
	parts := words.Split(name)
	for i, word := range parts {
		parts[i] = words.Title(word)
		if i == 0 {
			parts[i] = strings.ToLower(word)
		}
	}
	return strings.Join(parts, "")
}

// inflect changes the last word of a name.
func inflect(name string, change func(word string) string) string {
	parts := words.Split(name)
	if len(parts) == 0 {
		return name
	}
	last := parts[len(parts)-1]
	start := strings.LastIndex(name, last)
	return name[:start] + change(last) + name[start+len(last):]
}

func replace(old, replacement, text string) (string, error) {
	if strings.Count(text, old)*(len(replacement)-len(old))+len(text) > maxText {
		return "", errTooMuchText
	}
	return strings.ReplaceAll(text, old, replacement), nil
}

func wrap(width int, text string) (string, error) {
	if width < 1 {
		return "", errors.New("the width must be at least 1")
	}
	var lines []string
	for _, line := range Lines(text) {
		lines = append(lines, Wrap(line, width)...)
	}
	return strings.Join(lines, "\n"), nil
}

func indent(width int, text string) (string, error) {
	const widest = 1000
	if width < 0 || width > widest {
		return "", fmt.Errorf("the width must be from 0 to %d", widest)
	}
	var indented strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			indented.WriteString(strings.Repeat(" ", width))
		}
		indented.WriteString(line)
		if indented.Len() > maxText {
			return "", errTooMuchText
		}
	}
	return indented.String(), nil
}

func unquote(value string) string { return model.Value(value).Text() }

func toJSON(data reflect.Value) (string, error) {
	if !data.IsValid() {
		return "null", nil
	}
	text, err := view.JSON(data.Interface(), "")
	if err != nil {
		return "", err
	}
	return limited(string(text))
}

// identifier keeps a name as it is wherever it can. reserved holds words with spaces between them.
func identifier(reserved, name string) string {
	name = strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) || r > unicode.MaxASCII && len(words.Split(string(r))) > 0 {
			return r
		}
		return '_'
	}, name)
	if name == "" || name[0] <= '9' {
		return "_" + name
	}
	for word := range strings.FieldsSeq(reserved) {
		if word == name {
			return name + "_"
		}
	}
	return name
}

// dict holds whatever a template puts in it.
type dict map[string]any

func newDict(pairs ...any) (dict, error) {
	if len(pairs)%2 != 0 {
		return nil, errors.New("the last key has no value")
	}
	d := make(dict, len(pairs)/2)
	for pair := range slices.Chunk(pairs, 2) {
		key, ok := pair[0].(string)
		if !ok {
			return nil, fmt.Errorf("a key must be a string, not %T", pair[0])
		}
		d[key] = pair[1]
	}
	return d, nil
}

func (d dict) text(key string) (string, bool) {
	text, ok := d[key].(string)
	return text, ok
}
