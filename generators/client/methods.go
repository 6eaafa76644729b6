package client

import (
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
)

const autoscalingPath = "k8s.io/api/autoscaling/v1"

// method is a request beyond the standard ones, from +genclient:method or a scale subresource.
type method struct {
	Name, Verb, Subresource string
	// Input is the body of a create, update or apply.
	Input, Result *goapi.Type
}

// scaleMethods lists the requests of a scale subresource. The server can apply to that of a built-in kind only.
func scaleMethods(isBuiltIn bool) []*method {
	scale := foreignType(autoscalingPath, "Scale")
	methods := []*method{
		{Name: "GetScale", Verb: "get", Subresource: "scale", Result: scale},
		{Name: "UpdateScale", Verb: "update", Subresource: "scale", Input: scale, Result: scale},
	}
	if isBuiltIn {
		methods = append(methods, &method{Name: "ApplyScale", Verb: "apply", Subresource: "scale", Input: scale, Result: scale})
	}
	return methods
}

func (m *method) isScale() bool {
	return m.Subresource == "scale" && nameOf(m.Result.Named) == typeName{autoscalingPath, "Scale"}
}

// SendsScale reports whether the body is an autoscaling/v1 Scale.
func (m *method) SendsScale() bool {
	return m.Input != nil && nameOf(m.Input.Named) == typeName{autoscalingPath, "Scale"}
}

// Summary ends the sentence that starts with the method's name.
func (m *method) Summary() string {
	action := map[string]string{"get": "reads", "list": "lists", "create": "creates", "update": "replaces", "patch": "patches", "apply": "applies"}[m.Verb]
	switch {
	case m.Subresource != "":
		return action + " an object's " + m.Subresource + " subresource"
	case m.Verb == "list":
		return action + " objects"
	}
	return action + " an object"
}

// Request is the call that starts the request on a REST client.
func (m *method) Request() string {
	return map[string]string{"get": "Get()", "list": "Get()", "create": "Post()", "update": "Put()", "patch": "Patch(pt)"}[m.Verb]
}

// ObjectName is the expression for the name in the URL, or "" for a request on the collection.
func (m *method) ObjectName() string {
	switch {
	case m.Subresource != "" || m.Verb == "get" || m.Verb == "patch":
		return "name"
	case m.Verb == "update":
		return "obj.Name"
	case m.Verb == "apply":
		return "*obj.GetName()"
	}
	return ""
}

// Subresources is the arguments that give what follows the name in the URL.
func (m *method) Subresources() string {
	switch {
	case m.Verb == "patch" && m.Subresource != "":
		return "append([]string{" + strconv.Quote(m.Subresource) + "}, subresources...)..."
	case m.Verb == "patch":
		return "subresources..."
	case m.Subresource != "":
		return strconv.Quote(m.Subresource)
	}
	return ""
}

// Signature spells a method's parameters and results.
func (f *file) Signature(m *method) string {
	parameters := []string{"ctx context.Context"}
	if m.ObjectName() == "name" {
		parameters = append(parameters, "name string")
	}
	if m.Input != nil {
		parameters = append(parameters, "obj *"+f.Type(m.Input))
	}
	options := "opts metav1." + upperFirst(m.Verb) + "Options"
	if m.Verb == "patch" {
		options = "pt types.PatchType, data []byte, " + options + ", subresources ...string"
	}
	return "(" + strings.Join(append(parameters, options), ", ") + ") (*" + f.Type(m.Result) + ", error)"
}
