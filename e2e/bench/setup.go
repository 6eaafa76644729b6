//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

const (
	prometheus = "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	gateway    = "sigs.k8s.io/gateway-api/apis/v1"
	module     = "example.com/bench"
)

// installPeers installs the programs that some commands run. controller-gen and code-generator have the versions in go.mod.
func (b *bench) installPeers(commands []command) {
	check(os.Setenv("GOBIN", b.peers))
	installs := map[string]command{
		b.peer("crd-ref-docs"):            {"go", "install", "github.com/elastic/crd-ref-docs@v0.3.0"},
		b.peer("kubeconform"):             {"go", "install", "github.com/yannh/kubeconform/cmd/kubeconform@v0.7.0"},
		b.peer("node_modules/.bin/cdk8s"): {"npm", "install", "--prefix", ".", "--ignore-scripts", "cdk8s-cli@2.207.60"},
	}
	for _, c := range commands {
		if name := filepath.Base(c[0]); strings.HasSuffix(name, "-gen") {
			run(".", command{"go", "install", toolPackage(name)})
		} else if _, err := os.Stat(c[0]); err != nil {
			run(b.peers, installs[c[0]])
		}
	}
}

func toolPackage(name string) string {
	switch name {
	case "controller-gen":
		return "sigs.k8s.io/controller-tools/cmd/" + name
	case "openapi-gen":
		return "k8s.io/kube-openapi/cmd/" + name
	}
	return "k8s.io/code-generator/cmd/" + name
}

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
	b.writeOlderCRDs()
}

// writeOlderCRDs writes a release in which every CRD differs: some fields have another name, and some bounds are wider.
// The changes are proved like any others, and then waived so that diff ends with status 0.
func (b *bench) writeOlderCRDs() {
	older := strings.NewReplacer(" sampleLimit:\n", " samplesAtMost:\n", " minReadySeconds:\n", " readySeconds:\n", " maximum: 65535\n", " maximum: 70000\n", "defines the", "is the")
	for _, name := range yamlFiles(b.crds) {
		b.write("older/"+filepath.Base(name), []byte(older.Replace(string(value(os.ReadFile(name))))))
	}
	b.write("waive.yaml", []byte("version: 1\ndiff: {waive: [{rule: field-removed, reason: Timing.}, {rule: bound-tightened, reason: Timing.}, {rule: rule-affected, reason: Timing.}]}\n"))
}

func yamlFiles(dir string) []string { return value(filepath.Glob(filepath.Join(dir, "*.yaml"))) }
