// Package differential holds crd2x's verdicts to a real API server's, on mutated examples. CONTRIBUTING.md has the method.
package differential

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the mutations")
	count     = flag.Int("writes", 600, "how many writes to compare")
	kindCount = flag.Int("kinds", 6, "how many kinds to draw; 0 means all")
)

// write is one request. Its exported fields are what tools/verdicts reads.
type write struct {
	Object   object
	Old      object `json:",omitempty"`
	IsStatus bool

	kind    *kind
	version string
	old     *oldObject
	reply   apiserver.Response
}

// oldObject is an example that was stored with no schema in force, and often mutated before.
type oldObject struct {
	kind   *kind
	object *unstructured.Unstructured
}

func TestVerdictsAreTheServers(t *testing.T) {
	m := mutator{rand.New(rand.NewPCG(*seed, 0))}
	kinds := loadKinds(t)
	if others := kinds[1:]; *kindCount > 0 {
		m.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		kinds = kinds[:min(len(kinds), *kindCount)]
	}
	c := client{apiserver.Start(t).Connect(t)}
	var olds []*oldObject
	for i := range min(*count/10+1, 300) {
		olds = append(olds, m.old(kinds, i))
	}
	apiserver.Each(t, kinds, c.serveLeniently)
	apiserver.Each(t, olds, c.store)
	apiserver.Each(t, kinds, c.serve)

	writes := make([]*write, *count)
	for i := range writes {
		writes[i] = m.write(pick(m, olds...))
	}
	apiserver.Each(t, writes, c.dryRun)
	compare(t, c, kinds, writes)
}

func compare(t *testing.T, c client, kinds []*kind, writes []*write) {
	var server version.Info
	harness.Must(t, json.Unmarshal(c.Send(http.MethodGet, "/version", nil).Body, &server))
	minor, err := strconv.Atoi(server.Minor)
	harness.Must(t, err)
	program := buildJudge(t)
	verdicts := judge(t, program, kinds, writes)
	var lenient []verdict
	if minor < linkedMinor {
		lenient = judge(t, program, withoutNumberFormats(kinds), writes)
	}
	tally, differences := map[string]int{}, 0
	for i, w := range writes {
		ours, theirs := verdicts[i].outcome(), outcomeOf(t, w.reply)
		for _, label := range w.labels(theirs) {
			tally[label]++
		}
		if lenient != nil && harness.JSONOf(ours) != harness.JSONOf(theirs) {
			for _, cause := range explain(&ours, &theirs, lenient[i].outcome()) {
				tally["explained by "+cause]++
			}
		}
		if harness.JSONOf(ours) == harness.JSONOf(theirs) {
			continue
		}
		differences++
		if differences <= 10 {
			t.Errorf("write %d differs\n crd2x: %s\nserver: %s\n write: %s", i, harness.JSONOf(ours), harness.JSONOf(theirs), harness.JSONOf(w))
		}
	}
	for _, label := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%6d %s", tally[label], label)
	}
	t.Logf("%d differences in %d writes to Kubernetes %s.%s", differences, len(writes), server.Major, server.Minor)
	for _, label := range []string{"create accepted", "create refused", "update accepted", "update refused", "status accepted", "status refused"} {
		if tally[label] == 0 {
			t.Errorf("no write was %q", label)
		}
	}
}

// old draws an example. A fifth are of the first kind, which has what the others lack.
func (m mutator) old(kinds []*kind, number int) *oldObject {
	k := kinds[0]
	if number%5 > 0 {
		k = pick(m, kinds...)
	}
	example, storage := pick(m, k.examples...).DeepCopy(), k.storage()
	example.SetAPIVersion(k.crd.Spec.Group + "/" + storage.Name)
	example.Object["metadata"] = object{"name": fmt.Sprint("old-", number)}
	for range m.IntN(3) {
		m.mutate(storage.Schema.OpenAPIV3Schema, example.Object, m.field(example.Object, m.IntN(3) == 0))
	}
	// The server could not read an embedded resource back whose metadata is no object, nor list its kind.
	for _, p := range places(place{schema: storage.Schema.OpenAPIV3Schema, value: example.Object}) {
		if embedded, ok := p.value.(object); ok && p.schema.XEmbeddedResource {
			if _, ok := embedded["metadata"].(object); !ok {
				delete(embedded, "metadata")
			}
		}
	}
	return &oldObject{k, example}
}

