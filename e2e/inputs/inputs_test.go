// Package inputs reads from servers that the tests start: a real API server, and plain HTTP and HTTPS ones.
package inputs

import (
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// session runs crd2x where it can find no cluster but the test's own.
type session struct {
	*testing.T
	dir string
	env []string
}

func newSession(t *testing.T, kubeconfig string) session {
	dir := t.TempDir()
	return session{t, dir, []string{"HOME=" + dir, "USERPROFILE=" + dir, "KUBECONFIG=" + kubeconfig, "KUBERNETES_SERVICE_HOST=", "NO_PROXY=*"}}
}

func (s session) try(args ...string) (string, error) {
	command := exec.Command(harness.Binary(s), args...)
	command.Dir, command.Env = s.dir, append(os.Environ(), s.env...)
	out, err := command.CombinedOutput()
	return string(out), err
}

func (s session) run(args ...string) {
	s.Helper()
	if out, err := s.try(args...); err != nil {
		s.Fatalf("%q: %v\n%s", args, err, out)
	}
}

func (s session) fails(want string, args ...string) {
	s.Helper()
	if out, err := s.try(append(args, "-o", "failed")...); err == nil || !strings.Contains(out, want) {
		s.Errorf("%q: got %v\n%s\nwant a failure with %q", args, err, out, want)
	}
}

func (s session) has(file string, wants ...string) {
	s.Helper()
	text := harness.Read(s, s.dir, file)
	for _, want := range wants {
		if !strings.Contains(text, want) {
			s.Errorf("%s lacks %s", file, want)
		}
	}
}

func TestCluster(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	t.Run("built-in groups, before there is a CRD", func(t *testing.T) { readBuiltInGroups(t, server) })
	crds := harness.Path("testdata/cases/*/crd.yaml")
	server.Install(t, crds)
	t.Run("gives what the files give", func(t *testing.T) { compareWithFiles(t, server, crds) })
	t.Run("takes credentials from a program", func(t *testing.T) { logInWithProgram(t, server) })
}

func compareWithFiles(t *testing.T, server *apiserver.Server, crds string) {
	s := newSession(t, server.Kubeconfig(t))
	s.run("ts", crds, "-o", "gen")
	s.run("ts", "--cluster", "--strict", "-o", "gen", "--check")
	harness.Write(t, s.dir, "crd2x.yaml", "version: 1\ncluster: true\ncontext: test\noutputs: [{target: ts, out: gen}]")
	s.run("check")
	s.fails(`did you mean "test"?`, "ts", "--cluster", "--context", "tesst")
	s.fails("--cluster-groups", "ts", "--cluster", "--only", "apps")
	if !server.Full {
		return // the embedded server publishes no OpenAPI
	}
	// The server publishes a CRD's OpenAPI a moment after it serves the resource.
	var out string
	if wait.ExponentialBackoff(wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Steps: 9}, func() (bool, error) {
		out, _ = s.try("ts", "--cluster", "--cluster-groups", "example.com/v1", "--strict", "-o", "published")
		published, _ := os.ReadFile(filepath.Join(s.dir, "published", "index.ts"))
		const entry = `"example.com/v1/`
		return strings.Count(string(published), entry) == strings.Count(harness.Read(t, s.dir, "gen", "index.ts"), entry), nil
	}) != nil {
		t.Fatalf("not all kinds were read: %s", out)
	}
	s.has("published/example.com/v1.ts", `meta.Resource<Beacon, "Cluster", never> =`, `meta.Resource<Ferry, "Namespaced", "status"> =`,
		`plural: "cacti"`, `listKind: "CactusCollection"`, "fuel: string | null;", "outlet: number | string;", "export type ParcelSpec = meta.ExactlyOne<")
}

