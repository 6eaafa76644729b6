package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/api"
)

// conventionRules lists the Kubernetes API conventions that a schema can show.
func conventionRules() []Rule {
	return []Rule{
		conditionsRule(), statusSubresourceRule(), listTypeRule(), maxLengthRule(), maxItemsRule(), maxPropertiesRule(),
		documentedRule(), noFloatsRule(), noNullablesRule(), camelCaseRule(), integerFormatRule(), requiredDefaultRule(),
	}
}

// convention makes a rule that leaves alone what the user did not design: a dependency's types, and object metadata.
// violation gives what is wrong with a schema, as the end of a sentence, and the remedy. Both are "" if nothing is.
func convention(id, reason string, bad, good Example, violation func(*schemaNode) (fault, remedy string)) Rule {
	return Rule{ID: id, Set: Conventions, Reason: reason, Bad: bad, Good: good, Check: eachSchema(func(n *schemaNode) []Finding {
		fault, remedy := violation(n)
		if fault == "" || n.isStandard() || n.isDependency(n.crd.Manifest.Locate(n.place())) {
			return nil
		}
		return n.report(n.title()+" "+fault, remedy)
	})}
}

// isStandard reports whether a value is, or lies in, one that Kubernetes defines for every object.
func (n *schemaNode) isStandard() bool {
	if n.parent == nil {
		return false
	}
	isMetadata := n.name == "metadata" && n.Properties["labels"].Type == "object" && n.Properties["finalizers"].Type == "array"
	return isMetadata || n.parent.isResource() && isResourceKey(n.name) || n.parent.isStandard()
}

// specWith is an example whose spec has one field, given as its lines.
func specWith(lines ...string) Example {
	return Example{Go: "type WidgetSpec struct {\n\t" + strings.Join(lines, "\n\t") + "\n}\n"}
}

// addBoundRemedy tells how to add a keyword such as maxLength. In Go, the marker for a list's items goes on the list.
func (n *schemaNode) addBoundRemedy(marker, keyword string) string {
	switch {
	case !n.crd.Manifest.FromGo:
		return "add " + keyword
	case n.name != api.Element:
		return "add +kubebuilder:validation:" + marker
	case n.via == "items" && n.parent.isProperty():
		return "add +kubebuilder:validation:items:" + marker
	}
	return "give the values a named type with +kubebuilder:validation:" + marker
}

func conditionsRule() Rule {
	const field = "Conditions []metav1.Condition `json:\"conditions,omitempty\"`"
	return convention("conditions", "Tools such as kubectl wait read conditions by their standard fields, and controllers can own one each only in a list that is a map on type.",
		statusWith("// +kubebuilder:subresource:status\n", field), statusWith("// +kubebuilder:subresource:status\n", "// +listType=map", "// +listMapKey=type", field),
		func(n *schemaNode) (string, string) {
			if n.name != "conditions" || !strings.HasPrefix(n.path(), "status.") || n.Items == nil || n.Items.Schema == nil {
				return "", ""
			}
			missing := slices.DeleteFunc([]string{"type", "status", "reason", "message", "lastTransitionTime"}, func(key string) bool {
				_, ok := n.Items.Schema.Properties[key]
				return ok
			})
			if len(missing) > 0 {
				return "lacks the standard fields " + strings.Join(missing, ", "), n.crd.forSource("use []metav1.Condition", "declare the fields of metav1.Condition")
			}
			if !slices.Equal(n.XListMapKeys, []string{"type"}) {
				return "is not a map on type", n.crd.forSource("add +listType=map and +listMapKey=type", "add x-kubernetes-list-type: map and x-kubernetes-list-map-keys: [type]")
			}
			return "", ""
		})
}

// statusWith is an example whose kind has some markers, and whose status has one field, given as its lines.
func statusWith(markers string, lines ...string) Example {
	return Example{Go: "type WidgetSpec struct{}\n\ntype WidgetStatus struct {\n\t" + strings.Join(lines, "\n\t") + "\n}\n\n// +kubebuilder:object:root=true\n" + markers +
		strings.TrimSuffix(widgetOfVersions, "}\n") + "\tStatus            WidgetStatus `json:\"status,omitempty\"`\n}\n"}
}

func statusSubresourceRule() Rule {
	const field = "Phase string `json:\"phase,omitempty\"`"
	return convention("status-subresource", "Without the subresource, whoever may write the spec may write the status, and each write to the status raises the generation.",
		statusWith("", field), statusWith("// +kubebuilder:subresource:status\n", field),
		func(n *schemaNode) (string, string) {
			if _, ok := n.Properties["status"]; !ok || n.parent != nil || n.version.Subresources != nil && n.version.Subresources.Status != nil {
				return "", ""
			}
			return "has a status that is no subresource", n.crd.forSource("add +kubebuilder:subresource:status", "add subresources.status to the version")
		})
}

func listTypeRule() Rule {
	const field = "Hosts []string `json:\"hosts\"`"
	return convention("list-type", "A list without a type is atomic, so server-side apply replaces the whole of it. A later change of the type changes who owns its items.",
		specWith(field), specWith("// +listType=set", field),
		func(n *schemaNode) (string, string) {
			if n.Type != "array" || n.XListType != nil || !n.isProperty() {
				return "", ""
			}
			return "has no list type", n.crd.forSource("add +listType=atomic, set or map", "add x-kubernetes-list-type: atomic, set or map")
		})
}

