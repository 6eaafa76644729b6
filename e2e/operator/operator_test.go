// Package operator runs examples/operator as its README says.
package operator

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var example = harness.Path("examples/operator")

func TestGeneratedFilesAreCurrent(t *testing.T) {
	t.Parallel()
	harness.CRD2X(t, example, "check", "--strict")
	t.Run("go generate", func(t *testing.T) {
		harness.Full(t)
		if said := harness.Run(t, example, "go", "generate", "./..."); strings.Count(said, "up to date") != 4 {
			t.Errorf("go generate said:\n%s", said)
		}
	})
}

func TestControllerWorksUnderTheGeneratedRole(t *testing.T) {
	t.Parallel()
	server := apiserver.StartFull(t)
	admin := []string{"--kubeconfig", server.Kubeconfig(t), "--cache-dir", t.TempDir()}
	kubectl := func(args ...string) string {
		return strings.TrimSpace(harness.Run(t, example, apiserver.Asset("kubectl"), append(args, admin...)...))
	}
	eventually := func(want string, args ...string) {
		t.Helper()
		var got string
		if wait.PollUntilContextTimeout(t.Context(), 200*time.Millisecond, 2*time.Minute, true, func(context.Context) (bool, error) {
			got = kubectl(append([]string{"get", "--ignore-not-found"}, args...)...)
			return got == want, nil
		}) != nil {
			t.Fatalf("%q: got %q, want %q", args, got, want)
		}
	}
	kubectl("apply", "-f", "config/crd", "-f", "config/rbac")
	eventually("True", "crd/webapps.web.example.com", "-o", `go-template={{range .status.conditions}}{{if eq .type "Established"}}{{.status}}{{end}}{{end}}`)
	kubectl("apply", "-f", "config/samples")

	account := apiserver.Server{Config: rest.CopyConfig(server.Config)}
	account.Config.BearerToken = kubectl("create", "token", "webapp-operator")
	kubeconfig := account.Kubeconfig(t)
	said, _ := exec.Command(apiserver.Asset("kubectl"), "--kubeconfig", kubeconfig, "--cache-dir", t.TempDir(), "get", "secrets").CombinedOutput()
	if !bytes.Contains(said, []byte("Forbidden")) {
		t.Fatalf("the account has more than its role: %s", said)
	}
	stop := startOperator(t, kubeconfig)

	eventually("2 nginx:1.27 checkout UTC", "deployment/shop", "-o",
		"jsonpath={.spec.replicas} {.spec.template.spec.containers[0].image} {.spec.template.metadata.labels.team} {.spec.template.spec.containers[0].env[0].value}")
	eventually("checkout shop 80", "service/shop", "-o", `jsonpath={.metadata.labels.team} {.spec.selector.web\.example\.com/app} {.spec.ports[0].targetPort}`)
	kubectl("patch", "webapp/shop", "--type=merge", "-p", `{"spec":{"replicas":5}}`)
	eventually("5", "deployment/shop", "-o", "jsonpath={.spec.replicas}")
	eventually("2", "webapp/shop", "-o", "jsonpath={.status.observedGeneration}")
	if log := stop(); strings.Contains(log, "forbidden") {
		t.Errorf("the role lacks a right:\n%s", log)
	}
}

// startOperator builds and starts the example. stop returns its log.
func startOperator(t *testing.T, kubeconfig string) (stop func() string) {
	binary := filepath.Join(t.TempDir(), "operator.exe")
	harness.Run(t, example, "go", "build", "-o", binary, ".")
	var log bytes.Buffer
	operator := exec.Command(binary, "--kubeconfig", kubeconfig)
	operator.Stderr = &log
	harness.Must(t, operator.Start())
	stop = func() string {
		_ = operator.Process.Kill() // it may have stopped already
		_ = operator.Wait()
		return log.String()
	}
	t.Cleanup(func() {
		if said := stop(); t.Failed() {
			t.Log(said)
		}
	})
	return stop
}