const deployment = `
import { Deployment, type StatefulSet } from "./gen/apps/v1.js";
import type { Container } from "./gen/core/v1.js";

const container: Container = { name: "a", ports: [{ containerPort: 80 }], resources: { limits: { cpu: 0.5, memory: "1Gi" } } };
const pods = { selector: { matchLabels: { a: "b" } }, template: { spec: { containers: [container] } } };
export const web: Deployment = { apiVersion: "apps/v1", kind: "Deployment", metadata: {}, spec: { ...pods, strategy: { rollingUpdate: { maxSurge: "5%" } } } };
export const set: StatefulSet["spec"] = { ...pods, serviceName: "a", volumeClaimTemplates: [{ metadata: { name: "a" } }] };
export const scope: "Namespaced" = Deployment.scope;
// @ts-expect-error a container needs a name, although the document gives "" as its default
export const nameless: Container = {};
`

func readBuiltInGroups(t *testing.T, server *apiserver.Server) {
	server.RequireFull(t)
	s := newSession(t, server.Kubeconfig(t))
	s.dir = harness.NodeProject(t)
	s.fails("holds no CRD", "ts", "--cluster")
	s.fails(`did you mean "apps"?`, "ts", "--cluster", "--cluster-groups", "appps")
	s.run("ts", "--cluster", "--cluster-groups", "apps/v1,core,rbac.authorization.k8s.io,apiextensions.k8s.io", "--zod", "--strict", "-o", "gen")
	s.has("gen/apps/v1.ts", `meta.Resource<Deployment, "Namespaced", "scale" | "status"> =`, `plural: "deployments"`)
	s.has("gen/core/v1.ts", `meta.Resource<Node, "Cluster", "status"> =`, `meta.Resource<ComponentStatus, "Cluster", never, "get" | "list"> =`, `plural: "endpoints"`)
	harness.Write(t, s.dir, "use.ts", deployment)
	harness.Write(t, s.dir, "tsconfig.json", `{"compilerOptions": {"strict": true, "noEmit": true, "module": "nodenext", "types": [], "exactOptionalPropertyTypes": true, "skipLibCheck": true}}`)
	harness.TSC(t, s.dir, "typescript7")

	for _, path := range []string{"/openapi/v3/apis/apps/v1", "/openapi/v2"} {
		harness.Write(t, s.dir, "api.json", harness.Run(t, s.dir, apiserver.Asset("kubectl"), "--kubeconfig", server.Kubeconfig(t), "--cache-dir", t.TempDir(), "get", "--raw", path))
		s.run("ts", "api.json", "--strict", "-o", "raw")
		s.has("raw/apps/v1.ts", `meta.Resource<Deployment, "Namespaced", "scale" | "status"> =`, "template: coreV1.PodTemplateSpec;")
	}
}

// kubeconfigFor writes a kubeconfig with one context, which is not the current one.
func kubeconfigFor(t *testing.T, server string) string {
	dir := t.TempDir()
	harness.Write(t, dir, "config", fmt.Sprintf("clusters: [{name: c, cluster: {server: %q}}]\ncontexts: [{name: mine, context: {cluster: c}}]", server))
	return filepath.Join(dir, "config")
}

func TestNothingIsContactedUnasked(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("got a request for %s", r.URL) }))
	defer server.Close()
	s := newSession(t, kubeconfigFor(t, server.URL))
	s.run("ts", harness.Path("testdata/cases/nullable/crd.yaml"), "-o", "gen")
	s.fails("no current context", "ts", "--cluster")
	s.fails("only https", "ts", server.URL+"/crds.yaml")
	harness.Write(t, s.dir, "api.yaml", "swagger: '2.0'\ndefinitions: {A: {$ref: '"+server.URL+"/a.json#/A'}}")
	s.fails("api.yaml:2:25: error: the reference", "ts", "api.yaml")

	// client-go takes KUBERNETES_MASTER in place of localhost:8080, so a fallback would come here.
	s = newSession(t, filepath.Join(t.TempDir(), "missing"))
	s.env = append(s.env, "KUBERNETES_MASTER="+server.URL)
	s.fails("there is no kubeconfig", "ts", "--cluster")
}

