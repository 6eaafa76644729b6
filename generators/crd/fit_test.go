package crd

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/config/patch"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/render"
)

type props = apiextensionsv1.JSONSchemaProps

// wordy makes a CRD with so many fields of each origin, each with a description of 1,000 bytes.
func wordy(own, imported int) *api.Manifest {
	fields := func(n int) props {
		object := props{Type: "object", Description: "Top.", Properties: map[string]props{}}
		for i := range n {
			object.Properties[fmt.Sprint("f", i)] = props{Type: "string", Description: strings.Repeat("word ", 200)}
		}
		return object
	}
	root := &props{Type: "object", Properties: map[string]props{"own": fields(own), "imported": fields(imported)}}
	return &api.Manifest{
		Object: &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1", Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: root}}},
		}},
		Locate:   func(api.Place) diag.Pos { return diag.Pos{} },
		Imported: func(_ string, fields []string) bool { return len(fields) > 1 && fields[0] == "imported" },
	}
}

func TestFit(t *testing.T) {
	for name, c := range map[string]struct {
		own, imported                  int
		allOwn, someImported, tooLarge bool
	}{
		"imported descriptions go first":  {own: 200, imported: 200, allOwn: true, someImported: true},
		"the author's own go last":        {own: 300, imported: 100},
		"none go if that would not serve": {own: 1, imported: 12000, allOwn: true, someImported: true, tooLarge: true},
	} {
		t.Run(name, func(t *testing.T) {
			crd := wordy(c.own, c.imported)
			before := crd.Object.DeepCopy()
			data, _ := encode(crd.Object, false)
			fitted, diags := fit(crd, appliedSize(crd.Object, data))
			if !reflect.DeepEqual(before, crd.Object) {
				t.Error("the shared object was changed")
			}
			kept := map[string]int{}
			api.Walk(fitted, func(_ string, fields []string, s *props) {
				if len(fields) == 2 && s.Description != "" {
					kept[fields[0]]++
				}
			})
			if (kept["own"] == c.own) != c.allOwn || (kept["imported"] > 0) != c.someImported || (len(diags) > 0) != c.tooLarge {
				t.Errorf("kept %v, and said %v", kept, diags)
			}
			data, _ = encode(fitted, false)
			if spare := applyLimit - patchRoom - appliedSize(fitted, data); !c.tooLarge && (spare < 0 || spare > 1020) {
				t.Errorf("%d bytes are spare, where one description more or fewer would do", spare)
			}
		})
	}
}

func TestFitLeavesASmallCRDAlone(t *testing.T) {
	crd := wordy(3, 3)
	templates, _ := render.Load("crd", "")
	files, diags := (&options{NoValidate: true, Fit: true, FileName: defaultFileName}).render([]*api.Manifest{crd}, &target.Input{Templates: templates})
	var written apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(files[0].Data, &written); err != nil || len(diags) > 0 || !reflect.DeepEqual(written.Spec, crd.Object.Spec) {
		t.Errorf("got %v, %v and\n%s", err, diags, files[0].Data)
	}
}

func TestFitCountsWhatHelmAdds(t *testing.T) {
	crd := wordy(200, 0)
	crd.Object.Spec.Versions[0].Schema.OpenAPIV3Schema.Description = "Root."
	data, _ := encode(crd.Object, false)
	crd.Object.Spec.Versions[0].Schema.OpenAPIV3Schema.Description += strings.Repeat("x", applyLimit-appliedSize(crd.Object, data)-10)
	in := &target.Input{Patches: &patch.Set{}}
	o := options{HelmOptions: defaultHelmOptions()}
	if _, diags, _ := o.encodeFitted(crd, in); len(diags) > 0 {
		t.Errorf("without Helm it fits, but got %v", diags)
	}
	o.Helm = true
	if _, diags, _ := o.encodeFitted(crd, in); len(diags) != 1 || diags[0].Rule != "crd-size" {
		t.Errorf("the keep policy makes it too large, but got %v", diags)
	}
	o.Fit = true
	if data, diags, _ := o.encodeFitted(crd, in); len(diags) > 0 || appliedSize(crd.Object, data)+o.helmSize(data, nil) > applyLimit-patchRoom {
		t.Errorf("it was not fitted: %v", diags)
	}
}
