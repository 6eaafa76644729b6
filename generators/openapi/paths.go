package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

type pathItem struct {
	Parameters []parameter `json:"parameters"`
	Get        *operation  `json:"get,omitempty"`
	Post       *operation  `json:"post,omitempty"`
	Put        *operation  `json:"put,omitempty"`
	Patch      *operation  `json:"patch,omitempty"`
	Delete     *operation  `json:"delete,omitempty"`
}

type operation struct {
	ID          string             `json:"operationId"`
	Description string             `json:"description"`
	Tags        []string           `json:"tags"`
	Deprecated  bool               `json:"deprecated,omitempty"`
	Consumes    []string           `json:"consumes,omitempty"`
	Produces    []string           `json:"produces,omitempty"`
	Parameters  []parameter        `json:"parameters,omitempty"`
	Body        *payload           `json:"requestBody,omitempty"`
	Responses   map[string]payload `json:"responses"`
	Action      string             `json:"x-kubernetes-action"`
	Kind        kindTag            `json:"x-kubernetes-group-version-kind"`
}

// payload is a request's body or a response. Schema is Swagger's form of Content.
type payload struct {
	Description string               `json:"description,omitempty"`
	Required    bool                 `json:"required,omitempty"`
	Content     map[string]mediaType `json:"content,omitempty"`
	Schema      *schemaObject        `json:"schema,omitempty"`
}

type mediaType struct {
	Schema *schemaObject `json:"schema"`
}

// request is what one operation takes and gives. body and result are the keys of schemas.
type request struct {
	verb, action, description string
	// The operation's id is idVerb, the group and version, idInfix, the scope and kind, and idSuffix.
	idVerb, idInfix, idSuffix string
	query, statuses           string
	body, result              string
}

const (
	listQuery   = "allowWatchBookmarks continue fieldSelector labelSelector limit resourceVersion resourceVersionMatch sendInitialEvents timeoutSeconds"
	writeQuery  = "dryRun fieldManager fieldValidation"
	deleteQuery = "dryRun gracePeriodSeconds ignoreStoreReadErrorWithClusterBreakingPotential orphanDependents propagationPolicy"
)

func (b *documentBuilder) addPaths(r *model.Resource) {
	root := "/apis/" + r.APIVersion()
	if r.Group == "" {
		root = "/api/" + r.Version
	}
	collection, scope, inPath := root+"/"+r.Plural, "", ""
	if r.Namespaced {
		collection, scope, inPath = root+"/namespaces/{namespace}/"+r.Plural, "Namespaced", "namespace"
	}
	kind, query := b.key(r.Decl.Package, r.Decl.Name), listQuery
	if slices.Contains(r.Verbs, "watch") {
		query += " watch"
	}
	list := request{verb: "list", action: "list", idVerb: "list", description: "Lists " + r.Plural + ".", query: query, statuses: "200", result: b.addList(r)}
	b.addPath(r, collection, inPath, scope, list,
		request{verb: "create", action: "post", idVerb: "create", description: "Creates one " + r.Kind + ".", query: writeQuery, statuses: "200 201 202", body: kind, result: kind},
		request{
			verb: "deletecollection", action: "deletecollection", idVerb: "delete", idInfix: "Collection", description: "Deletes the " + r.Plural + " that the selectors match.",
			query: query, statuses: "200", result: statusKey,
		})
	if r.Namespaced {
		list.idSuffix, list.description = "ForAllNamespaces", "Lists "+r.Plural+" in all namespaces."
		b.addPath(r, root+"/"+r.Plural, "", "", list)
	}
	object, inPath := collection+"/{name}", "name "+inPath
	b.addPath(r, object, inPath, scope, append(objectRequests("one "+r.Kind, "", kind), request{
		verb: "delete", action: "delete", idVerb: "delete", description: "Deletes one " + r.Kind + ".", query: deleteQuery, statuses: "200 202", body: deleteOptionsKey, result: statusKey,
	})...)
	if r.Status {
		b.addPath(r, object+"/status", inPath, scope, objectRequests("the status of one "+r.Kind, "Status", kind)...)
	}
	if r.Scale != nil {
		b.addPath(r, object+"/scale", inPath, scope, objectRequests("the scale of one "+r.Kind, "Scale", scaleKey)...)
	}
}

