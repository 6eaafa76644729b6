package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render/view"
)

// mapType spells a type by a table of patterns, which docs/template-reference.md describes.
func mapType(table dict, t *view.Type) (string, error) {
	if t == nil {
		return "", errNoType
	}
	text, err := mapNonNull(table, t)
	if pattern, ok := table.text("nullable"); ok && t.Nullable && t.Kind != string(model.Any) {
		text = strings.ReplaceAll(pattern, "%s", text)
	}
	if err == nil && len(text) > maxText {
		err = errTooMuchText
	}
	return text, err
}

func mapNonNull(table dict, t *view.Type) (string, error) {
	if pattern, ok := table.text("enum/" + t.Kind); ok && len(t.Enum) > 0 && !t.OpenEnum {
		values := make([]string, len(t.Enum))
		for i, v := range t.Enum {
			values[i] = v.Value
			if model.Value(v.Value).IsString() {
				values[i] = TSString(unquote(v.Value)) // JSON, with what is invisible escaped
			}
		}
		return strings.ReplaceAll(pattern, "%s", strings.Join(values, ", ")), nil
	}
	keys, inner, parts := []string{t.Kind + "/" + t.Format, t.Kind}, t.Name, t.Variants
	switch model.Kind(t.Kind) {
	case model.Array, model.Map:
		parts = []*view.Type{t.Elem}
	case model.Ref:
		keys = []string{t.Ref, "ref"}
		if t.Import != "" {
			keys = []string{t.Ref, "import", "ref"}
		}
		reserved, _ := table.text("reserved")
		inner = identifier(reserved, inner)
	}
	for i, part := range parts {
		text, err := mapType(table, part)
		if err != nil {
			return "", err
		}
		if i > 0 {
			inner += ", "
		}
		inner += text
	}
	for _, key := range keys {
		if pattern, ok := table.text(key); ok {
			return strings.NewReplacer("%s", inner, "%p", t.Import).Replace(pattern), nil
		}
	}
	if slices.Contains([]model.Kind{model.Ref, model.Custom}, model.Kind(t.Kind)) {
		return inner, nil
	}
	return "", fmt.Errorf("the table has no entry for %q", t.Kind)
}
