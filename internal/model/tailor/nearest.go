package tailor

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// NearestPath corrects the first misspelt word of a path that finds nothing. It returns "" if no word is close.
func NearestPath(api *model.API, rule string) string {
	words := strings.Split(rule, ".")
	for i := len(words) - 1; i >= 0 && !strings.Contains(rule, "*"); i-- {
		known := typeNames(api)
		if i > 0 {
			known = keysAt(api, strings.Join(words[:i], "."))
			if len(known) == 0 {
				continue
			}
		}
		word := strings.TrimSuffix(words[i], "[]")
		nearest := diag.Nearest(word, known)
		if nearest == "" || nearest == word {
			return ""
		}
		words[i] = nearest + words[i][len(word):]
		return strings.Join(words, ".")
	}
	return ""
}

func typeNames(api *model.API) (names []string) {
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			names = append(append(names, decl.Name), decl.Aliases...)
		}
	}
	return names
}

// keysAt lists the keys with which a path can go on.
func keysAt(api *model.API, path string) (keys []string) {
	for _, at := range slices.Concat(find(api, path, false), find(api, path, true)) {
		t := at.decl.Type
		if at.field != nil {
			t = at.field.Type
		}
		_, _, object := objectBehind(at.decl, "", t)
		for _, f := range object.Fields {
			keys = append(keys, f.Name)
		}
	}
	return keys
}
