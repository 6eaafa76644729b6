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

// processes are the two programs of a full server.
type processes struct {
	etcd, apiserver process
}

// StartFrom starts the kube-apiserver in a folder, which may be of another release, on the etcd in KUBEBUILDER_ASSETS.
func StartFrom(t *testing.T, folder string) *Server {
	t.Helper()
	server := &Server{Full: true}
	server.Config, server.processes = startFull(t, folder)
	server.Config.WarningHandler = rest.NoWarnings{}
	return server
}

func startFull(t *testing.T, folder string) (*rest.Config, *processes) {
	dir, token := t.TempDir(), rand.Text()
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	harness.Must(t, err)
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, []string{"localhost"})
	harness.Must(t, err)
	harness.Write(t, dir, "signing.key", string(signingKey))
	harness.Write(t, dir, "tls.crt", string(certificate))
	harness.Write(t, dir, "tls.key", string(key))
	harness.Write(t, dir, "tokens.csv", token+",admin,admin,system:masters\n")

	etcd, port := "http://127.0.0.1:"+FreePort(t), FreePort(t)
	running := &processes{}
	running.etcd = newProcess(dir, Asset("etcd"), "--data-dir=etcd", "--unsafe-no-fsync", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls=http://127.0.0.1:0")
	running.apiserver = newProcess(dir, filepath.Join(folder, "kube-apiserver"), "--etcd-servers="+etcd, "--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key", "--cert-dir=.",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port, "--endpoint-reconciler-type=none",
		"--token-auth-file=tokens.csv", "--authorization-mode=RBAC", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=https://127.0.0.1", "--service-account-key-file=signing.key", "--service-account-signing-key-file=signing.key")
	t.Cleanup(running.etcd.kill)
	t.Cleanup(running.apiserver.kill)
	running.etcd.start(t)
	running.apiserver.start(t)

	config := &rest.Config{Host: "https://127.0.0.1:" + port, BearerToken: token, QPS: -1, TLSClientConfig: rest.TLSClientConfig{CAData: certificate}}
	waitUntilReady(t, config)
	return config, running
}

func waitUntilReady(t *testing.T, config *rest.Config) {
	client := clientset.NewForConfigOrDie(config).Discovery().RESTClient()
	for _, path := range []string{"/readyz", "/api/v1/namespaces/default"} {
		eventually(t, func() error { return client.Get().AbsPath(path).Do(t.Context()).Error() })
	}
}

// Backup copies the data of a full server's etcd into the empty folder dir.
func (s *Server) Backup(t *testing.T, dir string) {
	t.Helper()
	etcd := &s.processes.etcd
	etcd.kill()
	harness.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join(etcd.dir, "etcd"))))
	etcd.start(t)
	waitUntilReady(t, s.Config)
}

// Restore restarts a full server at the same address, with the data that Backup put in dir. An empty folder resets it.
func (s *Server) Restore(t *testing.T, dir string) {
	t.Helper()
	etcd, apiserver := &s.processes.etcd, &s.processes.apiserver
	apiserver.kill()
	etcd.kill()
	data := filepath.Join(etcd.dir, "etcd")
	harness.Must(t, os.RemoveAll(data))
	harness.Must(t, os.Mkdir(data, 0o700))
	harness.Must(t, os.CopyFS(data, os.DirFS(dir)))
	etcd.start(t)
	apiserver.start(t)
	waitUntilReady(t, s.Config)
}

// process is a program that can be started again.
type process struct {
	dir, program string
	args         []string
	command      *exec.Cmd
}

func newProcess(dir, program string, args ...string) process {
	return process{dir: dir, program: program, args: args}
}

func (p *process) start(t *testing.T) {
	command := exec.Command(p.program, p.args...)
	command.Dir = p.dir
	harness.Must(t, command.Start())
	p.command = command
}

func (p *process) kill() {
	if p.command != nil {
		_ = p.command.Process.Kill()
		_ = p.command.Wait()
	}
}

// FreePort returns a port of 127.0.0.1 on which nothing listens.
func FreePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	harness.Must(t, err)
	defer func() { _ = listener.Close() }()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	harness.Must(t, err)
	return port
}
