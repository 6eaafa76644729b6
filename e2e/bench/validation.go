//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// validation compares on Gateway API's standard CRDs, and on its examples under new names, a file for each.
func (b *bench) validation() []comparison {
	prepare := sync.OnceFunc(b.writeManifests)
	validate := func(manifests string, apis ...string) []command {
		c := command{b.crd2x, "validate", "--strict", manifests}
		for _, api := range apis {
			c = append(c, "--api", api)
		}
		return []command{c}
	}
	everything := []string{"gateway", b.crds}
	if b.corpus != "" {
		everything = value(filepath.Glob(filepath.Join(b.corpus, "*", "crds")))
	}
	b.write("route.yaml", []byte("{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: a}, spec: {parentRefs: [{name: a}]}}\n"))
	kubeconform := command{b.peer("kubeconform"), "-schema-location", "schemas/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json", "manifests"}
	return []comparison{
		{work: "Validate 10,000 manifests", peer: "kubeconform", prepare: prepare,
			ours: validate("manifests", "gateway"), theirs: []command{kubeconform}},
		{work: "Validate ten times as many", peer: "1,000 manifests", prepare: prepare,
			ours: validate("manifests", "gateway"), theirs: validate("manifests/0", "gateway")},
		{work: "Validate one manifest against all CRDs", peer: "against Gateway API's", prepare: prepare,
			ours: validate("route.yaml", everything...), theirs: validate("route.yaml", "gateway")},
	}
}

func (b *bench) writeManifests() {
	project := filepath.Join(b.sourceOf(gateway), "..", "..")
	for _, name := range value(filepath.Glob(filepath.Join(project, "config", "crd", "standard", "gateway.*.yaml"))) {
		b.write("gateway/"+filepath.Base(name), value(os.ReadFile(name)))
	}
	run(b.work, command{b.crd2x, "jsonschema", "gateway", "-o", "schemas"})
	examples := gatewayExamples(filepath.Join(project, "examples", "standard"))
	for i := range 10_000 {
		example := examples[i%len(examples)]
		example.SetName(fmt.Sprint("example-", i))
		b.write(fmt.Sprintf("manifests/%d/%d.yaml", i/1000, i), value(yaml.Marshal(example.Object)))
	}
}

func gatewayExamples(dir string) []*unstructured.Unstructured {
	var examples []*unstructured.Unstructured
	for _, name := range value(doublestar.FilepathGlob(filepath.Join(dir, "**", "*.yaml"))) {
		for text := range strings.SplitSeq(string(value(os.ReadFile(name))), "\n---\n") {
			example := &unstructured.Unstructured{}
			check(yaml.Unmarshal([]byte(text), &example.Object))
			if example.GroupVersionKind().Group == "gateway.networking.k8s.io" {
				examples = append(examples, example)
			}
		}
	}
	return examples
}
