// Package examples embeds the example sets of templates, which `crd2x templates export` writes out.
package examples

import "embed"

// FS holds the sets.
//
//go:embed python/templates/*.tmpl rust/templates/*.tmpl
var FS embed.FS

// Sets gives each set's folder in FS. No set has the name of a target.
var Sets = map[string]string{"rust": "rust/templates", "typeddict": "python/templates"}
