package servers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/crd2x/crd2x/internal/api"
)

// Gap is a feature that a CRD uses and a release lacks.
type Gap struct {
	Place api.Place
	// Feature names it, as in "the CEL function isIP".
	Feature string
	// Since is the first release that takes what is at the place.
	Since Release
	// Ignored means that the server takes the CRD, and goes on without the feature.
	Ignored bool
	// Instead says how to do without.
	Instead string
}

// Gaps lists what a release refuses or ignores, other than for its cost.
func (c *CRD) Gaps(release Release) []Gap {
	var gaps []Gap
	for _, version := range c.manifest.Object.Spec.Versions {
		if len(version.SelectableFields) > 0 && release < selectableFieldsSince {
			gaps = append(gaps, Gap{
				api.Place{Version: version.Name, Rest: []string{"selectableFields"}}, "selectableFields", selectableFieldsSince, true, "select by a label",
			})
		}
	}
	for _, s := range c.schemas {
		for _, v := range s.formatted {
			if since := firstWith(release, v.hasFormat); since > release && since <= Newest {
				gaps = append(gaps, Gap{v.at("format"), "the format " + v.schema.Format, since, true, "add a pattern and a maxLength that say the same"})
			}
		}
		for _, e := range s.expressions {
			gaps = append(gaps, e.gaps(release)...)
		}
	}
	return gaps
}

// firstWith finds the first release from a given one that has something. It is past Newest if none does.
func firstWith(from Release, has func(Release) bool) Release {
	for from <= Newest && !has(from) {
		from++
	}
	return from
}

func (v *value) hasFormat(release Release) bool {
	schema := spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{v.schema.Type}, Format: v.schema.Format}}
	return len(validation.GetUnrecognizedFormats(&schema, release.compatibility())) == 0
}

func (e *expression) gaps(release Release) []Gap {
	if since := e.since(); since > release {
		feature, instead := e.missing(release)
		return []Gap{{e.place, feature, since, false, instead}}
	}
	if e.optionalOldSelf && release < optionalOldSelfSince && !e.isMessage {
		return []Gap{{e.place, "optionalOldSelf", optionalOldSelfSince, true, "check new objects in a rule without oldSelf"}}
	}
	return nil
}

func (e *expression) compilesOn(release Release) bool {
	if release < optionalHelpersSince && slices.ContainsFunc(e.functions(), isOptionalHelper) {
		return false
	}
	_, err := e.compile(e.source, release)
	return err == nil
}

func isOptionalHelper(function string) bool {
	return slices.Contains([]string{"first", "last", "optional.unwrap", "unwrapOpt"}, function)
}

// missing names what keeps a release from compiling the expression, and says how to do without.
func (e *expression) missing(release Release) (feature, instead string) {
	for _, node := range nodes(e.checked) {
		if node.Kind() == ast.ComprehensionKind && node.AsComprehension().HasIterVar2() && !release.baseEnvironment().HasFunction("cel.@mapInsert") {
			return "a CEL loop with two variables", "loop over the keys or items alone, as in self.all(k, self[k] != '')"
		}
	}
	var unknown []string
	for _, function := range e.functions() {
		if !release.baseEnvironment().HasFunction(function) || release < optionalHelpersSince && isOptionalHelper(function) {
			unknown = append(unknown, strings.Replace(function, "@sortByAssociatedKeys", "sortBy", 1))
		}
	}
	switch {
	case len(unknown) == 1:
		return "the CEL function " + unknown[0], "write the rule without it"
	case len(unknown) > 1:
		return "the CEL functions " + strings.Join(unknown, ", "), "write the rule without them"
	case e.optionalOldSelf && release < optionalOldSelfSince:
		return "optionalOldSelf", "check new objects in a rule without oldSelf"
	}
	_, err := e.compile(e.source, release)
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if _, word, ok := strings.Cut(cause, "undefined field "); ok {
		word = strings.Trim(word, "'")
		escaped, _ := apiservercel.Escape(word) // the newest server found the field, so it is a reserved word
		return fmt.Sprintf("the reserved word %s as a field name in CEL", word), "write " + escaped
	}
	return fmt.Sprintf("this CEL (%s)", strings.TrimPrefix(cause, "ERROR: <input>:")), "write the rule another way"
}
