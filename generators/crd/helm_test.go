package crd_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/generators/crd"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

type (
	definition = apiextensionsv1.CustomResourceDefinition
	schema     = apiextensionsv1.JSONSchemaProps
	entries    = map[string]string
)

var hostileTexts = []string{
	"{{ .Release.Name }}", "{{{ x }}}", "{{{{", "a {{- fail 1 -}} b", "{{/* open", "*/ }}", "${{ .Release.Name }}", "}} {", "`{{`", `"{{"`,
	"<no value>", "<no <no value>value>", "a\n---\nb: {{ c }}\n", "kept\n\n\n", "  lead\n  name: x\n  labels:\n", "\t{{ é\u2028\x7f", "=", "%d {{",
	strings.Repeat("a long {{ line }} that <no value> folds ", 9),
}

// newCRD has each text as a description, default, key, pattern and rule, and as an annotation.
func newCRD(kind string, texts ...string) definition {
	plural := strings.ToLower(kind) + "s"
	root := schema{Type: "object", Properties: map[string]schema{}}
	d := definition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group: "example.com", Scope: apiextensionsv1.NamespaceScoped, Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1", Served: true, Storage: true, Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &root}}},
	}}
	d.APIVersion, d.Kind, d.Name, d.Annotations = "apiextensions.k8s.io/v1", "CustomResourceDefinition", plural+".example.com", entries{}
	for i, text := range texts {
		quoted, _ := json.Marshal(text)
		root.Properties[text] = schema{
			Type: "string", Description: text, Default: &apiextensionsv1.JSON{Raw: quoted}, Pattern: `^[{{]*`,
			XValidations: apiextensionsv1.ValidationRules{{Rule: "self != '{{ x }}'", Message: "not {{ x }}"}},
		}
		d.Annotations["text"+strings.Repeat("x", i)] = text
	}
	if len(texts) > 0 {
		d.Annotations["z"] = "the last\n\n"
	}
	return d
}

// newChart writes the CRDs to plain/ and, with more options, to a chart without values. It returns their folder.
func newChart(t *testing.T, options string, crds ...definition) string {
	t.Helper()
	if _, err := exec.LookPath("helm"); err != nil {
		t.Skip("helm is not installed")
	}
	files := entries{
		"chart/Chart.yaml":   "{apiVersion: v2, name: operator, version: 1.0.0}",
		"licence.txt":        "Copyright {{ nobody }} */ and\n\nothers */ -}}",
		"own/helm.yaml.tmpl": "{{range .Objects}}---\nkind: CustomResourceDefinition\nmetadata:\n  name: {{`{{ .Release.Name }}`}}\n{{.Spec}}{{end}}",
		"crd2x.yaml": "{version: 1, inputs: [in], header: licence.txt, outputs: [{target: crd, out: plain, fileName: all.yaml}," +
			"{target: crd, out: chart/templates, helm: true, " + options + "}]}",
	}
	for _, d := range crds {
		text, _ := json.Marshal(d)
		files["in/"+d.Name+".json"] = string(text)
	}
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	settings, diags := config.Read(filepath.Join(dir, "crd2x.yaml"), target.Table{crd.Target})
	if !diags.HasErrors() {
		diags = pipeline.Run{Outputs: settings.Outputs}.Execute().Diagnostics
	}
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return dir
}

func helm(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command := exec.Command("helm", args...)
	command.Dir, command.Env = filepath.Join(dir, "chart"), append(os.Environ(), "KUBECONFIG="+filepath.Join(dir, "none"))
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("helm %v: %v\n%s%s", args, err, out, &stderr)
	}
	return string(out)
}

func parse(t *testing.T, text string) (crds []definition) {
	t.Helper()
	for _, document := range strings.Split("\n"+text, "\n---\n")[1:] {
		var d definition
		if err := yaml.UnmarshalStrict([]byte(document+"\n"), &d); err != nil {
			t.Fatalf("%v in\n%s", err, document)
		}
		crds = append(crds, d)
	}
	return crds
}

func TestHelmGivesTheSameCRDBack(t *testing.T) {
	for _, options := range []string{"fileName: all.yaml", "fileName: '{name}.yaml', layout: yq"} {
		dir := newChart(t, options, newCRD("Vm", hostileTexts...), newCRD("Disk"))
		plain, err := os.ReadFile(filepath.Join(dir, "plain/all.yaml"))
		if err != nil {
			t.Fatal(err)
		}
		got, want := parse(t, helm(t, dir, "template", ".", "--set", "crds.keep=false")), parse(t, string(plain))
		if len(got) != 2 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got\n%v\nwant\n%v", options, got, want)
		}
		if off := helm(t, dir, "template", ".", "--set", "crds.enabled=false"); strings.TrimSpace(off) != "" {
			t.Errorf("%s: switched off, it renders\n%s", options, off)
		}
		helm(t, dir, "lint", ".", "--strict")
	}
}

func TestHelmReadsValues(t *testing.T) {
	const keep = "helm.sh/resource-policy"
	dir := newChart(t, `labels: {own: a}, helmInstall: [installCRDs, "my-crds.create{kind}"], helmLabels: a.b-c.d`, newCRD("Vm"), newCRD("Disk"))
	for _, c := range []struct {
		set                 string
		count               int
		labels, annotations entries
	}{
		{"unrelated=1", 2, entries{"own": "a"}, entries{keep: "keep"}},
		{"crds=null,my-crds.createVm=false", 1, entries{"own": "a"}, entries{keep: "keep"}},
		{"crds.keep=false,crds.annotations.n=1,a.b-c.d.own=b,a.b-c.d.on=true", 2, entries{"own": "a", "on": "true"}, entries{"n": "1"}},
	} {
		got := parse(t, helm(t, dir, "template", ".", "--set", c.set))
		if len(got) != c.count || !reflect.DeepEqual(got[0].Labels, c.labels) || !reflect.DeepEqual(got[0].Annotations, c.annotations) {
			t.Errorf("%s: got %v", c.set, got)
		}
	}
}

func TestHelmFillsExpressions(t *testing.T) {
	dir := newChart(t, `annotations: {ca: '${{ .Release.Namespace }}/${{ .Chart.Name | upper }}-100%"', text: '$${{ .Chart.Name }}'},
  patches: [{merge: {spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: hook, namespace: '${{ .Release.Namespace }}'}}}}}}}]`,
		newCRD("Vm"))
	got := parse(t, helm(t, dir, "template", ".", "--namespace", "123"))[0]
	if got.Spec.Conversion.Webhook.ClientConfig.Service.Namespace != "123" || got.Annotations["ca"] != `123/OPERATOR-100%"` || got.Annotations["text"] != "${{ .Chart.Name }}" {
		t.Errorf("got %v", got)
	}
}

func TestAChartsOwnWrapperGetsTheSpec(t *testing.T) {
	want := newCRD("Vm", append([]string{"a\nspec:\nb"}, hostileTexts...)...)
	dir := newChart(t, "templates: own", want)
	plain, err := os.ReadFile(filepath.Join(dir, "plain/all.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	got := parse(t, helm(t, dir, "template", "mine", "."))
	if len(got) != 1 || got[0].Name != "mine" || !reflect.DeepEqual(got[0].Spec, parse(t, string(plain))[0].Spec) {
		t.Errorf("got %+v", got)
	}
}