// field picks one of an object's own fields to change.
func (m mutator) field(manifest object, status bool) string {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(manifest)), func(key string) bool {
		return slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, key)
	})
	switch {
	case status:
		return "status"
	case len(keys) == 0:
		return "spec"
	}
	return pick(m, keys...)
}

func (c client) store(old *oldObject) error {
	r := c.Send(http.MethodPost, old.kind.path(old.kind.storage().Name), old.object)
	if !r.OK() {
		return fmt.Errorf("storing an old object: %s", r.Body)
	}
	return old.object.UnmarshalJSON(r.Body)
}

// write makes a create from an example of an old object's kind, or an update from the object itself.
func (m mutator) write(old *oldObject) *write {
	served := pick(m, old.kind.versions(func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Served })...)
	w := &write{kind: old.kind, version: served.Name}
	manifest := pick(m, old.kind.examples...).DeepCopy()
	manifest.SetNamespace("")
	if roll := m.IntN(5); roll >= 2 {
		w.old, w.Old = old, old.object.Object
		w.IsStatus = roll == 4 && served.Subresources != nil && served.Subresources.Status != nil
		if m.IntN(5) > 0 {
			manifest = old.object.DeepCopy()
		}
		manifest.Object["metadata"] = object{"name": old.object.GetName(), "resourceVersion": old.object.GetResourceVersion()}
	} else if m.IntN(20) == 0 {
		mergeMetadata(manifest.Object, pick(m, identityChanges...))
	}
	manifest.SetAPIVersion(old.kind.crd.Spec.Group + "/" + served.Name)
	w.Object = manifest.Object
	for range 1 + m.IntN(3) {
		if m.IntN(10) == 0 {
			m.mutateMetadata(w.Object)
		} else {
			m.mutate(served.Schema.OpenAPIV3Schema, w.Object, m.field(w.Object, w.IsStatus != (m.IntN(10) == 0)))
		}
	}
	return w
}

func (c client) dryRun(w *write) error {
	method, path := http.MethodPost, w.kind.path(w.version)
	if w.old != nil {
		method, path = http.MethodPut, path+"/"+w.old.object.GetName()
	}
	if w.IsStatus {
		path += "/status"
	}
	w.reply = c.Send(method, path+"?dryRun=All&fieldValidation=Strict", w.Object)
	if w.reply.Code == 0 {
		return fmt.Errorf("%s %s: %s", method, path, w.reply.Body)
	}
	return nil
}

func buildJudge(t *testing.T) string {
	harness.Binary(t) // which keeps go test from caching the result
	program := filepath.Join(t.TempDir(), "verdicts.exe")
	harness.Run(t, harness.Path("."), "go", "build", "-o", program, "./tools/verdicts")
	return program
}

// judge gets crd2x's verdict on each write.
func judge(t *testing.T, program string, kinds []*kind, writes []*write) []verdict {
	var requests bytes.Buffer
	encoder := json.NewEncoder(&requests)
	for _, k := range kinds {
		harness.Must(t, encoder.Encode(object{"CRD": k.crd}))
	}
	for _, w := range writes {
		harness.Must(t, encoder.Encode(w))
	}
	command := harness.Command(".", program)
	command.Stdin, command.Stderr = &requests, os.Stderr
	out, err := command.Output()
	harness.Must(t, err)
	verdicts, decoder := make([]verdict, len(writes)), json.NewDecoder(bytes.NewReader(out))
	decoder.UseNumber()
	for i := range verdicts {
		harness.Must(t, decoder.Decode(&verdicts[i]))
	}
	return verdicts
}
