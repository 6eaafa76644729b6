package main

import (
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/golden"
)

func TestFetchLimitFlagAppliesToTheAPIOfTheConfig(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("SSL_CERT_FILE works on Linux only")
	}
	t.Parallel()
	const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vms.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Vm, plural: vms}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`
	overOneMiB := strings.Repeat("# "+strings.Repeat("x", 1021)+"\n", 1100)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, crd+overOneMiB)
	}))
	defer server.Close()
	dir := t.TempDir()
	golden.WriteTree(t, dir, map[string][]byte{
		"ca.pem":     pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
		"vm.yaml":    []byte("apiVersion: example.com/v1\nkind: Vm\nmetadata: {name: a}\n"),
		"crd2x.yaml": []byte("version: 1\nfetchLimit: 1\nmanifests: [vm.yaml]\ninputs: ['" + server.URL + "/crd.yaml']\n"),
	})
	execute(t, dir, "sh", "-c", "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test")
	run := func(line string) (string, error) {
		command := crd2x(dir, strings.Fields(line))
		command.Env = append(command.Environ(), "SSL_CERT_FILE=ca.pem", "CRD2X_CACHE="+t.TempDir())
		printed, err := command.CombinedOutput()
		return string(printed), err
	}

	for _, line := range []string{"validate vm.yaml", "diff --against HEAD"} {
		if printed, err := run(line); err == nil || !strings.Contains(printed, "1 MiB") {
			t.Errorf("%s: want the config's limit to refuse the CRD, got %v:\n%s", line, err, printed)
		}
		if printed, err := run(line + " --fetch-limit 2"); err != nil {
			t.Errorf("%s: want the flag to raise the limit, got %v:\n%s", line, err, printed)
		}
	}
}