func maxLengthRule() Rule {
	const field = "Host string `json:\"host\"`"
	return convention("max-length", "A string without a limit can fill the object, and the server estimates the cost of CEL rules as if it did.",
		specWith(field), specWith("// +kubebuilder:validation:MaxLength=253", field),
		func(n *schemaNode) (string, string) {
			if n.Type != "string" || n.MaxLength != nil || len(n.Enum) > 0 || slices.Contains([]string{"date", "date-time", "duration"}, n.Format) {
				return "", ""
			}
			return "has no maximum length", n.addBoundRemedy("MaxLength", "maxLength")
		})
}

func maxItemsRule() Rule {
	const field = "Ports []int32 `json:\"ports\"`"
	return convention("max-items", "A list without a limit can fill the object, and multiplies the estimated cost of each CEL rule in it.",
		specWith(field), specWith("// +kubebuilder:validation:MaxItems=16", field),
		func(n *schemaNode) (string, string) {
			if n.Type != "array" || n.MaxItems != nil {
				return "", ""
			}
			return "has no maximum number of items", n.addBoundRemedy("MaxItems", "maxItems")
		})
}

func maxPropertiesRule() Rule {
	const field = "Ports map[string]int32 `json:\"ports\"`"
	return convention("max-properties", "A map without a limit can fill the object, and multiplies the estimated cost of each CEL rule in it.",
		specWith(field), specWith("// +kubebuilder:validation:MaxProperties=16", field),
		func(n *schemaNode) (string, string) {
			if valuesOf(n.JSONSchemaProps) == nil || n.MaxProperties != nil {
				return "", ""
			}
			return "has no maximum number of entries", n.addBoundRemedy("MaxProperties", "maxProperties")
		})
}

func documentedRule() Rule {
	const spec = "// WidgetSpec is what a Widget should be.\ntype WidgetSpec struct {\n%s\tCrew int32 `json:\"crew\"`\n}\n"
	return convention("documented-fields", "A field's description is all that kubectl explain, editors and generated code can say about it.",
		Example{Go: fmt.Sprintf(spec, "")}, Example{Go: fmt.Sprintf(spec, "\t// crew is the number of people on board.\n")},
		func(n *schemaNode) (string, string) {
			isSelfEvident := n.isProperty() && n.parent.parent == nil && (n.name == "spec" || n.name == "status")
			if !n.isProperty() || isSelfEvident || strings.TrimSpace(n.Description) != "" {
				return "", ""
			}
			return "has no description", n.crd.forSource("write a comment above the field", "add a description")
		})
}

func noFloatsRule() Rule {
	return convention("no-floats", "A float may change on its way through JSON and the languages of the clients.",
		Example{Schema: "type: object\nproperties:\n  ratio: {type: number}\n"}, Example{Schema: "type: object\nproperties:\n  percent: {type: integer, format: int32}\n"},
		func(n *schemaNode) (string, string) {
			if n.Type != "number" {
				return "", ""
			}
			return "is a float", "use an integer of a smaller unit, or " + n.crd.forSource("a resource.Quantity", "a quantity in a string")
		})
}

func noNullablesRule() Rule {
	const field = "Crew *int32 `json:\"crew,omitempty\"`"
	return convention("no-nullables", "A merge patch cannot set a field to null, and most clients cannot tell null from a field that is absent.",
		specWith("// +nullable", field), specWith("// +optional", field),
		func(n *schemaNode) (string, string) {
			if !n.Nullable {
				return "", ""
			}
			return "is nullable", "remove " + n.crd.forSource("+nullable", "nullable") + ", and leave the field out where it has no value"
		})
}

func camelCaseRule() Rule {
	return convention("camel-case", "Kubernetes spells keys in camelCase, and CEL rules must escape a key with a dash or a dot.",
		specWith("MaxCrew int32 `json:\"max-crew\"`"), specWith("MaxCrew int32 `json:\"maxCrew\"`"),
		func(n *schemaNode) (string, string) {
			isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
			if !n.isProperty() || strings.IndexFunc(n.name, unicode.IsLower) == 0 && !strings.ContainsFunc(n.name, isPunctuation) {
				return "", ""
			}
			return "is not in camelCase", "start the key in lower case, and use only letters and digits; if it is released, rename it in the next version"
		})
}

func integerFormatRule() Rule {
	return convention("integer-format", "An integer without the format int32 or int64 has another range in each client.",
		specWith("Crew int `json:\"crew\"`"), specWith("Crew int32 `json:\"crew\"`"),
		func(n *schemaNode) (string, string) {
			if n.Type != "integer" || n.Format == "int32" || n.Format == "int64" {
				return "", ""
			}
			return "is an integer of no fixed size", n.crd.forSource("use int32 or int64", "set format to int32 or int64")
		})
}

func requiredDefaultRule() Rule {
	const marker = "// +kubebuilder:default=1"
	return convention("required-with-default", "The server fills in a default before it checks what is required, so the field is optional there, but clients demand it.",
		specWith(marker, "Crew int32 `json:\"crew\"`"), specWith(marker, "Crew int32 `json:\"crew,omitempty\"`"),
		func(n *schemaNode) (string, string) {
			if n.Default == nil || !n.isProperty() || !slices.Contains(n.parent.Required, n.name) {
				return "", ""
			}
			return "is required and has a default", n.crd.forSource("mark it +optional with omitempty", "take it out of required") + ", or remove the default"
		})
}
