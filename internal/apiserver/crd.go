// Package apiserver asks the API server's own code for its verdict.
package apiserver

import (
	"context"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// crdValidation is a CRD that is being validated.
type crdValidation struct {
	*api.Manifest
	skip string
}

// ValidateCRD reports what the API server would say to the creation of a CRD. skip names the option that turns this
// check off, for use in advice, and is "" if there is none.
func ValidateCRD(manifest *api.Manifest, skip string) diag.List {
	diags := validateCRD(manifest, skip)
	if manifest.Unpatched == nil || !diags.HasErrors() {
		return diags
	}
	// A patch can break what it does not touch, as when it removes a field that a rule reads.
	before := ValidateCRD(manifest.Unpatched, skip)
	for i, d := range diags {
		switch known := slices.IndexFunc(before, func(old diag.Diagnostic) bool { return old.Message == d.Message || old.Pos == d.Pos }); {
		case known >= 0:
			diags[i].Pos, diags[i].Related = before[known].Pos, before[known].Related
		case d.Severity == diag.Error && (d.Pos.File != manifest.Patch.File || d.Pos.Line < manifest.Patch.Line):
			diags[i] = d.See(d.Pos, "the patch breaks this")
			diags[i].Pos, diags[i].Remedy = manifest.Patch, "change the patch, or patch this too"
		}
	}
	return diags
}

func validateCRD(manifest *api.Manifest, skip string) diag.List {
	c := crdValidation{manifest, skip}
	object := *c.Object
	object.Spec.Conversion, object.Status = object.Spec.Conversion.DeepCopy(), apiextensionsv1.CustomResourceDefinitionStatus{}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&object)
	var internal apiextensions.CustomResourceDefinition
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&object, &internal, nil); err != nil {
		return diag.List{diag.Errorf(c.Locate(api.Place{}), "the API server cannot read %s: %v", object.Name, err).As("refused-crd").Fix("check its defaults, examples and enums")}
	}
	var diags diag.List
	faults := validation.ValidateCustomResourceDefinition(context.Background(), &internal)
	hasCostlyRule := slices.ContainsFunc(faults, func(fault *field.Error) bool { return strings.Contains(fault.Detail, "cost exceeds budget") })
	for _, fault := range faults {
		// Skip the repeats: a fault in the status echoes one in spec.versions, and a total cost echoes that of a costly rule.
		if !strings.HasPrefix(fault.Field, "status.") && (!hasCostlyRule || !strings.Contains(fault.Detail, "rule cost total")) {
			diags.Add(c.diagnose(fault))
		}
	}
	return diags
}

func (c crdValidation) diagnose(fault *field.Error) diag.Diagnostic {
	place := placeOf(c.Object, fault.Field)
	switch {
	case strings.Contains(fault.Field, apiextensionsv1.KubeAPIApprovedAnnotation) && place.Version == "":
		return diag.Warnf(c.Locate(place), "the API server takes %s only with a valid %s annotation", c.Object.Name, apiextensionsv1.KubeAPIApprovedAnnotation).As("missing-approval").
			Fix("%s", c.forSource(`add +kubebuilder:metadata:annotations="api-approved.kubernetes.io=URL" to the kind, or patch it in before installing`, "add it, or patch it in before installing"))
	case strings.HasPrefix(fault.Field, "spec.conversion."):
		return diag.Warnf(c.Locate(place), "the API server refuses %s: %s", place.Describe(c.Object), reason(fault)).As("incomplete-conversion").
			Fix("complete the conversion settings, or patch them in before installing")
	}
	return diag.Errorf(c.Locate(place), "the API server refuses %s: %s", place.Describe(c.Object), reason(fault)).As("refused-crd").Fix("%s", c.remedy(place, fault))
}

// noise is the part of the server's messages that the source line and the remedy say better.
var noise = regexp.MustCompile(`\n \|.*|ERROR: <input>:| \(try simplifying.*|^ in body `)

// reason is the server's message, without a value that would fill the screen.
func reason(fault *field.Error) string {
	const longestValue = 80
	brief := *fault
	brief.Detail = noise.ReplaceAllString(fault.Detail, "")
	value := reflect.Indirect(reflect.ValueOf(fault.BadValue))
	isShortText := value.Kind() == reflect.String && value.Len() > 0 && value.Len() <= longestValue
	if !isShortText && !value.CanInt() && !value.CanFloat() && value.Kind() != reflect.Bool {
		if fault.Detail != "" {
			return brief.Detail
		}
		brief.BadValue = field.OmitValueType{}
	}
	return brief.ErrorBody()
}

func (c crdValidation) forSource(forGo, forYAML string) string {
	if c.FromGo {
		return forGo
	}
	return forYAML
}

func (c crdValidation) remedy(place api.Place, fault *field.Error) string {
	says := func(text string) bool { return strings.Contains(fault.Detail, text) }
	switch {
	case says("estimated") && says("cost"):
		return "bound the lists, maps and strings that the rule reads or lies within, with " +
			c.forSource("+kubebuilder:validation:MaxItems, MaxProperties and MaxLength", "maxItems, maxProperties and maxLength")
	case says("compilation failed"):
		return "correct the CEL; self is the value at this place, and its fields go by their JSON names"
	case says("uncorrelatable"):
		return "move the rule above the list, or give the list keys with " + c.forSource("+listType=map and +listMapKey", "x-kubernetes-list-type: map")
	case says("x-kubernetes-list-map-keys, so it must"):
		return c.forSource("mark the key +required, or give it a +default", "make the key required, or give it a default")
	case says("storage version"):
		return c.forSource("put +kubebuilder:storageversion on the kind in one version", "set storage: true on exactly one version")
	case slices.Contains(place.Rest, "uniqueItems"):
		return "use " + c.forSource("+listType=set", "x-kubernetes-list-type: set") + " instead"
	case slices.Contains(place.Rest, "default"):
		return "give a default that the field's own schema accepts"
	case slices.Contains(place.Rest, "pattern"):
		return "write the pattern in Go's syntax, which has no look-ahead or back-reference"
	case fault.Type == field.ErrorTypeRequired && slices.Contains(place.Rest, "type"):
		return c.forSource("add +kubebuilder:validation:Type, or +kubebuilder:pruning:PreserveUnknownFields for any value", "add type, or x-kubernetes-preserve-unknown-fields: true for any value")
	case fault.Field == "spec.group":
		return c.forSource("set +groupName in the package to a domain such as example.com", "write a domain such as example.com")
	}
	remedy := "correct the " + c.forSource("field or marker", "CRD")
	if c.skip != "" {
		remedy += "; " + c.skip + " writes it regardless"
	}
	return remedy
}