func TestClusterIsReadInPagesAndOnce(t *testing.T) {
	t.Parallel()
	const crd = `{"metadata":{"name":"%[1]ss.example.com"},"spec":{"group":"example.com","scope":"Cluster","names":{"kind":"%[1]s","plural":"%[1]ss"},
		"versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":{"type":"object"}}}]}}`
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		kind, next := "first", "more"
		requests.Add(1)
		if r.Method != http.MethodGet || !strings.HasPrefix(r.URL.Path, "/proxy/apis/") {
			w.WriteHeader(http.StatusForbidden)
			return
		} else if r.URL.Query().Get("continue") == next {
			kind, next = "second", ""
		}
		_, _ = fmt.Fprintf(w, `{"kind":"CustomResourceDefinitionList","metadata":{"continue":%q},"items":[%s]}`, next, fmt.Sprintf(crd, kind))
	}))
	defer server.Close()
	s := newSession(t, kubeconfigFor(t, server.URL+"/proxy"))
	harness.Write(t, s.dir, "crd2x.yaml", "version: 1\ncluster: true\ncontext: mine\noutputs: [{target: ts, out: gen}, {target: jsonschema, out: schemas}]")
	s.run("generate")
	s.has("gen/index.ts", "example.com/v1/first", "example.com/v1/second")
	if requests.Load() != 2 {
		t.Errorf("%d requests, want 2", requests.Load())
	}
	s.fails("403 Forbidden", "ts", "--cluster", "--context", "mine", "--cluster-groups", "apps")
}

func logInWithProgram(t *testing.T, server *apiserver.Server) {
	kubeconfig := server.Kubeconfig(t)
	config, err := clientcmd.LoadFromFile(kubeconfig)
	harness.Must(t, err)
	user := config.AuthInfos[config.Contexts[config.CurrentContext].AuthInfo]
	token := user.Token
	login := func(script string) {
		*user = clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
			APIVersion: "client.authentication.k8s.io/v1", Command: "node", Args: []string{"-e", script}, InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
		}}
		harness.Must(t, clientcmd.WriteToFile(*config, kubeconfig))
	}
	s := newSession(t, kubeconfig)
	login(fmt.Sprintf(`console.log(JSON.stringify({apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential", status: {token: %q}}))`, token))
	s.run("ts", "--cluster", "-o", "gen")
	s.has("gen/index.ts", "example.com/v1/Lantern")
	login("process.exit(3)")
	s.fails("exit code 3", "ts", "--cluster")
}

func TestURL(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("SSL_CERT_FILE works on Linux only")
	}
	file := harness.Path("testdata/cases/nullable/crd.yaml")
	bundle := harness.Read(t, file)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stalls" {
			<-r.Context().Done()
		}
		_, _ = io.WriteString(w, map[string]string{"/crds.yaml": bundle, "/broken.yaml": "a: 1\na: 2", "/large": strings.Repeat("#", 1<<20+1)}[r.URL.Path])
	}))
	defer server.Close()
	s := newSession(t, filepath.Join(t.TempDir(), "missing"))
	s.fails("certificate", "ts", server.URL+"/crds.yaml")
	harness.Write(t, s.dir, "ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	s.env = append(s.env, "SSL_CERT_FILE=ca.pem", "CRD2X_CACHE="+t.TempDir())

	s.run("ts", file, "-o", "gen")
	harness.Write(t, s.dir, "crd2x.yaml", fmt.Sprintf("version: 1\nfetchTimeout: 30\ninputs:\n- %s/crds.yaml#sha256=%x\noutputs: [{target: ts, out: gen}]", server.URL, sha256.Sum256([]byte(bundle))))
	s.run("check")
	s.fails("not the pinned", "ts", server.URL+"/crds.yaml#sha256="+strings.Repeat("0", 64))
	s.fails(server.URL+"/broken.yaml:2:1: error: duplicate key \"a\", first set on line 1\n  2 | a: 2", "ts", server.URL+"/broken.yaml?token=secret")
	s.fails("limit of 1 MiB", "ts", server.URL+"/large", "--fetch-limit", "1")
	s.fails("limit of 1s", "ts", server.URL+"/stalls", "--fetch-timeout", "1")
	server.Close()
	s.run("check")
	if _, err := fs.Stat(os.DirFS(s.dir), "failed"); err == nil {
		t.Error("a failed run wrote files")
	}
}
