package differential

import (
	"bytes"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// verdict is a line of tools/verdicts.
type verdict struct {
	Stored                    object
	Errors, Unknown, Warnings []string
	RulesSkipped              bool
}

// outcome is what is compared. The server stops at the first stage that fails: decoding, unknown fields, validation.
type outcome struct {
	Undecodable bool     `json:",omitempty"`
	Unknown     []string `json:",omitempty"`
	// Errors have the path, the type, the value and the words.
	Errors   []string `json:",omitempty"`
	Warnings []string `json:",omitempty"`
	Stored   object   `json:",omitempty"`
}

const rulesSkipped = "<nil>: Invalid value: null: some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"

func (v verdict) outcome() outcome {
	switch {
	case v.Stored == nil:
		return outcome{Undecodable: true}
	case len(v.Unknown) > 0:
		return outcome{Unknown: sorted(v.Unknown)}
	case v.RulesSkipped:
		return refused(append(v.Errors, rulesSkipped), v.Warnings)
	case len(v.Errors) > 0:
		return refused(v.Errors, v.Warnings)
	}
	return accepted(v.Stored, v.Warnings)
}

var unknownField = regexp.MustCompile(`unknown field "(.*?)"(?:, |$)`)

func outcomeOf(t *testing.T, r apiserver.Response) outcome {
	if r.OK() {
		var stored object
		decoder := json.NewDecoder(bytes.NewReader(r.Body))
		decoder.UseNumber()
		harness.Must(t, decoder.Decode(&stored))
		return accepted(stored, r.Warnings)
	}
	var status metav1.Status
	harness.Must(t, json.Unmarshal(r.Body, &status))
	var found []string
	switch {
	case r.Code == http.StatusUnprocessableEntity:
		for _, cause := range status.Details.Causes {
			found = append(found, cause.Field+": "+cause.Message)
		}
		return refused(found, r.Warnings)
	case strings.Contains(status.Message, "strict decoding error"):
		for _, match := range unknownField.FindAllStringSubmatch(status.Message, -1) {
			found = append(found, match[1])
		}
		return outcome{Unknown: sorted(found)}
	case strings.Contains(status.Message, "cannot be handled as"):
		return outcome{Undecodable: true}
	}
	return refused([]string{strconv.Itoa(r.Code) + ": " + status.Message}, r.Warnings)
}

// generatedSuffix is the random end of a name that the server made from one of the mutations' prefixes.
var generatedSuffix = regexp.MustCompile(`"(a-|a/|A)[b-z2-9]{5}"`)

func refused(errors, warnings []string) outcome {
	for i := range errors {
		errors[i] = generatedSuffix.ReplaceAllString(errors[i], `"$1"`)
	}
	return outcome{Errors: sorted(errors), Warnings: sorted(warnings)}
}

// accepted leaves out what only a server can know, and what a dry run keeps but storing clears.
func accepted(stored object, warnings []string) outcome {
	metadata, _ := stored["metadata"].(object)
	for _, key := range []string{"uid", "creationTimestamp", "managedFields", "resourceVersion", "selfLink"} {
		delete(metadata, key)
	}
	metadata["name"] = generatedSuffix.ReplaceAllString(harness.JSONOf(metadata["name"]), `"$1"`)
	return outcome{Stored: stored, Warnings: sorted(warnings)}
}

func sorted(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// reached tells the server's checks by their words, to show how far the mutations get.
var reached = map[string]*regexp.Regexp{
	"bounds":            regexp.MustCompile(`Too long|Too many|should (be|have) (less|greater|at least)`),
	"embedded resource": regexp.MustCompile(`^spec\.template\.(kind|apiVersion|metadata)`),
	"enum":              regexp.MustCompile(`Unsupported value`),
	"list keys":         regexp.MustCompile(`Duplicate value`),
	"metadata":          regexp.MustCompile(`^metadata\.`),
	"pattern":           regexp.MustCompile(`should match`),
	"format":            regexp.MustCompile(`must be of type (date-time|ipv4|byte)`),
	"scale":             regexp.MustCompile(`^\.(spec|status)\.`),
	"transition rule":   regexp.MustCompile(`oldSelf|cannot be removed`),
}

func (w *write) labels(o outcome) []string {
	verb := "update"
	if w.Old == nil {
		verb = "create"
	} else if w.IsStatus {
		verb = "status"
	}
	labels := []string{verb + " refused"}
	if o.Stored != nil {
		labels[0] = verb + " accepted"
	}
	if len(o.Unknown) > 0 {
		labels = append(labels, "reached unknown fields")
	}
	for name, words := range reached {
		if slices.ContainsFunc(o.Errors, words.MatchString) {
			labels = append(labels, "reached "+name)
		}
	}
	return labels
}
