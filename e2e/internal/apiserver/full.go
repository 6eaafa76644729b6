package apiserver

import (
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Asset is the path of a program in KUBEBUILDER_ASSETS, such as kubectl.
func Asset(name string) string { return filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), name) }

func startFull(t *testing.T) *rest.Config {
	dir, token := t.TempDir(), rand.Text()
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	harness.Must(t, err)
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, []string{"localhost"})
	harness.Must(t, err)
	harness.Write(t, dir, "signing.key", string(signingKey))
	harness.Write(t, dir, "tls.crt", string(certificate))
	harness.Write(t, dir, "tls.key", string(key))
	harness.Write(t, dir, "tokens.csv", token+",admin,admin,system:masters\n")

	etcd, port := "http://127.0.0.1:"+freePort(t), freePort(t)
	start(t, dir, "etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls=http://127.0.0.1:0")
	start(t, dir, "kube-apiserver", "--etcd-servers="+etcd, "--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key", "--cert-dir=.",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port, "--endpoint-reconciler-type=none",
		"--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=https://127.0.0.1", "--service-account-key-file=signing.key", "--service-account-signing-key-file=signing.key")

	config := &rest.Config{Host: "https://127.0.0.1:" + port, BearerToken: token, QPS: -1, TLSClientConfig: rest.TLSClientConfig{CAData: certificate}}
	client := clientset.NewForConfigOrDie(config).Discovery().RESTClient()
	for _, path := range []string{"/readyz", "/api/v1/namespaces/default"} {
		eventually(t, func() error { return client.Get().AbsPath(path).Do(t.Context()).Error() })
	}
	return config
}

func start(t *testing.T, dir, program string, args ...string) {
	command := exec.Command(Asset(program), args...)
	command.Dir = dir
	harness.Must(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	harness.Must(t, err)
	defer func() { _ = listener.Close() }()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	harness.Must(t, err)
	return port
}
