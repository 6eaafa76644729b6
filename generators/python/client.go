package python

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/ident"
)

// clientFiles are the parts of the client that are the same for every API.
var clientFiles = []string{"client.py", "_client_calls.py", "_client_endpoint.py", "_client_errors.py", "_client_watch.py"}

// statusView is the data of _client_status.py.tmpl, which tells type checkers the kinds that have a status subresource.
type statusView struct {
	Imports []string
	// Kinds are the models' names, as Python strings.
	Kinds []string
}

func newStatusPage(api *model.API, files *layout) page {
	var view statusView
	modules := imports{scope: ident.Scope{}, local: map[imported]string{}}
	for _, r := range api.Resources() {
		if !r.Status {
			continue
		}
		p := r.Decl.Package
		dotted := files.modules[p]
		last := len(dotted) - 1
		key := imported{"." + strings.Join(dotted[:last], "."), dotted[last]}
		if modules.local[key] == "" {
			modules.local[key] = modules.scope.Claim(strings.Join(dotted, "_"), "_")
		}
		view.Kinds = append(view.Kinds, quote(modules.local[key]+"."+typeName(p, r.Decl.Name)))
	}
	sections, _ := modules.sections()
	view.Imports = slices.Concat(sections...)
	return page{"_client_status.py", "_client_status.py.tmpl", view}
}
