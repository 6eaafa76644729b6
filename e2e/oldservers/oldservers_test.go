// Package oldservers holds `lint --kube-version` to the answers of real servers.
package oldservers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

type report struct {
	Findings []struct{ Rule, File, Message string }
	Cost     []struct {
		Group        string
		Cost, Budget float64
		Rules        []struct {
			Cost, Budget float64
			Fit          []struct {
				Path, Keyword string
				Limit         int64
			}
		}
	}
	OldestServers []struct{ Group, KubeVersion string }
}

func writeCases(t *testing.T) string {
	dir := t.TempDir()
	for _, c := range cases {
		harness.Write(t, dir, c.name+".yaml", c.manifest())
	}
	return dir
}

func lint(t *testing.T, dir, version string) report {
	out, err := harness.Command(dir, harness.Binary(t), "lint", ".", "--cost", "--kube-version", version, "--format", "json").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		t.Fatalf("lint should find something: %v\n%s", err, out)
	}
	var r report
	harness.Must(t, json.Unmarshal(out, &r))
	return r
}

// says reports whether a finding on the case starts with the text.
func (r report) says(c serverCase, text string) bool {
	for _, f := range r.Findings {
		if filepath.Base(f.File) == c.name+".yaml" && strings.HasPrefix(f.Message, text) {
			return true
		}
	}
	return false
}

func TestOldestServers(t *testing.T) {
	t.Parallel()
	oldest := map[string]string{}
	for _, server := range lint(t, writeCases(t), "1.29").OldestServers {
		oldest[server.Group] = cmp.Or(server.KubeVersion, fmt.Sprint("1.", never))
	}
	for _, c := range cases {
		if got := oldest[c.name+".example.com"]; got != fmt.Sprint("1.", c.since) {
			t.Errorf("%s: the oldest server is 1.%d, not %q", c.name, c.since, got)
		}
	}
}

func TestRealServersAgree(t *testing.T) {
	t.Parallel()
	assets, old := os.Getenv("KUBEBUILDER_ASSETS"), os.Getenv("CRD2X_OLD_SERVERS")
	if assets == "" || old == "" {
		t.Skip("KUBEBUILDER_ASSETS or CRD2X_OLD_SERVERS is not set")
	}
	dir := writeCases(t)
	for _, folder := range append(filepath.SplitList(old), assets) {
		version := regexp.MustCompile(`1\.\d+`).FindString(harness.Run(t, dir, filepath.Join(folder, "kube-apiserver"), "--version"))
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			started := apiserver.StartFrom(t, folder)
			s := server{started, clientset.NewForConfigOrDie(started.Config), dir, version, lint(t, dir, version)}
			for _, c := range cases {
				t.Run(c.name, func(t *testing.T) { s.compare(t, c) })
			}
		})
	}
}

// server is a real one, and what lint expects of it.
type server struct {
	*apiserver.Server
	client       *clientset.Clientset
	dir, version string
	expected     report
}

func (s server) compare(t *testing.T, c serverCase) {
	var crd apiextensionsv1.CustomResourceDefinition
	harness.Must(t, yaml.UnmarshalStrict([]byte(c.manifest()), &crd))
	stored, err := s.dryRun(t, &crd)
	refuses := s.expected.says(c, "Kubernetes "+s.version+" refuses") || s.expected.says(c, "the API server refuses")
	if refuses != (err != nil) {
		t.Fatalf("lint expects a refusal: %t; the server says: %v", refuses, err)
	}
	if err != nil {
		s.compareCost(t, &crd, err.Error())
		return
	}
	ignores := harness.JSON(t, stored.Spec.Versions) != harness.JSON(t, crd.Spec.Versions)
	if strings.HasSuffix(c.name, "-format") {
		ignores = s.takesBadFormat(t, c)
	}
	if expected := s.expected.says(c, "Kubernetes "+s.version+" silently ignores"); expected != ignores {
		t.Errorf("lint expects a part to be ignored: %t; the server does: %t", expected, ignores)
	}
}

func (s server) dryRun(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition) (*apiextensionsv1.CustomResourceDefinition, error) {
	stored, err := s.client.ApiextensionsV1().CustomResourceDefinitions().Create(t.Context(), crd, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	if err != nil && !apierrors.IsInvalid(err) {
		t.Fatal(err)
	}
	return stored, err
}

var overrunFactor = regexp.MustCompile(`exceeds budget by factor of ([\d.]+)x`)

// compareCost checks the factor that the server names, that it takes the suggested bounds, and that it takes no larger.
func (s server) compareCost(t *testing.T, crd *apiextensionsv1.CustomResourceDefinition, refusal string) {
	for _, schema := range s.expected.Cost {
		if schema.Group != crd.Spec.Group {
			continue
		}
		dearest := schema.Rules[0]
		if match := overrunFactor.FindStringSubmatch(refusal); match != nil {
			factor, _ := strconv.ParseFloat(match[1], 64)
			near := func(share float64) bool { return share > factor-0.051 && share < factor+0.051 }
			if !slices.ContainsFunc([]float64{dearest.Cost / dearest.Budget, schema.Cost / schema.Budget}, near) {
				t.Errorf("lint estimates %.0f; the server says: %s", dearest.Cost, refusal)
			}
		}
		if len(dearest.Fit) == 0 {
			continue
		}
		for _, excess := range []int64{0, 1} {
			bounded := crd.DeepCopy()
			for _, bound := range dearest.Fit {
				setBound(bounded.Spec.Versions[0].Schema.OpenAPIV3Schema, strings.Split(strings.ReplaceAll(bound.Path, "[]", ".[]"), "."), bound.Keyword, bound.Limit+excess)
			}
			if _, err := s.dryRun(t, bounded); (err == nil) != (excess == 0) {
				t.Errorf("with %d more than %v, the server says: %v", excess, dearest.Fit, err)
			}
		}
	}
}

func setBound(schema *apiextensionsv1.JSONSchemaProps, path []string, keyword string, limit int64) {
	switch {
	case len(path) == 0 && keyword == "maxItems":
		schema.MaxItems = &limit
	case len(path) == 0:
		schema.MaxLength = &limit
	case path[0] == "[]":
		setBound(schema.Items.Schema, path[1:], keyword, limit)
	default:
		field := schema.Properties[path[0]]
		setBound(&field, path[1:], keyword, limit)
		schema.Properties[path[0]] = field
	}
}

// takesBadFormat installs the CRD, and reports whether the server takes an object whose spec is of no format.
func (s server) takesBadFormat(t *testing.T, c serverCase) bool {
	s.Install(t, filepath.Join(s.dir, c.name+".yaml"))
	group := c.name + ".example.com"
	object := fmt.Sprintf(`{"apiVersion": "%s/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": "Not Valid!"}`, group)
	err := s.client.Discovery().RESTClient().Post().AbsPath("apis", group, "v1", "widgets").Body([]byte(object)).Do(t.Context()).Error()
	if err != nil && !apierrors.IsInvalid(err) {
		t.Fatal(err)
	}
	return err == nil
}
