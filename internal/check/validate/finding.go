package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// finding is an error at the value that a path leads to.
func (m manifest) finding(path, rule, message, remedy string) check.Finding {
	return check.Finding{Path: path, Diagnostic: diag.Errorf(locate(m.node, path).pos(), "%s", message).As(rule).Fix("%s", remedy)}
}

func asWarning(finding check.Finding) check.Finding {
	finding.Severity = diag.Warning
	return finding
}

func findingsOf(diags diag.List) (findings []check.Finding) {
	for _, d := range diags {
		findings = append(findings, check.Finding{Diagnostic: d})
	}
	return findings
}

func compareFindings(a, b check.Finding) int {
	return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message))
}

// unknownField is placed at the key. siblings gives the fields of the object at a path.
func (m manifest) unknownField(path string, siblings func(parent []string) []string) check.Finding {
	finding := m.finding(path, "unknown-field", fmt.Sprintf("unknown field %q", path), "remove it, or correct its indentation")
	if at := locate(m.node, path); at.isExact() && len(at.steps) > 0 {
		last := len(at.steps) - 1
		finding.Pos, finding.Remedy = at.key.Pos(), diag.DidYouMean(at.steps[last], siblings(at.steps[:last]), finding.Remedy)
	}
	return finding
}

// fieldsAt lists the fields of the object that some keys and indexes lead to.
func fieldsAt(s *structural.Structural, steps []string) (fields []string) {
	isResource := true
	for i, step := range steps {
		if isResource && step == "metadata" {
			return metadataFields(i+1 < len(steps))
		}
		s = child(s, step)
		if s == nil {
			return nil
		}
		isResource = s.XEmbeddedResource
	}
	if isResource {
		fields = []string{"apiVersion", "kind", "metadata"}
	}
	return slices.AppendSeq(fields, maps.Keys(s.Properties))
}

// child is the schema at a key or index, or nil.
func child(s *structural.Structural, step string) *structural.Structural {
	switch property, ok := s.Properties[step]; {
	case ok:
		return &property
	case s.Items != nil:
		return s.Items
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Structural
	}
	return nil
}

// metadataFields are those of ObjectMeta, or else of the objects in its lists.
func metadataFields(inList bool) (fields []string) {
	for _, definition := range schema.MetaPackage().Definitions {
		if inList != (definition.ID == schema.ObjectMeta) {
			for _, property := range definition.Schema.Properties {
				fields = append(fields, property.Name)
			}
		}
	}
	return fields
}

// refusals are a verdict's errors, in the server's words.
func (m manifest) refusals(verdict apiserver.Verdict, enum enumFinder) (findings []check.Finding) {
	if len(verdict.Errors) == 0 {
		return nil
	}
	secrets := secretValues(m.object)
	for _, fault := range verdict.Errors {
		findings = append(findings, m.refusal(*fault, secrets, enum))
	}
	slices.SortFunc(findings, compareFindings)
	findings = slices.Compact(findings)
	if last := &findings[len(findings)-1]; verdict.RulesSkipped {
		last.Diagnostic = last.See(m.node.Pos(), "the CEL rules run only once the errors of this object are fixed")
	}
	return findings
}

var ruleIDs = map[field.ErrorType]string{
	field.ErrorTypeRequired: "missing-field", field.ErrorTypeTypeInvalid: "wrong-type", field.ErrorTypeNotSupported: "unsupported-value",
	field.ErrorTypeDuplicate: "duplicate-value", field.ErrorTypeForbidden: "forbidden-value", field.ErrorTypeTooLong: "too-long", field.ErrorTypeTooMany: "too-many",
}

func (m manifest) refusal(fault field.Error, secrets []string, enum enumFinder) check.Finding {
	const longestValue = 200
	path := apiserver.PlainPath(fault.Field)
	at := locate(m.node, path)
	if text, ok := fault.BadValue.(string); ok && slices.Contains(at.steps, "metadata") {
		at = at.member(text)
	}
	remedy := remedyFor(fault, at, enum)
	if len(secrets) > 0 || len(fault.ErrorBody()) > len(fault.Detail)+longestValue {
		fault.BadValue, fault.Detail = field.OmitValueType{}, withoutSecrets(fault.Detail, secrets)
	}
	message := fault.ErrorBody()
	if path != "" {
		message = path + ": " + message
	}
	return check.Finding{Path: path, Diagnostic: diag.Errorf(at.pos(), "%s", message).As(cmp.Or(ruleIDs[fault.Type], "invalid-value")).Fix("%s", remedy)}
}

// remedyFor is "" where the server's words say it all.
func remedyFor(fault field.Error, at place, enum enumFinder) string {
	kind := at.value.Kind()
	switch {
	case !at.isExact():
		return ""
	case fault.Type == field.ErrorTypeNotSupported && kind == yamldoc.String:
		return diag.DidYouMean(at.value.Text(), enum(fault, at), "")
	case strings.Contains(fault.Detail, "must be of type string") && (kind == yamldoc.Bool || kind == yamldoc.Number):
		return fmt.Sprintf("put it in quotes: without them it is %s", kind)
	}
	return ""
}
