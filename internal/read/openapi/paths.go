package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

const gvkKey = "x-kubernetes-group-version-kind"

// kindsOf reads the tag of a schema, which is a list, or of an operation, which is one mapping.
func kindsOf(tag yamldoc.Node) []gvk {
	var kinds []gvk
	for _, node := range append(tag.Items(), tag) {
		kind := gvk{Group: node.Get("group").Text(), Version: node.Get("version").Text(), Kind: node.Get("kind").Text()}
		if kind.Kind != "" && kind.Version != "" {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// route is what a path says about a resource.
type route struct {
	collection
	watch, namespaced, single bool
	subresource               string
}

type collection struct{ group, version, plural string }

var (
	resourcePath = regexp.MustCompile(`^/(?:api|apis/([^/{]+))/([^/{]+)/(watch/)?(namespaces/\{namespace\}/)?([^/{]+)(/\{[^/]+\})?(?:/(.+))?$`)
	nameForm     = regexp.MustCompile(`^[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?$`)
)

// isUsableName reports whether a name may end up in file paths, request paths and code.
func isUsableName(name string) bool {
	const maxLength = 253
	return len(name) <= maxLength && nameForm.MatchString(name)
}

func parseRoute(path string) (route, bool) {
	parts := resourcePath.FindStringSubmatch(path)
	if parts == nil {
		return route{}, false
	}
	return route{
		collection: collection{group: parts[1], version: parts[2], plural: parts[5]},
		watch:      parts[3] != "", namespaced: parts[4] != "", single: parts[6] != "", subresource: parts[7],
	}, true
}

// verb names an operation as discovery does, or is "".
func (at route) verb(method string) string {
	switch {
	case at.watch && method == "get":
		return "watch"
	case at.single:
		return map[string]string{"get": "get", "put": "update", "patch": "patch", "delete": "delete"}[method]
	}
	return map[string]string{"get": "list", "post": "create", "delete": "deletecollection"}[method]
}

// resources finds the kinds that the paths serve.
func (r *reader) resources() map[gvk]*schema.Resource {
	found := map[collection]*schema.Resource{}
	var inOrder []*schema.Resource
	// A path sorts before those of its subresources.
	for _, path := range slices.SortedFunc(r.doc.Get("paths").Entries(), func(a, b yamldoc.Entry) int { return cmp.Compare(a.Name, b.Name) }) {
		at, ok := parseRoute(path.Name)
		if !ok {
			continue
		}
		for operation := range path.Value.Entries() {
			kinds := kindsOf(operation.Value.Get(gvkKey))
			if found[at.collection] == nil && len(kinds) == 1 && at.subresource == "" && kinds[0].Group == at.group && kinds[0].Version == at.version {
				found[at.collection] = r.newResource(at, kinds[0].Kind, path.Key.Pos())
				inOrder = append(inOrder, found[at.collection])
			}
			if resource := found[at.collection]; resource != nil && at.verb(operation.Name) != "" {
				r.addOperation(resource, at, operation, path.Value)
			}
		}
	}
	byKind := map[gvk]*schema.Resource{}
	for _, resource := range inOrder {
		slices.Sort(resource.Verbs)
		resource.Verbs = slices.Compact(resource.Verbs)
		// A kind may be served twice, as OpenShift's templates and processedtemplates are.
		key := resource.GroupVersionKind()
		if first := byKind[key]; first == nil || len(resource.Verbs) > len(first.Verbs) {
			byKind[key] = resource
		}
	}
	return byKind
}

func (r *reader) newResource(at route, kind string, pos diag.Pos) *schema.Resource {
	for _, name := range []string{cmp.Or(at.group, "core"), at.version, at.plural, kind} {
		if !isUsableName(name) {
			r.diags.Add(diag.Errorf(pos, "%q is not a usable name for a group, version, plural or kind", name).As("invalid-openapi").Fix("use letters, digits and dashes, and dots in a group"))
		}
	}
	return &schema.Resource{Group: at.group, Version: at.version, Kind: kind, ListKind: kind + "List", Plural: at.plural, Singular: strings.ToLower(kind)}
}

func (r *reader) addOperation(resource *schema.Resource, at route, operation yamldoc.Entry, path yamldoc.Node) {
	switch at.subresource {
	case "status":
		resource.Status = true
	case "scale":
		resource.Scale = &schema.Scale{}
	case "":
		verb := at.verb(operation.Name)
		resource.Namespaced = resource.Namespaced || at.namespaced
		resource.Verbs = append(resource.Verbs, verb)
		if verb != "list" {
			return
		}
		if kind := r.responseKind(operation.Value); isUsableName(kind) && kind != resource.Kind {
			resource.ListKind = kind
		}
		// Every built-in list has the parameter watch, even one that cannot be watched, so there only a path counts.
		if !r.isBuiltInList(operation.Value) && slices.ContainsFunc(append(operation.Value.Get("parameters").Items(), path.Get("parameters").Items()...), isWatchParameter) {
			resource.Verbs = append(resource.Verbs, "watch")
		}
	}
}

// isWatchParameter knows a shared parameter by its name, which the API server makes as watch-HASH.
func isWatchParameter(parameter yamldoc.Node) bool {
	ref := parameter.Get("$ref").Text()
	name, _, _ := strings.Cut(ref[strings.LastIndexByte(ref, '/')+1:], "-")
	return cmp.Or(name, parameter.Get("name").Text()) == "watch"
}

func (r *reader) isBuiltInList(operation yamldoc.Node) bool {
	return r.own == nil && strings.HasPrefix(r.response(operation).Name, apiPrefix)
}

func (r *reader) responseKind(operation yamldoc.Node) string {
	if kinds := kindsOf(r.response(operation).Value.Get(gvkKey)); len(kinds) == 1 {
		return kinds[0].Kind
	}
	return ""
}

// response finds the named schema that an operation returns.
func (r *reader) response(operation yamldoc.Node) yamldoc.Entry {
	response := operation.Get("responses", "200")
	path, _ := pointer(cmp.Or(response.Get("schema", "$ref").Text(), response.Get("content", "application/json", "schema", "$ref").Text()))
	return r.named[path[len(path)-1]]
}
