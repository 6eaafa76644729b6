package tsclient

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"testing"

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
	server.Install(t, crds)
	createNamespaces(t, server, "team-a", "team-b", "chaos")
	dir := newProject(t)
	site := serve(t, server, dir)
	env := []string{"PROXY_URL=" + site + "/k8s", "TEST_KUBECONFIG=" + server.Kubeconfig(t)}

	for _, file := range []string{"server.test.ts", "kubeconfig.test.ts", "chaos.test.ts"} {
		t.Run(file, func(t *testing.T) { runTests(t, dir, file, env...) })
	}
	t.Run("Chromium", func(t *testing.T) { runInChromium(t, dir, site, "custom-resources.page.ts") })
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
