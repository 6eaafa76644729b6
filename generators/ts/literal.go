package ts

import (
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/render"
)

func objectLiteral(properties []string) string {
	if len(properties) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(properties, ", ") + " }"
}

func arrayLiteral(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func quoted(texts []string) []string {
	return lists.Map(texts, render.TSString)
}
