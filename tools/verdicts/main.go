// Command verdicts lets e2e/differential, which lies in another module, call apiserver.Resource. It reads a stream of
// JSON requests and prints a line for each. Unlike `crd2x validate`, it also judges writes to the status.
package main

import (
	"encoding/json"
	"log"
	"os"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// request is a CRD to serve, or a write.
type request struct {
	CRD         *apiextensionsv1.CustomResourceDefinition
	Object, Old *unstructured.Unstructured
	IsStatus    bool
}

type answer struct {
	Stored                    apiserver.Object
	Errors, Unknown, Warnings []string
	RulesSkipped              bool
}

func main() {
	resources := map[schema.GroupVersionKind]*apiserver.Resource{}
	for in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout); in.More(); {
		var r request
		check(in.Decode(&r))
		if r.CRD == nil {
			check(out.Encode(answerOf(r.judge(resources[r.Object.GroupVersionKind()]))))
			continue
		}
		for _, version := range r.CRD.Spec.Versions {
			resource, err := apiserver.NewResource(r.CRD, &version)
			check(err)
			resources[schema.GroupVersionKind{Group: r.CRD.Spec.Group, Version: version.Name, Kind: r.CRD.Spec.Names.Kind}] = resource
		}
	}
}

func (r request) judge(resource *apiserver.Resource) apiserver.Verdict {
	switch {
	case r.Old == nil:
		return resource.Create(r.Object.Object)
	case r.IsStatus:
		return resource.UpdateStatus(r.Object.Object, r.Old.Object)
	}
	return resource.Update(r.Object.Object, r.Old.Object)
}

func answerOf(verdict apiserver.Verdict) answer {
	a := answer{Stored: verdict.Stored, Unknown: verdict.Unknown, RulesSkipped: verdict.RulesSkipped}
	for _, fault := range verdict.Errors {
		a.Errors = append(a.Errors, fault.Error())
	}
	for _, warning := range verdict.Warnings {
		a.Warnings = append(a.Warnings, warning.Text)
	}
	return a
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
