package apiserver_test

import (
	"reflect"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// e2e/differential holds the same behaviour to a real server.
const fleets = `
spec:
  group: example.com
  names: {kind: Fleet}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer, maximum: 5, x-kubernetes-validations: [{rule: self >= oldSelf}, {rule: self != 4}]}
            status: {type: string, default: New, enum: [New, Up]}
    - name: v1beta1
      served: true
      deprecated: true
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}, legacy: {type: string}}}}
`

func compile(t *testing.T, text string, version int) (*apiserver.Resource, error) {
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := yaml.Unmarshal([]byte(text), crd); err != nil {
		t.Fatal(err)
	}
	return apiserver.NewResource(crd, &crd.Spec.Versions[version])
}

func parse(t *testing.T, text string) (object apiserver.Object) {
	if err := yaml.Unmarshal([]byte("{"+text+"}"), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestVerdicts(t *testing.T) {
	const named, owner = "metadata: {name: a}, ", "{apiVersion: v1, kind: Pod, name: a, uid: u}"
	const first, second = "metadata: {name: a, generation: 1}, ", "metadata: {name: a, generation: 2}, "
	for name, c := range map[string]struct {
		version                  int
		isStatus                 bool
		manifest, old            string
		stored, errors, warnings string
	}{
		"a dropped status gets its default": {manifest: named + "status: Up", stored: first + "status: New"},
		"the server's metadata is reset": {
			manifest: `metadata: {name: a, namespace: b, resourceVersion: "7", uid: u, generation: -1, selfLink: /a, managedFields: [{operation: Wrong}]}`,
			stored:   first + "status: New",
		},
		"the storage version prunes": {version: 1, manifest: named + "size: 9, legacy: a", stored: first + "size: 9", warnings: "apiVersion"},
		"repeated owners are dropped": {
			manifest: "metadata: {name: a, finalizers: [a.b/c, plain], ownerReferences: [" + owner + "," + owner + "]}",
			stored:   "metadata: {name: a, generation: 1, finalizers: [a.b/c, plain], ownerReferences: [" + owner + "]}, status: New",
			warnings: "metadata.ownerReferences metadata.finalizers[1]",
		},
		"an error comes once":      {manifest: "metadata: {name: a, labels: {a: '-'}}", old: named, errors: "metadata.labels"},
		"a transition is refused":  {manifest: named + "size: 1", old: named + "size: 2", errors: "size"},
		"an old fault passes":      {manifest: named + "size: 9", old: named + "size: 9", stored: first + "size: 9, status: New"},
		"an old broken rule warns": {manifest: named + "size: 4", old: named + "size: 4", stored: first + "size: 4, status: New", warnings: "size"},
		"the old version is converted": {
			manifest: "apiVersion: example.com/v1, " + named + "size: 2", old: "apiVersion: example.com/v1beta1, " + named + "size: 2, legacy: a",
			stored: "apiVersion: example.com/v1, " + first + "size: 2, status: New",
		},
		"an update keeps the status": {manifest: named + "size: 3, status: New", old: named + "status: Up", stored: second + "size: 3, status: Up"},
		"a status keeps the rest":    {isStatus: true, manifest: named + "size: 9, status: Up", old: named + "size: 2", stored: first + "size: 2, status: Up"},
		"a status is validated":      {isStatus: true, manifest: named + "status: Down", old: named, errors: "status"},
	} {
		t.Run(name, func(t *testing.T) {
			resource, err := compile(t, fleets, c.version)
			if err != nil {
				t.Fatal(err)
			}
			var verdict apiserver.Verdict
			switch manifest := parse(t, c.manifest); {
			case c.old == "":
				verdict = resource.Create(manifest)
			case c.isStatus:
				verdict = resource.UpdateStatus(manifest, parse(t, c.old))
			default:
				verdict = resource.Update(manifest, parse(t, c.old))
			}
			var errors, warnings []string
			for _, fault := range verdict.Errors {
				errors = append(errors, fault.Field)
			}
			for _, warning := range verdict.Warnings {
				warnings = append(warnings, warning.Path)
			}
			if strings.Join(errors, " ") != c.errors || strings.Join(warnings, " ") != c.warnings {
				t.Errorf("got errors %v and warnings %v, want them at %q and %q", verdict.Errors, verdict.Warnings, c.errors, c.warnings)
			}
			if want := parse(t, c.stored); c.errors == "" && !reflect.DeepEqual(verdict.Stored, want) {
				t.Errorf("stored %v, want %v", verdict.Stored, want)
			}
		})
	}
}

func TestARuleThatDoesNotCompileIsTheCRDsFault(t *testing.T) {
	for rule, want := range map[string]string{
		"self > limit":                         `the rule "self > limit": compilation failed`,
		"self > 0, messageExpression: nothing": `the rule "self > 0": messageExpression compilation failed`,
	} {
		if _, err := compile(t, strings.Replace(fleets, "self >= oldSelf", rule, 1), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
