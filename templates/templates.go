// Package templates embeds the built-in templates, a folder per target.
package templates

import "embed"

// FS holds the folders. Tests and tool settings lie one level deeper, or outside, and are not embedded.
//
//go:embed */*.*
var FS embed.FS
