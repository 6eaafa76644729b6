package tsclient

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestAgainstServer(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	createNamespaces(t, server, "team-a", "team-b", "chaos")
	t.Run("custom resources", func(t *testing.T) { useCustomResources(t, server) })
	t.Run("deployments", func(t *testing.T) { useDeployments(t, server) })
}

func useCustomResources(t *testing.T, server *apiserver.Server) {
	server.Install(t, crds, "testdata/ledgers.yaml")
	dir := newProject(t)
	writeCertificate(t, dir)
	site := serve(t, server, dir)
	env := []string{"PROXY_URL=" + site + "/k8s", "TEST_KUBECONFIG=" + server.Kubeconfig(t)}

	for _, file := range []string{"server.test.ts", "writes.test.ts", "kubeconfig.test.ts", "chaos.test.ts"} {
		t.Run(file, func(t *testing.T) { runTests(t, dir, file, env...) })
	}
	t.Run("Chromium", func(t *testing.T) { runInChromium(t, dir, site, "custom-resources.page.ts") })
}

func useDeployments(t *testing.T, server *apiserver.Server) {
	server.RequireFull(t)
	inputs := t.TempDir()
	for _, group := range []string{"apps", "authorization.k8s.io"} {
		harness.Write(t, inputs, group+".json", harness.Run(t, inputs, apiserver.Asset("kubectl"), "--kubeconfig", server.Kubeconfig(t),
			"get", "--raw", "/openapi/v3/apis/"+group+"/v1"))
	}
	dir := newProject(t, inputs)
	site := serve(t, server, dir)

	harness.Write(t, dir, "tsconfig.json", fmt.Sprintf(tsconfig, forNode, "deployments.page.ts"))
	harness.TSC(t, dir, "typescript7")
	runTests(t, dir, "deployments.test.ts", "PROXY_URL="+site+"/k8s")
	t.Run("Chromium", func(t *testing.T) { runInChromium(t, dir, site, "deployments.page.ts") })
}

// writeCertificate writes local.crt and local.key, which are good for either end of a connection to 127.0.0.1.
func writeCertificate(t *testing.T, dir string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	harness.Must(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "local"}, IPAddresses: []net.IP{{127, 0, 0, 1}}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	harness.Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	harness.Must(t, err)
	harness.Write(t, dir, "local.crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	harness.Write(t, dir, "local.key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

func createNamespaces(t *testing.T, server *apiserver.Server, names ...string) {
	t.Helper()
	if !server.Full {
		return // the CRD server takes any namespace
	}
	namespaces := kubernetes.NewForConfigOrDie(server.Config).CoreV1().Namespaces()
	for _, name := range names {
		_, err := namespaces.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
		harness.Must(t, err)
	}
}

// serve starts a site with the files of dir, and under /k8s a reverse proxy that signs in to the server. It returns the URL.
func serve(t *testing.T, server *apiserver.Server, dir string) string {
	t.Helper()
	upstream, err := url.Parse(server.Config.Host)
	harness.Must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(upstream)
	proxy.Transport, err = rest.TransportFor(server.Config)
	harness.Must(t, err)
	mux := http.NewServeMux()
	mux.Handle("/k8s/", http.StripPrefix("/k8s", proxy))
	mux.Handle("/", http.FileServer(http.Dir(dir)))
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site.URL
}

// chromium returns the variable that names the browser.
func chromium(t *testing.T) string {
	t.Helper()
	harness.Full(t)
	path := os.Getenv("CHROMIUM")
	if path == "" {
		var err error
		path, err = exec.LookPath("chromium")
		harness.Must(t, err)
	}
	return "CHROMIUM=" + path
}

// runInChromium calls the function run of a module in a page of the site.
func runInChromium(t *testing.T, dir, site, module string) {
	t.Helper()
	browser := chromium(t)
	esbuild(t, dir, module, "--platform=browser", "--outfile=page.js")
	runTests(t, dir, "browser.test.ts", browser, "PAGE_URL="+site)
}
