package goproperty

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

const modulePath = "example.com/scratch"

var (
	qualifier = regexp.MustCompile(`«(\w+)»`)
	libraries = map[string]string{
		"metav1": "k8s.io/apimachinery/pkg/apis/meta/v1", "resource": "k8s.io/apimachinery/pkg/api/resource", "intstr": "k8s.io/apimachinery/pkg/util/intstr",
		"runtime": "k8s.io/apimachinery/pkg/runtime", "apiextensionsv1": "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1", "corev1": "k8s.io/api/core/v1",
		"unstructured": "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured", "json": "encoding/json", "netip": "net/netip", "time": "time",
	}
)

const sharedDeclarations = `
type Key string
type Box[T any] struct { Value T ´json:"value"´; Name string ´json:"name,omitempty"´ }
type Range[T any] struct { From *T ´json:"from,omitempty"´; Steps []T ´json:"steps"´ }
type List[T any] []T
type Base struct { «metav1»TypeMeta ´json:",inline"´; «metav1»ObjectMeta ´json:"metadata,omitempty"´ }
`

const kindDeclarations = `
// +kubebuilder:object:root=true
type Thing struct { %s; Spec ThingSpec ´json:"spec"´ }

// +kubebuilder:object:root=true
type ThingList struct { «metav1»TypeMeta ´json:",inline"´; «metav1»ListMeta ´json:"metadata,omitempty"´; Items []Thing ´json:"items"´ }

type ThingSpec struct {
%s}
`

var metadataForms = []string{
	`«metav1»TypeMeta ´json:",inline"´; «metav1»ObjectMeta ´json:"metadata,omitempty"´`, `«v1»Base ´json:",inline"´`, `«bare»Base`, `«marked»Base ´json:",inline"´`,
}

// writeGroup writes an API package whose kind Thing has a field of each type, and two sibling packages: marked has
// deepcopy markers and is among the inputs, and bare has none and is not.
func (a *author) writeGroup(t *testing.T, dir, group string, types int) {
	a.source = &source{keys: []string{"string", "string", "int32"}}
	for _, p := range []struct {
		name, markers string
		types         int
	}{
		{"bare", "", types / 5},
		{"marked", "// +kubebuilder:object:generate=true\n", types / 5},
		{"v1", "// +kubebuilder:object:generate=true\n// +groupName=" + group + ".example.com\n", types - types/5*2},
	} {
		a.source = &source{name: p.name, types: a.types, keys: append(a.keys, "«"+p.name+"»Key"), generics: a.generics}
		a.code.WriteString(sharedDeclarations)
		for _, generic := range []string{"Box", "Range", "List"} {
			a.generics = append(a.generics, "«"+p.name+"»"+generic)
		}
		if p.name == "marked" {
			a.code.WriteString("type entry struct{ Count *int32 }\ntype Entries []entry\n")
			a.types = append(a.types, foreign("«marked»Entries", false))
		}
		for range p.types {
			a.declare()
		}
		if p.name == "v1" {
			a.declareKind()
		}
		harness.Write(t, dir, "api/"+group+"/"+p.name+"/types.go", p.markers+a.file(group))
	}
}

func (a *author) declareKind() {
	var fields strings.Builder
	for _, t := range a.types {
		fmt.Fprintf(&fields, "Of%s *%s%s\n", t.embedAs, t.text, jsonTag(t.embedAs+",omitempty"))
	}
	fmt.Fprintf(&a.code, kindDeclarations, pick(a, metadataForms), &fields)
}

// file completes the code with its package clause and imports.
func (s *source) file(group string) string {
	imports := map[string]string{"json": libraries["json"]}
	code := qualifier.ReplaceAllStringFunc(s.code.String(), func(match string) string {
		name := strings.Trim(match, "«»")
		if name == s.name {
			return ""
		}
		imports[name] = libraries[name]
		if imports[name] == "" {
			imports[name] = modulePath + "/api/" + group + "/" + name
		}
		return name + "."
	})
	head := "package " + s.name + "\n"
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		head += fmt.Sprintf("import %s %q\n", name, imports[name])
	}
	return head + "var _ = json.Marshal\n" + strings.ReplaceAll(code, "´", "`")
}
