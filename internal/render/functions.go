package render

import (
	"maps"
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

// allFunctions is the table of functions for a built-in target, or with own for a user's own set. Those that need the
// state of an execution are placeholders here, and each execution replaces them.
func allFunctions(own bool) template.FuncMap {
	table := functions()
	maps.Copy(table, generalFunctions())
	if own {
		maps.Copy(table, ownFunctions(nil, nil, nil))
	}
	return table
}
