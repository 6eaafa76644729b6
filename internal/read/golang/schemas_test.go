package golang

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/lower"
	"github.com/crd2x/crd2x/internal/read/crd"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// The model of Go types must say all that their CRD says, and nothing else but for names and offered values.
func TestModelAgreesWithCRD(t *testing.T) {
	snapshot := mustLoad(t, kiln, sharedCase("go-generics"), sharedCase("go-marker-values"), sharedCase("go-stable-order"))
	var fromCRDs []*schema.Package
	for _, made := range mustCRDs(t, snapshot, api.ExportOptions{}) {
		text, _ := json.Marshal(made.Object)
		chunks, _ := yamldoc.Split("crd", text)
		docs, _ := chunks[0].Parse()
		read, _ := crd.Read(docs[0], false)
		fromCRDs = append(fromCRDs, crd.Packages(read[0])...)
	}
	got, diags := lower.API(snapshot.Packages)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	want, _ := lower.API(fromCRDs)
	if len(got.Resources()) != len(want.Resources()) {
		t.Fatalf("got %d resources, want %d", len(got.Resources()), len(want.Resources()))
	}
	for i, r := range got.Resources() {
		a, b := *r, *want.Resources()[i]
		gotFacts, wantFacts := map[string]bool{}, map[string]bool{}
		facts(gotFacts, r.Kind, a.Decl.Type)
		facts(wantFacts, r.Kind, b.Decl.Type)
		for fact := range gotFacts {
			if !wantFacts[fact] {
				t.Errorf("only from Go: %s", fact)
			}
		}
		for fact := range wantFacts {
			if !gotFacts[fact] {
				t.Errorf("only from the CRD: %s", fact)
			}
		}
		a.Decl, a.Pos = b.Decl, b.Pos
		if !reflect.DeepEqual(a, b) {
			t.Errorf("got %+v, want %+v", a, b)
		}
	}
}

// facts lists what a type demands, with references followed.
func facts(into map[string]bool, path string, t *model.Type) {
	add := func(name string, value any) {
		if !reflect.ValueOf(value).IsZero() {
			into[fmt.Sprintf("%s %s=%v", path, name, value)] = true
		}
	}
	if t.Kind == model.Ref && t.Decl.Source == schema.ObjectMeta {
		return // a CRD does not spell a resource's own metadata out
	}
	add("nullable", t.Nullable)
	add("open", t.Open)
	add("format", t.Format)
	if !t.OpenEnum {
		for _, v := range t.Enum {
			add("enum", v.Value)
		}
	}
	constraints(add, t.Constraints)
	if t.Kind == model.Ref {
		facts(into, path, t.Decl.Type)
		return
	}
	add("kind", t.Kind)
	if t.Elem != nil {
		facts(into, path+"[]", t.Elem)
	}
	for _, f := range t.Fields {
		add("field", fmt.Sprint(f.Name, f.Required, f.Default))
		facts(into, path+"."+f.Name, f.Type)
	}
}

func constraints(add func(string, any), c *model.Constraints) {
	for field, value := range reflect.ValueOf(*cmp.Or(c, &model.Constraints{})).Fields() {
		if !slices.Contains([]string{"Rules", "AllOf"}, field.Name) {
			add(field.Name, value.Interface())
		}
	}
	if c != nil {
		for _, rule := range c.Rules {
			add("rule", rule)
		}
		for _, check := range c.AllOf {
			constraints(add, &check.Constraints)
		}
	}
}
