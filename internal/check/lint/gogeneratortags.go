package lint

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

func generatorTagRule() Rule {
	const spec = "type WidgetSpec struct {\n\tName string `json:\"name\"`\n}"
	return Rule{
		ID: "unknown-generator-tag", Set: Production, Check: checkGeneratorTags,
		Reason: "A misspelt tag of code-generator switches nothing on or off, so code is missing without a word.",
		Bad:    Example{Go: "// +k8s:defaults-gen=true\n" + spec},
		Good:   Example{Go: "// +k8s:defaulter-gen=true\n" + spec},
	}
}

// generatorTags are those of code-generator v0.37 and openapi-gen, without what follows a second colon.
func generatorTags() []string {
	return strings.Fields(`applyconfiguration-gen client-gen conversion-gen conversion-gen-external-types deepcopy-gen defaulter-gen
		defaulter-gen-input informer-gen lister-gen openapi-gen openapi-model-package prerelease-lifecycle-gen protobuf-gen register-gen
		validation-gen validation-gen-input validation-gen-nolint validation-gen-scheme-registry validation-gen-test-fixture validation-gen-test-targets`)
}

func checkGeneratorTags(s *Subject) (findings []Finding) {
	if s.Snapshot.Go == nil {
		return nil
	}
	known := generatorTags()
	for _, root := range s.Snapshot.Go.Roots {
		if !root.InMainModule {
			continue
		}
		tags := slices.Clone(root.Tags)
		for _, named := range root.Types {
			tags = append(tags, named.Tags...)
		}
		for _, tag := range tags {
			rest, isKubernetes := strings.CutPrefix(tag.Name, "k8s:")
			name, _, _ := strings.Cut(rest, ":")
			nearest := diag.Nearest(name, known)
			if !isKubernetes || slices.Contains(known, name) || nearest == "" && !strings.Contains(name, "-gen") {
				continue
			}
			remedy := "remove it, unless a generator of your own reads it"
			if nearest != "" {
				remedy = "did you mean +k8s:" + nearest + "?"
			}
			findings = append(findings, Finding{Diagnostic: diag.Warnf(tag.Pos, "no generator reads +k8s:%s", name).Fix("%s", remedy)})
		}
	}
	return findings
}
