package openapi

import (
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

// The keys of the types that requests have besides the API's own.
const (
	statusKey        = metaPrefix + ".Status"
	deleteOptionsKey = metaPrefix + ".DeleteOptions"
	patchKey         = metaPrefix + ".Patch"
	scaleKey         = builtInPrefix + "autoscaling.v1.Scale"
)

// parameter is a parameter, or a reference to one. Type is Swagger's form of Schema.
type parameter struct {
	Ref         string        `json:"$ref,omitempty"`
	Name        string        `json:"name,omitempty"`
	In          string        `json:"in,omitempty"`
	Description string        `json:"description,omitempty"`
	Required    bool          `json:"required,omitempty"`
	Type        string        `json:"type,omitempty"`
	Schema      *schemaObject `json:"schema,omitempty"`
}

func parameterOf(name string) parameter {
	query := func(jsonType, description string) parameter {
		return parameter{Name: name, In: "query", Type: jsonType, Description: description}
	}
	switch name {
	case "name", "namespace":
		return parameter{Name: name, In: "path", Required: true, Type: "string", Description: "The object's " + name + "."}
	case "allowWatchBookmarks":
		return query("boolean", "Lets a watch send BOOKMARK events, which carry only a resourceVersion.")
	case "continue":
		return query("string", "Asks for the next page, with the token from the last page's metadata.")
	case "dryRun":
		return query("string", "With All, the server checks the request and stores nothing.")
	case "fieldManager":
		return query("string", "The name under which the client owns the fields that it sets. An apply patch needs one.")
	case "fieldSelector":
		return query("string", "Selects objects by their fields, as in metadata.name=web.")
	case "fieldValidation":
		return query("string", "What to do with unknown and repeated fields: Ignore, Warn or Strict.")
	case "force":
		return query("boolean", "Lets an apply patch take over fields that other managers own.")
	case "gracePeriodSeconds":
		return query("integer", "How long the object has to shut down. 0 deletes it at once.")
	case "ignoreStoreReadErrorWithClusterBreakingPotential":
		return query("boolean", "Removes an object that the server cannot decode, skipping finalizers and preconditions. Unsafe.")
	case "labelSelector":
		return query("string", "Selects objects by their labels, as in app=web.")
	case "limit":
		return query("integer", "The most objects that one page may hold.")
	case "orphanDependents":
		return query("boolean", "Keeps the objects that this one owns. propagationPolicy replaces it.")
	case "propagationPolicy":
		return query("string", "What happens to the objects that this one owns: Orphan, Background or Foreground.")
	case "resourceVersion":
		return query("string", "How old the answer may be, or where a watch starts. Without it, the answer is current.")
	case "resourceVersionMatch":
		return query("string", "How resourceVersion applies to a list: Exact or NotOlderThan.")
	case "sendInitialEvents":
		return query("boolean", "Starts a watch with an event for each object that exists.")
	case "timeoutSeconds":
		return query("integer", "Ends the request after this long.")
	case "watch":
		return query("boolean", "Streams changes instead of listing.")
	}
	return query("string", "With true, the answer is indented.")
}

// parameterRefs declares the parameters of some names, and refers to them.
func (b *documentBuilder) parameterRefs(names string) (refs []parameter) {
	for name := range strings.FieldsSeq(names) {
		p := parameterOf(name)
		if !b.Kustomize {
			p.Type, p.Schema = "", &schemaObject{Type: p.Type}
		}
		b.Parameters[name] = p
		refs = append(refs, parameter{Ref: b.pointer("parameters", name)})
	}
	return refs
}

func described(name, description string, s *schemaObject) namedSchema {
	s.Description = description
	return namedSchema{name, s}
}

func textProperty(name, description string) namedSchema {
	return described(name, description, &schemaObject{Type: "string"})
}

func countProperty(name, description string) namedSchema {
	return described(name, description, &schemaObject{Type: "integer", Format: "int32"})
}

func derivedObject(description string, properties ...namedSchema) *schemaObject {
	return &schemaObject{Description: description, Type: "object", Properties: properties, Derived: true}
}

func derivedKind(description string, properties ...namedSchema) *schemaObject {
	return derivedObject(description, append([]namedSchema{textProperty("apiVersion", ""), textProperty("kind", "")}, properties...)...)
}

// addList declares the list of a kind, and returns its key.
func (b *documentBuilder) addList(r *model.Resource) string {
	key := b.key(r.Decl.Package, r.ListName)
	list := derivedKind("A list of "+r.Plural+".",
		namedSchema{"metadata", b.ref(metaPrefix + ".ListMeta")},
		namedSchema{"items", &schemaObject{Type: "array", Items: b.ref(b.key(r.Decl.Package, r.Decl.Name))}})
	list.Required, list.Kinds = []string{"items"}, []kindTag{{r.Group, r.Version, r.ListKind}}
	b.Schemas[key] = list
	return key
}

// requestType refers to a schema. If the API does not have it, it is one of Kubernetes' own and is declared now.
func (b *documentBuilder) requestType(key string) *schemaObject {
	if b.Schemas[key] == nil {
		b.Schemas[key] = b.requestSchema(key)
	}
	return b.ref(key)
}

func (b *documentBuilder) requestSchema(key string) *schemaObject {
	switch key {
	case statusKey:
		return derivedKind("The outcome of a request that returns no object.",
			namedSchema{"metadata", b.ref(metaPrefix + ".ListMeta")},
			textProperty("status", "Success or Failure."), countProperty("code", "The HTTP status."),
			textProperty("reason", "The cause of a failure in one word, such as NotFound."), textProperty("message", "The outcome, for people."),
			namedSchema{"details", b.requestType(statusKey + "Details")})
	case statusKey + "Details":
		return derivedObject("The object that a status is about.",
			textProperty("group", ""), textProperty("kind", ""), textProperty("name", ""), textProperty("uid", ""),
			namedSchema{"causes", &schemaObject{Type: "array", Items: b.requestType(statusKey + "Cause")}},
			countProperty("retryAfterSeconds", "How long to wait before trying again."))
	case statusKey + "Cause":
		return derivedObject("One of the faults of a request.",
			textProperty("field", "The path of the faulty field."), textProperty("reason", "The fault in one word."), textProperty("message", "The fault, for people."))
	case deleteOptionsKey:
		return b.deleteOptions()
	case metaPrefix + ".Preconditions":
		return derivedObject("What the object must have for the request to go ahead.", textProperty("resourceVersion", ""), textProperty("uid", ""))
	case scaleKey:
		return derivedKind("The number of replicas of an object.", namedSchema{"metadata", b.ref(metaPrefix + ".ObjectMeta")},
			namedSchema{"spec", b.requestType(scaleKey + "Spec")}, namedSchema{"status", b.requestType(scaleKey + "Status")})
	case scaleKey + "Spec":
		return derivedObject("", countProperty("replicas", "How many replicas there should be."))
	case scaleKey + "Status":
		status := derivedObject("", countProperty("replicas", "How many replicas there are."), textProperty("selector", "The label selector of the replicas."))
		status.Required = []string{"replicas"}
		return status
	}
	// The server calls a patch an object, but a JSON patch is a list.
	return &schemaObject{Description: "A patch, in the form that its media type names.", Derived: true}
}

func (b *documentBuilder) deleteOptions() *schemaObject {
	options := derivedKind("How to delete an object.", namedSchema{"preconditions", b.requestType(metaPrefix + ".Preconditions")})
	for name := range strings.FieldsSeq(deleteQuery) {
		p := parameterOf(name)
		s := &schemaObject{Type: p.Type}
		switch name {
		case "dryRun":
			s = &schemaObject{Type: "array", Items: s}
		case "gracePeriodSeconds":
			s.Format = "int64"
		}
		options.Properties = append(options.Properties, described(name, p.Description, s))
	}
	return options
}
