package docs

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// searchView is the data of search-index.js.tmpl: rows of JSON, which search-paths.js describes.
type searchView struct {
	Kinds, Branches []string
	Pages           []searchPageView
	// Types holds the rows of Pages in full. Users' copies of the template read it.
	Types []string
}

// searchPageView is the types of one page. Whole addresses would be most of the index, so a row has only the name
// if its address is Prefix and that name in lower case.
type searchPageView struct {
	APIVersion, Prefix string
	Types              []string
}

// searchIndex writes the types as a graph, and the browser expands it. A list of all paths could be a thousand times as
// large.
func (c *catalog) searchIndex(templates *render.Set) page {
	v := &viewer{c, html, "index.html"}
	var view searchView
	var kinds []*model.Decl
	for _, ch := range c.chapters {
		prefix := v.address(ch.path, ch.anchor+"-")
		types := searchPageView{APIVersion: quote(title(ch.Package)), Prefix: quote(prefix)}
		for _, decl := range ch.decls {
			if c.isKind(decl) {
				kinds = append(kinds, decl)
				continue
			}
			for _, name := range append([]string{decl.Name}, decl.Aliases...) {
				address, cells := v.addressOf(decl, name), []string{quote(name)}
				isASCII := utf8.RuneCountInString(name) == len(name) // Go and JavaScript lower some other letters differently
				if !isASCII || address != prefix+strings.ToLower(name) {
					cells = append(cells, quote(address))
				}
				types.Types = append(types.Types, jsonArray(cells...))
				view.Types = append(view.Types, jsonArray(quote(name), types.APIVersion, quote(address)))
			}
		}
		if len(types.Types) > 0 {
			view.Pages = append(view.Pages, types)
		}
	}
	decls := lists.Distinct(slices.Concat(kinds, branchesUnder(kinds...)))
	indexes := make(map[*model.Decl]string, len(decls))
	for i, decl := range decls {
		indexes[decl] = strconv.Itoa(i)
	}
	for _, decl := range kinds {
		r := decl.Resource
		cells := []string{quote(r.Kind), quote(title(decl.Package)), quote(v.addressOf(decl, decl.Name)), indexes[decl]}
		for _, name := range slices.Concat([]string{r.Plural, r.Singular}, r.ShortNames) {
			if name != "" && !strings.EqualFold(name, r.Kind) {
				cells = append(cells, quote(name))
			}
		}
		view.Kinds = append(view.Kinds, jsonArray(cells...))
	}
	for _, decl := range decls {
		var fields []string
		for _, f := range tableFields(decl.Type) {
			cells := []string{quote(f.Name)}
			for _, inner := range objectsIn(f.Type) {
				cells = append(cells, indexes[inner.Decl])
			}
			fields = append(fields, jsonArray(cells...))
		}
		view.Branches = append(view.Branches, jsonArray(fields...))
	}
	return execute(templates, "search-index.js.tmpl", "assets/search-index.js", view)
}

func jsonArray(cells ...string) string { return "[" + strings.Join(cells, ",") + "]" }

func quote(text string) string {
	quoted, _ := json.Marshal(strings.Join(render.Lines(text), " ")) // a string always encodes
	return string(quoted)
}
