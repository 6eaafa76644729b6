package render

import (
	"strconv"
	"strings"
	"text/template"
)

// functions are a public interface: users' templates call them.
func functions() template.FuncMap {
	return template.FuncMap{
		"join":      func(separator string, items []string) string { return strings.Join(items, separator) },
		"tsString":  TSString,
		"tsComment": TSComment,
		"goComment": GoComment,
		"goString":  strconv.Quote,
	}
}
