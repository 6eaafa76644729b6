// The probe prints each definition with the Go types of its values, which JSON would hide.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"

	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/utils/dump"

	"example.com/case/openapi"
)

type definition struct {
	Dump         string
	Dependencies []string
}

// modelName corrects a dangling reference of openapi-gen's. It misses the model names of packages outside its inputs.
func modelName(reference string) string {
	if strings.HasPrefix(reference, "k8s.io/") {
		return util.ToRESTFriendlyName(reference)
	}
	return reference
}

func main() {
	all := map[string]definition{}
	ref := func(name string) spec.Ref { return spec.MustCreateRef("#/definitions/" + modelName(name)) }
	for name, found := range openapi.GetOpenAPIDefinitions(ref) {
		for i, dependency := range found.Dependencies {
			found.Dependencies[i] = modelName(dependency)
		}
		// ForHash sorts maps, but prints one line.
		all[name] = definition{strings.ReplaceAll(dump.ForHash(found), "} ", "}\n"), found.Dependencies}
	}
	if err := json.NewEncoder(os.Stdout).Encode(all); err != nil {
		log.Fatal(err)
	}
}
