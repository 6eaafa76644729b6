package ts

import (
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func TestCustomTypes(t *testing.T) {
	for text, want := range map[string]string{
		"@scope/pkg#Pod":           "scopePkg.Pod from @scope/pkg",
		"#types#Pod":               "types.Pod from #types",
		"./my types.js#Pod":        "myTypes.Pod from ../my types.js",
		`..\lib\pod.js#Pod`:        "libPod.Pod from ../../lib/pod.js",
		"Partial<./pod.js#Pod>[]":  "Partial<pod.Pod>[] from ../pod.js",
		`a#A | b#B<a#C> | "#fff"`:  `a.A | b.B<a.C> | "#fff" from a from b`,
		"`#${string}` | 'it\\'s#'": "`#${string}` | 'it\\'s#'",
		"pkg#":                     "refused",
		"#Pod":                     "refused",
		" ":                        "refused",
		"k8s.io/api/core/v1.Pod":   "refused",
	} {
		m := module{options: &options{}, pkg: &model.Package{Path: "example.com/v1"}}
		parts := []string{m.custom(text)}
		for _, imported := range m.modules.imports() {
			parts = append(parts, imported.From)
		}
		if m.diags.HasErrors() {
			parts = []string{"refused"}
		}
		if got := strings.Join(parts, " from "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
