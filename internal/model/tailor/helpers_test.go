package tailor_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func crd(kind, spec string) string {
	plural := strings.ToLower(kind) + "s"
	return fmt.Sprintf(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "%s.example.com"},
 "spec": {"group": "example.com", "scope": "Namespaced", "names": {"kind": %q, "plural": %q},
  "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": %s}}}}]}}`,
		plural, kind, plural, spec)
}

// object spells a schema from pairs of key and schema.
func object(pairs ...string) string {
	var properties []string
	for i := 0; i < len(pairs); i += 2 {
		key, _ := json.Marshal(pairs[i])
		properties = append(properties, string(key)+": "+pairs[i+1])
	}
	return `{"type": "object", "properties": {` + strings.Join(properties, ", ") + `}}`
}

const text = `{"type": "string"}`

func listOf(item string) string { return `{"type": "array", "items": ` + item + `}` }

// shape is an object that differs from those with other labels.
func shape(label string) string { return object(label, text) }

func build(t failer, rules tailor.Rules, docs ...string) (*model.API, tailor.Report) {
	t.Helper()
	return buildFrom(t, &read.Session{Stdin: strings.NewReader(strings.Join(docs, "\n---\n"))}, "-", rules)
}

func buildFrom(t failer, session *read.Session, input string, rules tailor.Rules) (*model.API, tailor.Report) {
	t.Helper()
	loaded, diags := session.Load(read.Request{Dir: ".", Inputs: []source.Input{{Text: input}}})
	api, faults := lower.API(loaded.Packages)
	diags.Add(faults...)
	if len(diags) > 0 {
		t.Fatalf("%v", diags)
	}
	return api, tailor.Apply(api, rules)
}

// meanings maps every name of the frozen rule outside meta to its type, written out in full.
func meanings(api *model.API) map[string]string {
	all := map[string]string{}
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			for _, name := range append([]string{decl.Name}, decl.Aliases...) {
				if p.Path != model.MetaPath && !slices.Contains(decl.Coined, name) {
					all[strings.TrimPrefix(p.Path+"/"+name, "example.com/v1/")] = spell(decl.Type)
				}
			}
		}
	}
	return all
}

func spell(t *model.Type) string {
	switch t.Kind {
	case model.Ref:
		if t.Decl.Package.Path == model.MetaPath {
			return t.Name
		}
		return spell(t.Decl.Type)
	case model.Array, model.Map:
		return "[" + spell(t.Elem) + "]"
	case model.Custom:
		return t.Name
	case model.Object:
		var fields []string
		for _, f := range t.Fields {
			fields = append(fields, strings.TrimSuffix(f.Name+":"+spell(f.Type), ":string"))
		}
		return "{" + strings.Join(fields, " ") + "}"
	}
	kind := string(t.Kind)
	for _, v := range t.Enum {
		kind += "=" + v.Value.Text()
	}
	return kind
}

// made lists the names under the kind Vm with their types, leaving out Vm and VmSpec.
func made(api *model.API) string {
	all := meanings(api)
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if name != "Vm" && name != "VmSpec" {
			lines = append(lines, name+all[name])
		}
	}
	return strings.Join(lines, " ")
}
