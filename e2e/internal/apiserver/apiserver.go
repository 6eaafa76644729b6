// Package apiserver starts a real Kubernetes API server on 127.0.0.1 for a test: kube-apiserver when
// KUBEBUILDER_ASSETS names a folder with it and etcd, and otherwise the CRD server from the Go modules.
package apiserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	"k8s.io/apiextensions-apiserver/test/integration/fixtures"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/apiserver/pkg/storage/etcd3/testserver"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/klog/v2"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Server is a running API server.
type Server struct {
	// Config has a bearer token with all rights.
	Config *rest.Config
	// Full means kube-apiserver, which has built-in kinds, namespaces (only "default" at first) and RBAC.
	Full bool

	processes *processes
}

// Start starts a server, and stops it when the test ends. That takes seconds, so subtests should share one.
func Start(t *testing.T) *Server {
	t.Helper()
	server := &Server{Full: os.Getenv("KUBEBUILDER_ASSETS") != ""}
	if server.Full {
		server.Config, server.processes = startFull(t, os.Getenv("KUBEBUILDER_ASSETS"))
	} else {
		server.Config = startEmbedded(t)
	}
	server.Config.QPS, server.Config.WarningHandler = -1, rest.NoWarnings{}
	return server
}

// StartFull starts kube-apiserver, or skips the test.
func StartFull(t *testing.T) *Server {
	t.Helper()
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("KUBEBUILDER_ASSETS is not set")
	}
	return Start(t)
}

// RequireFull skips the test unless the server is kube-apiserver.
func (s *Server) RequireFull(t *testing.T) {
	t.Helper()
	if !s.Full {
		t.Skip("KUBEBUILDER_ASSETS is not set")
	}
}

// starting guards the environment variables through which the fixture is set up.
var starting sync.Mutex

func startEmbedded(t *testing.T) *rest.Config {
	starting.Lock()
	defer starting.Unlock()
	klog.LogToStderr(false)
	klog.SetOutput(io.Discard)
	harness.Must(t, os.Setenv("KUBE_INTEGRATION_ETCD_URL", testserver.RunEtcd(t, nil).Endpoints()[0]))
	// Under -trimpath the fixture cannot find its certificates in the module cache, unless told as Bazel would tell it.
	if _, file, _, _ := runtime.Caller(0); !filepath.IsAbs(file) {
		harness.Must(t, os.Setenv("TEST_SRCDIR", strings.TrimSpace(harness.Run(t, ".", "go", "env", "GOMODCACHE"))))
		harness.Must(t, os.Setenv("TEST_WORKSPACE", "."))
	}
	stop, config, _, err := fixtures.StartDefaultServer(t)
	harness.Must(t, err)
	t.Cleanup(stop)
	return rest.CopyConfig(config)
}

// Kubeconfig writes a kubeconfig for the server, with the one context "test", and returns its path.
func (s *Server) Kubeconfig(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "kubeconfig")
	harness.Must(t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: s.Config.Host, CertificateAuthorityData: s.Config.CAData, TLSServerName: s.Config.ServerName}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {Token: s.Config.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, path))
	return path
}

// Install creates the CRDs in the files that the globs match, and waits until they are served.
func (s *Server) Install(t *testing.T, globs ...string) {
	t.Helper()
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, glob := range globs {
		files, err := filepath.Glob(glob)
		if err != nil || len(files) == 0 {
			t.Fatalf("no file matches %s", glob)
		}
		for _, file := range files {
			crds = append(crds, readCRDs(t, file)...)
		}
	}
	for _, crd := range crds {
		_, err := clientset.NewForConfigOrDie(s.Config).ApiextensionsV1().CustomResourceDefinitions().Create(t.Context(), crd, metav1.CreateOptions{})
		harness.Must(t, err)
	}
	for _, crd := range crds {
		for _, version := range crd.Spec.Versions {
			if version.Served {
				resource := schema.GroupVersionResource{Group: crd.Spec.Group, Version: version.Name, Resource: crd.Spec.Names.Plural}
				eventually(t, func() error {
					_, err := dynamic.NewForConfigOrDie(s.Config).Resource(resource).List(t.Context(), metav1.ListOptions{})
					return err
				})
			}
		}
	}
}

func readCRDs(t *testing.T, path string) []*apiextensionsv1.CustomResourceDefinition {
	file, err := os.Open(path)
	harness.Must(t, err)
	defer func() { _ = file.Close() }()
	var crds []*apiextensionsv1.CustomResourceDefinition
	for decoder := yaml.NewYAMLOrJSONDecoder(file, 4096); ; {
		crd := &apiextensionsv1.CustomResourceDefinition{}
		err := decoder.Decode(crd)
		if errors.Is(err, io.EOF) {
			return crds
		}
		harness.Must(t, err)
		if crd.Kind == "CustomResourceDefinition" {
			crds = append(crds, crd)
		}
	}
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	var last error
	if wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, 3*time.Minute, true, func(context.Context) (bool, error) {
		last = try()
		return last == nil, nil
	}) != nil {
		t.Fatal(fmt.Errorf("timed out: %w", last))
	}
}
