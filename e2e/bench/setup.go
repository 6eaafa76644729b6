//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

const (
	prometheus = "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	gateway    = "sigs.k8s.io/gateway-api/apis/v1"
	module     = "example.com/bench"
)

// installPeers installs the programs that some commands run. controller-gen and code-generator have the versions in go.mod.
func (b *bench) installPeers(commands []command) {
	check(os.MkdirAll(b.peers, 0o777))
	check(os.Setenv("GOBIN", b.peers))
	installs := map[string]command{
		b.peer("crd-ref-docs"):            {"go", "install", "github.com/elastic/crd-ref-docs@v0.3.0"},
		b.peer("kubeconform"):             {"go", "install", "github.com/yannh/kubeconform/cmd/kubeconform@v0.7.0"},
		b.peer("node_modules/.bin/cdk8s"): {"npm", "install", "--prefix", ".", "--ignore-scripts", "cdk8s-cli@2.207.60"},
	}
	for _, c := range commands {
		if c[0] == b.peer("controller-gen") {
			run(".", command{"go", "install", "tool"})
		} else if _, err := os.Stat(c[0]); err != nil {
			run(b.peers, installs[c[0]])
		}
	}
}

var groupLine = regexp.MustCompile(`(?m)^(  group: |  name: [a-z0-9]+\.)`)

func (b *bench) prepareInputs() {
	_, requirements, _ := bytes.Cut(value(os.ReadFile("go.mod")), []byte("\n"))
	b.write("go.mod", append([]byte("module "+module+"\n"), requirements...))
	b.write("go.sum", value(os.ReadFile("go.sum")))
	b.write("empty.txt", nil)
	b.write("ref-docs.yaml", []byte("processor: {}\n"))
	if b.crds == "" {
		b.crds = filepath.Join(b.work, "crds")
		run(b.work, command{b.crd2x, "crd", prometheus, "-o", b.crds})
	}
	var bundle []byte
	for _, name := range yamlFiles(b.crds) {
		bundle = append(append(bundle, "\n---\n"...), value(os.ReadFile(name))...)
	}
	b.write("bundle.yaml", bundle)

	originals := yamlFiles(b.crds)
	if b.corpus != "" {
		originals = yamlFiles(filepath.Join(b.corpus, "*", "crds"))
	}
	for number := range 10 {
		for i, name := range originals {
			b.write(fmt.Sprintf("copies/%d/%d.yaml", number, i), groupLine.ReplaceAll(value(os.ReadFile(name)), fmt.Appendf(nil, "${1}copy%d.", number)))
		}
	}
}

func yamlFiles(dir string) []string { return value(filepath.Glob(filepath.Join(dir, "*.yaml"))) }
