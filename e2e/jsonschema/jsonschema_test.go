// Package jsonschema runs the generated JSON Schemas in Ajv, and holds them to the API server's verdicts.
package jsonschema

import (
	"path/filepath"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/samples"
)

// judge compiles each kind's file alone, and demands the same verdict from it and from index.json.
const judge = `
import fs from "node:fs";
import Ajv from "ajv";

const read = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const ajv = () => new Ajv({ strict: false, validateFormats: false, ownProperties: true });
const index = ajv().addSchema(read("gen/index.json"), "file:///gen/index.json");
const compiled = new Map();
const once = (file, compile) => compiled.get(file) ?? compiled.set(file, compile(read(file))).get(file);
for (const { name, schema, value, ok } of read("samples.json")) {
  const validators = [];
  if (schema) {
    const file = "gen/garden-api/" + schema + ".json";
    validators.push(once(file, (content) => index.compile({ $id: "file:///" + file, ...content })));
  } else {
    const [version, group = "core"] = value.apiVersion.split("/").reverse();
    const file = "gen/" + group + "/" + value.kind.toLowerCase() + "_" + version + ".json";
    validators.push(index.getSchema("file:///gen/index.json"));
    if (!name.startsWith("foreign")) validators.push(once(file, (content) => ajv().compile(content)));
  }
  for (const validate of validators) {
    if (validate(value) !== ok) console.log(ok ? "refused" : "accepted", name, JSON.stringify(validate.errors));
  }
}
`

func hold(t *testing.T, all []samples.Sample, args ...string) (dir string) {
	t.Helper()
	dir = harness.NodeProject(t)
	harness.CRD2X(t, dir, append([]string{"jsonschema", "-o", "gen", "--strict"}, args...)...)
	check(t, dir, all)
	return dir
}

func check(t *testing.T, dir string, all []samples.Sample) {
	t.Helper()
	samples.Write(t, dir, all)
	harness.RunChecker(t, dir, judge)
}

func manifest(ok bool, name, apiVersion, kind, rest string) samples.Sample {
	return samples.Sample{Name: name, OK: ok, Value: []byte(`{"apiVersion":"` + apiVersion + `","kind":"` + kind + `",` + rest + `}`)}
}

func TestCases(t *testing.T) {
	t.Parallel()
	custom := func(ok bool, name, kind, rest string) samples.Sample {
		return manifest(ok, name, "example.com/v1", kind, `"metadata":{"name":"a"},`+rest)
	}
	dir := hold(t, append(samples.Cases(t),
		custom(false, "int-or-string takes no fraction", "Valve", `"spec":{"outlet":1.5}`),
		custom(false, "int-or-string takes no object", "Valve", `"spec":{"outlet":{}}`),
		custom(true, "unknown fields are preserved", "Sack", `"whatever":{"a":1}`),
		custom(false, "oneOf holds", "Parcel", `"spec":{"weight":1,"locker":{"number":1},"door":{"floor":1}}`),
		custom(false, "anyOf holds", "Parcel", `"spec":{"weight":1,"door":{}}`),
		custom(false, "not holds", "Parcel", `"spec":{"weight":1,"door":{"floor":1},"wrap":{"foil":true,"paper":"brown"}}`),
		custom(false, "(?i) is still a pattern", "Ticket", `"spec":{"period":"noon"}`),
		custom(false, "so is a POSIX class", "Ticket", `"spec":{"period":"am","gate":"a]"}`),
		custom(false, "and a Unicode class", "Ticket", `"spec":{"period":"am","holder":"pL1"}`),
		manifest(true, "metadata is whole", "example.com/v1", "Beacon", `"metadata":{"name":"primary","labels":{"a":"b"},"annotations":{"c":"d"}},"spec":{"range":1}`),
		manifest(true, "foreign kinds pass the index", "apps/v1", "Deployment", `"spec":1`),
	), harness.Path("testdata/cases/*/crd.yaml"))
	if text := harness.Read(t, dir, "gen", "index.json"); strings.Contains(text, `"nullable"`) || !strings.Contains(text, `"deprecationMessage"`) {
		t.Error("want no nullable, which is OpenAPI's word, and a deprecationMessage for the old Ferry")
	}
}

