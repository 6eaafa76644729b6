package render

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model/ident"
	"github.com/crd2x/crd2x/internal/render/view"
)

// identifiers maps each text to a name that no other text has. reserved holds words with spaces between them.
func identifiers(letterCase, reserved string, texts []string) (map[string]string, error) {
	return namesOf(letterCase, reserved, texts, func(text string) string { return text })
}

func fieldNames(letterCase, reserved string, t *view.Type) (map[string]string, error) {
	if t == nil {
		return nil, errNoType
	}
	keys := lists.Map(t.Fields, func(f view.Field) string { return f.Name })
	return identifiers(letterCase, reserved, keys)
}

func enumNames(letterCase, reserved string, t *view.Type) (map[string]string, error) {
	if t == nil {
		return nil, errNoType
	}
	values := lists.Map(t.Enum, func(v view.EnumValue) string { return v.Value })
	return namesOf(letterCase, reserved, values, unquote)
}

var errNoType = errors.New("there is no type here; only arrays and maps always have an Elem")

func namesOf(letterCase, reserved string, keys []string, textOf func(key string) string) (map[string]string, error) {
	style := ident.Style{Case: ident.Case(letterCase), Reserved: strings.Fields(reserved)}
	if !slices.Contains(ident.Cases(), style.Case) {
		return nil, fmt.Errorf("there is no case %q: the cases are %q", letterCase, ident.Cases())
	}
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	texts := lists.Map(keys, textOf)
	names := make(map[string]string, len(keys))
	for i, name := range style.Names(texts) {
		names[keys[i]] = name
	}
	return names, nil
}
