package differential

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// linkedMinor is the Kubernetes release whose code crd2x links. Against it, no difference is explained away.
const linkedMinor = 37

// withoutNumberFormats gives the kinds as an older server reads them: it ignores formats such as int32.
func withoutNumberFormats(kinds []*kind) []*kind {
	var older []*kind
	for _, k := range kinds {
		crd := k.crd.DeepCopy()
		editSchemas(crd, func(schema *props) {
			if schema.Type == "integer" || schema.Type == "number" {
				schema.Format = ""
			}
		})
		older = append(older, &kind{crd: crd})
	}
	return older
}

// explain takes from two outcomes what an older server is known to do otherwise, and names the causes, as
// docs/verdicts.md does. lenient is crd2x's outcome without number formats. What remains must still be equal.
func explain(ours, theirs *outcome, lenient outcome) (causes []string) {
	if harness.JSONOf(ours) != harness.JSONOf(lenient) {
		*ours = lenient
		causes = append(causes, "number formats")
	}
	if explainRangeErrors(ours, theirs) {
		causes = append(causes, "second error for a fraction")
	}
	if explainKeyWords(ours, theirs) {
		causes = append(causes, "words for a key")
	}
	if explainRuleValues(ours, theirs) {
		causes = append(causes, "value in a rule's error")
	}
	if explainMetadataLists(ours, theirs) {
		causes = append(causes, "entries in metadata")
	}
	return causes
}

// explainRangeErrors removes the error that follows the one of the type, when an integer field has another number.
func explainRangeErrors(ours, theirs *outcome) bool {
	before := len(ours.Errors)
	ours.Errors = slices.DeleteFunc(ours.Errors, func(text string) bool {
		return strings.Contains(text, "Checked value must be of type integer (default format)") && !slices.Contains(theirs.Errors, text)
	})
	return len(ours.Errors) < before
}

func explainKeyWords(ours, theirs *outcome) (found bool) {
	for i, text := range theirs.Errors {
		if newer := strings.Replace(text, "a qualified name must", "a valid label key must", 1); newer != text && slices.Contains(ours.Errors, newer) {
			theirs.Errors[i], found = newer, true
		}
	}
	slices.Sort(theirs.Errors)
	return found
}

var typeAsValue = regexp.MustCompile(`(?s)^(.*?: (?:Invalid|Duplicate) value): "(?:string|integer|number|boolean|object|array|)"(.*)$`)

// explainRuleValues removes the errors that differ only in that the server shows the schema's type for the value.
func explainRuleValues(ours, theirs *outcome) bool {
	before, all := len(theirs.Errors), slices.Clone(ours.Errors)
	original := slices.Clone(theirs.Errors)
	theirs.Errors = slices.DeleteFunc(theirs.Errors, func(their string) bool {
		parts := typeAsValue.FindStringSubmatch(their)
		if parts == nil || slices.Contains(all, their) {
			return false
		}
		isSame := func(our string) bool {
			return strings.HasPrefix(our, parts[1]) && strings.HasSuffix(our, parts[2]) && !slices.Contains(original, our)
		}
		ours.Errors = slices.DeleteFunc(ours.Errors, isSame)
		return slices.ContainsFunc(all, isSame)
	})
	return len(theirs.Errors) < before
}

var entryError = regexp.MustCompile(`^(.*metadata\.(?:ownerReferences|managedFields))(?:\[\d+\])?(\.\w+)?: `)

// explainMetadataLists removes the errors in owner references and managed fields, if they are at the same paths but for the index.
func explainMetadataLists(ours, theirs *outcome) bool {
	paths := func(errors []string) (found []string) {
		for _, text := range errors {
			if parts := entryError.FindStringSubmatch(text); parts != nil {
				found = append(found, parts[1]+parts[2])
			}
		}
		return sorted(found)
	}
	if slices.Equal(ours.Errors, theirs.Errors) || len(paths(ours.Errors)) == 0 || !slices.Equal(paths(ours.Errors), paths(theirs.Errors)) {
		return false
	}
	stoppedRules := slices.ContainsFunc(ours.Errors, func(text string) bool {
		return entryError.MatchString(text) && strings.Contains(text, "Required value")
	})
	ours.Errors, theirs.Errors = slices.DeleteFunc(ours.Errors, entryError.MatchString), slices.DeleteFunc(theirs.Errors, entryError.MatchString)
	if stoppedRules && slices.Contains(ours.Errors, rulesSkipped) && !slices.Contains(theirs.Errors, rulesSkipped) {
		// The older server calls a missing field invalid, which does not stop the rules, so it may have their errors too.
		ours.Errors = slices.DeleteFunc(ours.Errors, func(text string) bool { return text == rulesSkipped })
		theirs.Errors = slices.DeleteFunc(theirs.Errors, func(text string) bool { return !slices.Contains(ours.Errors, text) })
	}
	return true
}