func TestConstraints(t *testing.T) {
	t.Parallel()
	hold(t, samples.Gauges(t, "jsonschema"), samples.GaugeCRD())
}

func TestStrictNulls(t *testing.T) {
	t.Parallel()
	hold(t, []samples.Sample{
		manifest(true, "nullable", "example.com/v1", "Lantern", `"metadata":{},"spec":{"fuel":null,"lit":null}`),
		manifest(false, "only optional", "example.com/v1", "Lantern", `"metadata":{"labels":null},"spec":{"fuel":null}`),
	}, harness.Path("testdata/cases/nullable/crd.yaml"), "--strict-nulls")
}

func TestRecursionAndUnions(t *testing.T) {
	t.Parallel()
	hold(t, samples.Garden(), samples.GardenAPI())
}

func TestBuiltInKinds(t *testing.T) {
	t.Parallel()
	set := func(ok bool, name, spec string) samples.Sample {
		return manifest(ok, name, "apps/v1", "StatefulSet", `"metadata":{"name":"a"},"spec":`+spec)
	}
	hold(t, []samples.Sample{
		set(true, "a claim needs no kind here", `{"serviceName":"a","selector":{},"volumeClaimTemplates":[{"size":0.5},{"size":"1Gi"}]}`),
		set(false, "a zero default is none", `{"selector":{}}`),
		manifest(false, "the core group", "v1", "PersistentVolumeClaim", `"metadata":{},"size":true`),
	}, harness.Path("testdata/inputs/kubernetes/{apps.yaml,core.json}"))
}

const orchard = `// +groupName=example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// +kubebuilder:object:root=true
type Tree struct {
	metav1.TypeMeta   'json:",inline"'
	metav1.ObjectMeta 'json:"metadata,omitempty"'
	Spec Limb 'json:"spec"'
}

type Limb struct {
	// +kubebuilder:validation:Minimum=1
	Length int32 'json:"length"'
	Forks []Limb 'json:"forks,omitempty"'
}
`

func TestGoInput(t *testing.T) {
	t.Parallel()
	dir := harness.Module(t, "example.com/orchard")
	harness.Write(t, dir, "v1/types.go", strings.ReplaceAll(orchard, "'", "`"))
	out := harness.NodeProject(t)
	harness.CRD2X(t, dir, "jsonschema", "./v1", "-o", filepath.Join(out, "gen"))
	check(t, out, []samples.Sample{
		manifest(true, "deep", "example.com/v1", "Tree", `"metadata":{},"spec":{"length":2,"forks":[{"length":1,"forks":[{"length":1}]}]}`),
		manifest(false, "deep fault", "example.com/v1", "Tree", `"metadata":{},"spec":{"length":2,"forks":[{"length":1,"forks":[{"length":0}]}]}`),
	})
}

// The other tests take verdicts.yaml on trust. This one asks the server.
func TestServerGivesTheVerdicts(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	server.Install(t, samples.GaugeCRD())
	client := discovery.NewDiscoveryClientForConfigOrDie(server.Config).RESTClient()
	for _, sample := range samples.Gauges(t, "") {
		err := client.Post().AbsPath("/apis/example.com/v1/gauges").Param("dryRun", "All").Param("fieldValidation", "Strict").
			SetHeader("Content-Type", "application/json").Body([]byte(sample.Value)).Do(t.Context()).Error()
		if refused := apierrors.IsInvalid(err) || apierrors.IsBadRequest(err); sample.OK && err != nil || !sample.OK && !refused {
			t.Errorf("%s: got %v", sample.Name, err)
		}
	}
}