// objectRequests are those that an object and its subresources have in common.
func objectRequests(what, subresource, key string) []request {
	return []request{
		{verb: "get", action: "get", idVerb: "read", idSuffix: subresource, description: "Reads " + what + ".", query: "resourceVersion", statuses: "200", result: key},
		{verb: "update", action: "put", idVerb: "replace", idSuffix: subresource, description: "Replaces " + what + ".", query: writeQuery, statuses: "200 201", body: key, result: key},
		{verb: "patch", action: "patch", idVerb: "patch", idSuffix: subresource, description: "Patches " + what + ".", query: writeQuery + " force", statuses: "200", body: patchKey, result: key},
	}
}

// addPath adds those of the requests whose verb the kind has.
func (b *documentBuilder) addPath(r *model.Resource, path, inPath, scope string, requests ...request) {
	requests = slices.DeleteFunc(requests, func(q request) bool { return !slices.Contains(r.Verbs, q.verb) })
	if len(requests) == 0 {
		return
	}
	item := &pathItem{Parameters: b.parameterRefs(inPath + " pretty")}
	for _, q := range requests {
		op := b.operation(r, scope, q)
		switch q.action {
		case "get", "list":
			item.Get = op
		case "post":
			item.Post = op
		case "put":
			item.Put = op
		case "patch":
			item.Patch = op
		default:
			item.Delete = op
		}
	}
	b.paths[path] = item
}

func (b *documentBuilder) operation(r *model.Resource, scope string, q request) *operation {
	group := strings.TrimSuffix(cmp.Or(r.Group, "core"), ".k8s.io")
	op := &operation{
		ID:   q.idVerb + operationWord(group, true) + operationWord(r.Version, true) + q.idInfix + scope + operationWord(r.Kind, true) + q.idSuffix,
		Tags: []string{operationWord(group, false) + "_" + r.Version}, Description: q.description, Deprecated: r.Deprecated,
		Parameters: b.parameterRefs(q.query), Responses: map[string]payload{"401": {Description: "Unauthorized"}},
		Action: q.action, Kind: kindTag{r.Group, r.Version, r.Kind},
	}
	for b.operationIDs[op.ID] { // reading the status of a Vm, and reading a VmStatus
		op.ID += "_"
	}
	b.operationIDs[op.ID] = true
	formats := []string{"application/json", "application/yaml"}
	for status := range strings.FieldsSeq(q.statuses) {
		response := b.payload(q.result, formats)
		response.Description = map[string]string{"200": "OK", "201": "Created", "202": "Accepted"}[status]
		op.Responses[status] = response
	}
	if b.Kustomize {
		op.Produces = formats
	}
	if q.body == patchKey {
		formats = []string{"application/apply-patch+yaml", "application/json-patch+json", "application/merge-patch+json"}
		if strings.HasPrefix(b.prefixes[r.Decl.Package], builtInPrefix) {
			formats = append(formats, "application/strategic-merge-patch+json")
		}
	}
	if q.body != "" {
		b.addBody(op, q.body, formats)
	}
	return op
}

func (b *documentBuilder) addBody(op *operation, key string, formats []string) {
	body := b.payload(key, formats)
	body.Required = key != deleteOptionsKey
	if b.Kustomize {
		op.Consumes, op.Parameters = formats, append(op.Parameters, parameter{Name: "body", In: "body", Required: body.Required, Schema: body.Schema})
	} else {
		op.Body = &body
	}
}

func (b *documentBuilder) payload(key string, formats []string) payload {
	ref := b.requestType(key)
	if b.Kustomize {
		return payload{Schema: ref}
	}
	content := map[string]mediaType{}
	for _, format := range formats {
		content[format] = mediaType{ref}
	}
	return payload{Content: content}
}

// operationWord drops the punctuation of a name as the server does: cert-manager.io becomes CertManagerIo.
func operationWord(name string, capital bool) string {
	parts := strings.FieldsFunc(strings.TrimLeft(name, "0123456789"), func(r rune) bool { return !isWordRune(r) })
	for i, part := range parts {
		if capital || i > 0 {
			parts[i] = strings.ToUpper(part[:1]) + part[1:]
		}
	}
	return strings.Join(parts, "")
}
