package python

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

func decode(t *testing.T, data []byte) (value object) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	harness.Must(t, decoder.Decode(&value))
	return value
}

// mutator changes one place of a manifest at a time. A path is changed only in the first manifest that has it.
type mutator struct {
	t        *testing.T
	manifest object
	seen     map[string]bool
	made     []samples.Sample
}

func mutations(t *testing.T, valid []samples.Sample) []samples.Sample {
	slices.SortStableFunc(valid, func(a, b samples.Sample) int { return cmp.Compare(len(a.Value), len(b.Value)) })
	m := mutator{t: t, seen: map[string]bool{}}
	for _, sample := range valid {
		m.manifest = decode(t, sample.Value)
		// The server drops the status of a new object unseen, and its rules for metadata are not in the schema.
		m.object(fmt.Sprint(m.manifest["apiVersion"], " ", m.manifest["kind"]), m.manifest, "apiVersion", "kind", "metadata", "status")
	}
	return m.made
}

func (m *mutator) keep(name string) {
	if !m.seen[name] {
		m.seen[name] = true
		m.made = append(m.made, samples.Sample{Name: name, Value: []byte(harness.JSON(m.t, m.manifest))})
	}
}

func (m *mutator) object(path string, fields object, except ...string) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if slices.Contains(except, key) {
			continue
		}
		value, at := fields[key], path+"."+key
		delete(fields, key)
		m.keep(at + " left out")
		fields[key+"x"] = value
		m.keep(at + " misspelt")
		delete(fields, key+"x")
		m.value(at, value, func(v any) { fields[key] = v })
	}
}

func (m *mutator) value(path string, value any, set func(any)) {
	for _, other := range replacements(value) {
		set(other)
		m.keep(path + " = " + harness.JSON(m.t, other))
	}
	set(value)
	switch value := value.(type) {
	case object:
		m.object(path, value)
	case []any:
		for i, item := range value {
			m.value(path+"[]", item, func(v any) { value[i] = v })
		}
	}
}

// replacements has wrong types that pydantic would convert if it were let, and values that few enums, patterns or bounds allow.
func replacements(value any) []any {
	switch value.(type) {
	case string:
		return []any{true, "No such value!", ""}
	case json.Number:
		return []any{"1", true, -1, 70000}
	case bool:
		return []any{"true", 1}
	case []any:
		return []any{object{}, []any{}}
	case object:
		return []any{[]any{}, object{}}
	}
	return nil
}

// withoutCEL writes a copy of some CRDs that has no rules.
func withoutCEL(t *testing.T, globs []string) string {
	var strip func(any)
	strip = func(value any) {
		switch value := value.(type) {
		case object:
			delete(value, "x-kubernetes-validations")
			for _, child := range value {
				strip(child)
			}
		case []any:
			for _, child := range value {
				strip(child)
			}
		}
	}
	dir := t.TempDir()
	for i, glob := range globs {
		for j, sample := range samples.Read(t, glob, true) {
			crd := decode(t, sample.Value)
			strip(crd)
			harness.Write(t, dir, fmt.Sprintf("%d-%d.json", i, j), harness.JSON(t, crd))
		}
	}
	return dir
}

type finding struct {
	Rule, Severity, Message string
	Line                    int
}

// A model need not refuse mutations of these classes, which are counted apart.
const (
	onlyCEL = "only CEL"
	// The server's own code checks embedded resources, and the replicas of a scale subresource.
	notInSchema = "only the server's code"
	// The server refuses an empty string as base64, and the models do not.
	emptyBytes = "empty base64"
)

func mayPass(class string) bool {
	return class == onlyCEL || class == notInSchema || class == emptyBytes
}

// class is the finding's rule, unless it is counted apart. The schema's invalid values are worded in one of two ways.
func (f finding) class() string {
	switch {
	case f.Rule == "invalid-value" && !strings.Contains(f.Message, " in body ") && !strings.Contains(f.Message, " validate "):
		return notInSchema
	case strings.HasSuffix(f.Message, `must be of type byte: ""`):
		return emptyBytes
	}
	return f.Rule
}

// serverErrors asks crd2x validate, which e2e/differential holds to a real server. It gives an error for each refused sample, by index.
func serverErrors(t *testing.T, all []samples.Sample, apis ...string) map[int]finding {
	var text strings.Builder
	for _, sample := range all {
		fmt.Fprintf(&text, "---\n%s\n", sample.Value)
	}
	dir, args := t.TempDir(), []string{"validate", "manifests.yaml", "--format=json"}
	harness.Write(t, dir, "manifests.yaml", text.String())
	for _, api := range apis {
		args = append(args, "--api", api)
	}
	out, err := harness.Command(dir, harness.Binary(t), args...).Output()
	var report struct {
		Findings       []finding
		Passed, Failed int
	}
	if json.Unmarshal(out, &report) != nil || report.Passed+report.Failed != len(all) {
		t.Fatalf("crd2x validate did not judge all %d manifests: %v\n%.2000s", len(all), err, out)
	}
	refused := map[int]finding{}
	for _, f := range report.Findings {
		if _, has := refused[f.Line/2-1]; f.Severity == "error" && (!has || !mayPass(f.class())) {
			refused[f.Line/2-1] = f
		}
	}
	return refused
}

// judgeMutations wants the server's verdict on each mutation, but for the classes that may pass.
func judgeMutations(t *testing.T, crds []string, valid []samples.Sample) {
	dir, all := generate(t, crds...), mutations(t, valid)
	bySchema, byServer := serverErrors(t, all, withoutCEL(t, crds)), serverErrors(t, all, crds...)
	counts := map[string]int{}
	for i, v := range verdicts(t, dir, all) {
		sample, class := all[i], "valid"
		if f, ok := bySchema[i]; ok {
			class = f.class()
			sample.Name += " (" + f.Message + ")"
		} else if _, ok := byServer[i]; ok {
			class = onlyCEL
		}
		sample.OK = class == "valid" || mayPass(class) && v.Refusal == ""
		v.hold(t, sample)
		counts[class]++
		if v.Refusal != "" {
			counts[class+" refused"]++
		}
	}
	for _, class := range []string{"valid", "wrong-type", "unsupported-value", "missing-field", "unknown-field"} {
		if counts[class] == 0 {
			t.Errorf("no mutation is of the class %s", class)
		}
	}
	t.Logf("%d mutations: %s", len(all), harness.JSON(t, counts))
}

func TestMutatedCases(t *testing.T) {
	t.Parallel()
	judgeMutations(t, []string{caseCRDs()}, samples.Read(t, harness.Path("testdata/cases/*/valid.yaml"), true))
}

func TestMutatedCorpus(t *testing.T) {
	t.Parallel()
	judgeMutations(t, corpus(t, "crds/*"), corpusExamples(t))
}
