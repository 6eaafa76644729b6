// Package versions runs examples/versions against an API server, and the conversions of other kinds with a hub.
package versions

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var example = harness.Path("examples/versions")

func TestExampleIsCurrent(t *testing.T) {
	t.Parallel()
	harness.CRD2X(t, example, "check", "--strict")
	harness.CRD2X(t, example, "lint")
	harness.CRD2X(t, example, "validate", "config/samples")
	harness.Run(t, example, "go", "test", "-vet=off", "./api/...")
}

type backup struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            json.RawMessage   `json:"spec"`
}

func TestObjectsReadBackWhole(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	startWebhook(t, server)
	client := server.Connect(t)
	send := func(method, version, name string, body any) (got backup) {
		t.Helper()
		response := client.Send(method, "/apis/ops.example.com/"+version+"/namespaces/default/backups"+name, body)
		if !response.OK() {
			t.Fatalf("%s %s%s: %s", method, version, name, response.Body)
		}
		harness.Must(t, json.Unmarshal(response.Body, &got))
		return got
	}
	expect := func(version, name, spec string, annotations int) backup {
		t.Helper()
		object := send(http.MethodGet, version, name, nil)
		var got, want any
		harness.Must(t, yaml.Unmarshal(object.Spec, &got))
		harness.Must(t, yaml.Unmarshal([]byte(spec), &want))
		if !reflect.DeepEqual(got, want) || len(object.Metadata.Annotations) != annotations {
			t.Fatalf("%s%s is %s with %v, want %s with %d annotations", version, name, object.Spec, object.Metadata.Annotations, spec, annotations)
		}
		return object
	}

	send(http.MethodPost, "v2", "", jsonOf(t, harness.Read(t, example, "config/samples/nightly.yaml")))
	old := expect("v1", "/nightly", `{cron: 0 3 * * *, keep: 7, targets: [{bucket: europe}, {bucket: asia}, {bucket: america}]}`, 1)
	old.Spec = jsonOf(t, `{cron: 0 4 * * *, targets: [{bucket: america, prefix: new}, {bucket: africa}, {bucket: europe}]}`)
	send(http.MethodPut, "v1", "/nightly", old)
	const updated = `{schedule: 0 4 * * *, retention: {days: 30}, targets: [{bucket: america, prefix: new, encryptionKey: key-am}, {bucket: africa}, {bucket: europe, encryptionKey: key-eu}]}`
	expect("v2", "/nightly", updated, 0)
	send(http.MethodPatch, "v1", "/nightly/status", jsonOf(t, `{status: {lastRun: "2026-01-01T00:00:00Z"}}`))
	expect("v2", "/nightly", updated, 0)

	send(http.MethodPost, "v1", "", jsonOf(t, `{apiVersion: ops.example.com/v1, kind: Backup, metadata: {name: old}, spec: {cron: a, keep: 2, verbose: true}}`))
	expect("v2", "/old", `{schedule: a, retention: {count: 2}}`, 1)
	send(http.MethodPatch, "v2", "/old", jsonOf(t, `{spec: {schedule: b}}`))
	expect("v1", "/old", `{cron: b, keep: 2, verbose: true}`, 0)

	send(http.MethodPatch, "v2", "/old", jsonOf(t, `{metadata: {annotations: {ops.example.com/kept-v1: "{damaged"}}}`))
	expect("v1", "/old", `{cron: b, keep: 2}`, 0)
	send(http.MethodPatch, "v1", "/old", jsonOf(t, `{spec: {cron: c}}`))
	expect("v2", "/old", `{schedule: c, retention: {count: 2}}`, 0)
}

func jsonOf(t *testing.T, text string) json.RawMessage {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	harness.Must(t, err)
	return data
}

// startWebhook runs the example on loopback, and installs its CRD with that address.
func startWebhook(t *testing.T, server *apiserver.Server) {
	const host = "127.0.0.1"
	dir, port := t.TempDir(), apiserver.FreePort(t)
	certificate, key, err := cert.GenerateSelfSignedCertKey(host, nil, nil)
	harness.Must(t, err)
	harness.Write(t, dir, "tls.crt", string(certificate))
	harness.Write(t, dir, "tls.key", string(key))
	binary, address := filepath.Join(dir, "webhook.exe"), net.JoinHostPort(host, port)
	harness.Run(t, example, "go", "build", "-o", binary, ".")

	var log bytes.Buffer
	webhook := exec.Command(binary, "--kubeconfig", server.Kubeconfig(t), "--host", host, "--port", port, "--cert-dir", dir)
	webhook.Stderr = &log
	harness.Must(t, webhook.Start())
	t.Cleanup(func() {
		_ = webhook.Process.Kill() // it may have stopped already
		_ = webhook.Wait()
		if t.Failed() {
			t.Log(&log)
		}
	})
	harness.Must(t, wait.PollUntilContextTimeout(t.Context(), 50*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil, nil
	}))

	crds := t.TempDir()
	harness.CRD2X(t, example, "crd", "./api/...", "-o", crds, "--conversion-url", "https://"+address+"/convert", "--conversion-ca-bundle", filepath.Join(dir, "tls.crt"))
	server.Install(t, filepath.Join(crds, "*.yaml"))
}
