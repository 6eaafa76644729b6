package scaffold

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// generator is a program of code-generator, or a generator of controller-gen.
type generator struct {
	// target is "" if crd2x has no counterpart. part is the folder that it writes in a client.
	name, target, part string
}

var generators = []generator{
	{name: "object", target: "deepcopy"},
	{name: "crd", target: "crd"},
	{name: "rbac", target: "rbac"},
	{name: "webhook", target: "webhook"},
	{name: "applyconfiguration", target: "client"},
	{name: "schemapatch"},
	{name: "deepcopy-gen", target: "deepcopy"},
	{name: "register-gen", target: "register"},
	{name: "client-gen", target: "client", part: "clientset"},
	{name: "lister-gen", target: "client", part: "listers"},
	{name: "informer-gen", target: "client", part: "informers"},
	{name: "applyconfiguration-gen", target: "client", part: "applyconfiguration"},
	{name: "conversion-gen", target: "conversion"},
	{name: "defaulter-gen", target: "defaults"},
	{name: "openapi-gen", target: "openapi"},
	{name: "validation-gen"},
}

func generatorNamed(name string) generator {
	if at := slices.IndexFunc(generators, func(g generator) bool { return g.name == name }); at >= 0 {
		return generators[at]
	}
	return generator{name: name}
}

// tools are the programs to look for in scripts.
func tools() []string {
	names := []string{"controller-gen", "generate-groups.sh", "generate-internal-groups.sh", "kustomize", "kubectl", "yq", "sed"}
	for _, g := range generators {
		if strings.HasSuffix(g.name, "-gen") {
			names = append(names, g.name)
		}
	}
	return names
}

// step is one generator's share of a call. Its paths start at the top, and are empty where they are unknown.
type step struct {
	generator
	patterns     []string
	out          string
	header, year string
	settings     settings
	// foreign are the inputs in other modules.
	foreign []string
	// unsupported names the options that crd2x has no counterpart for.
	unsupported []string
}

// stepsOf is empty for a call that generates nothing.
func (p *project) stepsOf(call *calls.Call) []step {
	switch call.Program {
	case "controller-gen":
		return p.controllerGenSteps(call)
	case "generate-groups.sh", "generate-internal-groups.sh":
		return p.groupsSteps(call)
	}
	if function, ok := strings.CutPrefix(call.Program, "kube::codegen::gen_"); ok {
		return p.kubeCodegenSteps(call, function)
	}
	if strings.HasSuffix(call.Program, "-gen") && slices.Contains(tools(), call.Program) {
		return p.singleSteps(call)
	}
	return nil
}
