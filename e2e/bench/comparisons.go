//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

type comparison struct {
	work, peer   string
	ours, theirs []command
}

func (b *bench) comparisons() []comparison {
	typeScript := func(input string) []command { return []command{{b.crd2x, "ts", input, "-o", "out"}} }
	// cdk8s takes no folder; the bundle is its quickest way to import one.
	cdk8s := []command{{b.peer("node_modules/.bin/cdk8s"), "import", "bundle.yaml", "--language", "typescript", "--output", "out", "--no-save", "--no-check-upgrade"}}
	all := []comparison{
		{"CRD folder to TypeScript", "cdk8s import", typeScript(b.crds), cdk8s},
		{"CRD bundle to TypeScript", "cdk8s import", typeScript("bundle.yaml"), cdk8s},
	}
	all = append(all, b.fromGo("Prometheus", prometheus)...)
	all = append(all, b.fromGo("Gateway API", gateway)...)
	all = append(all, b.versions())
	all = append(all, b.validation()...)
	all = append(all, comparison{"Diff of the CRDs", "crd2x ts", []command{{b.crd2x, "diff", b.crds, "--against", "./older", "--config", "waive.yaml"}}, typeScript(b.crds)})
	return append(all, comparison{"Ten copies to TypeScript", "one copy", typeScript("copies"), typeScript("copies/0")}, b.python())
}

func (b *bench) peer(name string) string { return filepath.Join(b.peers, name) }

func (b *bench) sourceOf(pkg string) string {
	list := exec.Command("go", "list", "-f", "{{.Dir}}", pkg)
	list.Dir = b.work
	return strings.TrimSpace(string(value(list.Output())))
}

func (b *bench) fromGo(name, pkg string) []comparison {
	generate := func(config string, outputs ...string) []command {
		config = path.Base(path.Dir(pkg)) + "-" + config + ".yaml"
		b.write(config, fmt.Appendf(nil, "version: 1\ninputs: [%s]\noutputs: [%s]\n", pkg, strings.Join(outputs, ", ")))
		return []command{{b.crd2x, "generate", "-c", config}}
	}
	const deepcopy = "{target: deepcopy, out: out/deepcopy}"
	controllerGen := command{b.peer("controller-gen"), "crd:generateEmbeddedObjectMeta=true", "object", "paths=" + pkg, "output:dir=out/crd"}
	generator := func(program, folder string, args ...string) command {
		return append(command{b.peer(program), "--go-header-file=empty.txt", "--output-dir=out/" + folder, "--output-pkg=" + module + "/out/" + folder}, args...)
	}
	return []comparison{
		{name + " Go types to validated CRDs, deepcopy and clients", "controller-gen and code-generator",
			generate("all", "{target: crd, out: out/crd}", deepcopy, "{target: client, out: out/client}"),
			[]command{
				controllerGen,
				generator("applyconfiguration-gen", "applyconfiguration", pkg),
				generator("client-gen", "clientset", "--clientset-name=versioned", "--input-base=", "--input="+pkg, "--apply-configuration-package="+module+"/out/applyconfiguration"),
				generator("lister-gen", "listers", pkg),
				generator("informer-gen", "informers", "--versioned-clientset-package="+module+"/out/clientset/versioned", "--listers-package="+module+"/out/listers", pkg),
			}},
		{name + " Go types to CRDs and deepcopy, validation off", "controller-gen",
			generate("quick", "{target: crd, out: out/crd, noValidate: true}", deepcopy), []command{controllerGen}},
		{name + " Go types to Markdown", "crd-ref-docs", []command{{b.crd2x, "docs", pkg, "-o", "out"}},
			[]command{{b.peer("crd-ref-docs"), "--config=ref-docs.yaml", "--renderer=markdown", "--source-path=" + b.sourceOf(pkg), "--output-path=out"}}},
	}
}
