//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// comparison is one row of the table.
type comparison struct {
	work, peer   string
	ours, theirs []command
	// runs is how many runs the medians are taken over, if not the usual number.
	runs int
	// prepare, unless it is nil, writes inputs that take too long to write for every row.
	prepare func()
}

func (b *bench) comparisons() []comparison {
	// cdk8s takes no folder; the bundle is its quickest way to import one.
	cdk8s := []command{{b.peer("node_modules/.bin/cdk8s"), "import", "bundle.yaml", "--language", "typescript", "--output", "out", "--no-save", "--no-check-upgrade"}}
	fromCRDs := []comparison{
		{work: "CRD folder to TypeScript", peer: "cdk8s import", ours: b.typeScript(b.crds), theirs: cdk8s},
		{work: "CRD bundle to TypeScript", peer: "cdk8s import", ours: b.typeScript("bundle.yaml"), theirs: cdk8s},
	}
	diff := comparison{
		work: "Diff of the CRDs", peer: "crd2x ts",
		ours: []command{{b.crd2x, "diff", b.crds, "--against", "./older", "--config", "waive.yaml"}}, theirs: b.typeScript(b.crds),
	}
	return slices.Concat(b.releases(), fromCRDs, b.fromGo("Prometheus", prometheus), b.fromGo("Gateway API", gateway),
		[]comparison{b.versions()}, b.growth(), b.validation(), []comparison{diff, b.python()})
}

func (b *bench) typeScript(input string) []command {
	return []command{{b.crd2x, "ts", input, "-o", "out"}}
}

func (b *bench) peer(name string) string { return filepath.Join(b.peers, name) }

func (b *bench) sourceOf(pkg string) string {
	list := exec.Command("go", "list", "-f", "{{.Dir}}", pkg)
	list.Dir = b.work
	return strings.TrimSpace(string(value(list.Output())))
}

const deepcopy = "{target: deepcopy, out: out/deepcopy}"

var allOutputs = []string{"{target: crd, out: out/crd}", deepcopy, "{target: client, out: out/client}"}

// config writes a config that reads a Go package, and returns its name.
func (b *bench) config(pkg, label string, outputs ...string) string {
	name := path.Base(path.Dir(pkg)) + "-" + label + ".yaml"
	b.write(name, fmt.Appendf(nil, "version: 1\ninputs: [%s]\noutputs: [%s]\n", pkg, strings.Join(outputs, ", ")))
	return name
}

func (b *bench) fromGo(name, pkg string) []comparison {
	generate := func(label string, outputs ...string) []command {
		return []command{{b.crd2x, "generate", "-c", b.config(pkg, label, outputs...)}}
	}
	controllerGen := command{b.peer("controller-gen"), "crd:generateEmbeddedObjectMeta=true", "object", "paths=" + pkg, "output:dir=out/crd"}
	generator := func(program, folder string, args ...string) command {
		return append(command{b.peer(program), "--go-header-file=empty.txt", "--output-dir=out/" + folder, "--output-pkg=" + module + "/out/" + folder}, args...)
	}
	return []comparison{
		{work: name + " Go types to validated CRDs, deepcopy and clients", peer: "controller-gen and code-generator",
			ours: generate("all", allOutputs...),
			theirs: []command{
				controllerGen,
				generator("applyconfiguration-gen", "applyconfiguration", pkg),
				generator("client-gen", "clientset", "--clientset-name=versioned", "--input-base=", "--input="+pkg, "--apply-configuration-package="+module+"/out/applyconfiguration"),
				generator("lister-gen", "listers", pkg),
				generator("informer-gen", "informers", "--versioned-clientset-package="+module+"/out/clientset/versioned", "--listers-package="+module+"/out/listers", pkg),
			}},
		{work: name + " Go types to CRDs and deepcopy, validation off", peer: "controller-gen",
			ours: generate("quick", "{target: crd, out: out/crd, noValidate: true}", deepcopy), theirs: []command{controllerGen}},
		{work: name + " Go types to Markdown", peer: "crd-ref-docs", ours: []command{{b.crd2x, "docs", pkg, "-o", "out"}},
			theirs: []command{{b.peer("crd-ref-docs"), "--config=ref-docs.yaml", "--renderer=markdown", "--source-path=" + b.sourceOf(pkg), "--output-path=out"}}},
	}
}
