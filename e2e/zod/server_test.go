package zod

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/discovery"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var bookingCRD = harness.Path("e2e/zod/testdata/booking.yaml")

// answer is what testdata/agree.ts reads.
type answer struct {
	Manifest     json.RawMessage `json:"manifest"`
	Status       *metav1.Status  `json:"status"`
	OnlyMetadata bool            `json:"onlyMetadata"`
}

// ask creates a manifest in a dry run. Its fields are in YAML.
func ask(t *testing.T, server *apiserver.Server, apiVersion string, resource metav1.APIResource, fields string) answer {
	t.Helper()
	manifest, err := yaml.ToJSON(fmt.Appendf(nil, "--- {apiVersion: %s, kind: %s, %s}", apiVersion, resource.Kind, fields))
	harness.Must(t, err)
	url := "/apis/" + apiVersion
	if apiVersion == "v1" {
		url = "/api/v1"
	}
	if resource.Namespaced {
		url += "/namespaces/default"
	}
	err = discovery.NewDiscoveryClientForConfigOrDie(server.Config).RESTClient().Post().AbsPath(path.Join(url, resource.Name)).
		Param("dryRun", "All").SetHeader("Content-Type", "application/json").Body(manifest).Do(t.Context()).Error()
	var refusal *apierrors.StatusError
	if errors.As(err, &refusal) {
		return answer{Manifest: manifest, Status: &refusal.ErrStatus}
	}
	harness.Must(t, err)
	return answer{Manifest: manifest}
}

func agree(t *testing.T, dir string, answers []answer) {
	t.Helper()
	if !slices.ContainsFunc(answers, func(a answer) bool { return a.Status == nil }) {
		t.Fatalf("the server took nothing: %v", answers[0].Status)
	}
	data, err := json.Marshal(answers)
	harness.Must(t, err)
	harness.Write(t, dir, "answers.json", string(data))
	if wrong := harness.Run(t, dir, "node", "js/agree.js"); wrong != "" {
		t.Error(wrong)
	}
}

// spread puts each value in a format's place.
func spread(format string, values ...string) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = fmt.Sprintf(format, value)
	}
	return all
}

func letters(count int) string { return strings.Repeat("a", count) }

func bookings() []string {
	names := []string{"", "a", "1.a-b", "My Cert!", "a-", "a.", "a..b", "a_-", "a\n", "a:b", "a/b", "..", letters(253), letters(254)}
	keys := []string{"a", "A_b.c", "example.com/A", "Example.com/a", "", "/a", "a/", "a/b/c", "a b", "-a", letters(63), letters(64), letters(253) + "/a"}
	metadata := slices.Concat(
		spread("{name: %q}", names...), spread("{generateName: %q}", names...), spread("{name: a, generateName: %q}", names...),
		spread("{name: a, labels: {%q: a}}", keys...), spread("{name: a, labels: {a: %q}}", keys...),
		spread("{name: a, annotations: {%q: any text}}", keys...), spread("{name: a, finalizers: [%q]}", keys...),
		spread("{name: a, annotations: {ab: %s}}", strings.Repeat("é", 128*1024-1), strings.Repeat("é", 128*1024)),
	)
	specs := slices.Concat(
		spread("receipt: {apiVersion: v1, kind: A, metadata: %s}", append(metadata, "{namespace: a.b}", "{namespace: a}")...),
		spread("template: {metadata: %s}", `{name: "My Cert!", labels: {"a b": "c d"}}`),
		spread("from: %q", "2030-01-02t03:04:05z", "2030-01-02T03:04:05,5+01:00", "2030-01-02T03:04Z", "2030-02-30T03:04:05Z", "2030-01-02T24:00:00Z", "2030-01-02T03:04:05"),
		spread("stay: %q", "1h30m", "0", "1.h", "3 days", "2W", "1 hrs", "5", "", "soon", "1y", "P1D"),
		spread("luggage: {example.com/bag: %s}", "512Mi", "512MB", "2", "0.5", `"0.5"`),
		spread("floor: %s", "low", "middle"),
		spread("mark: %q", "-[^a", "b"),
		spread("beds: [{room: 1}, {room: 1, size: %s}]", "single", "double"),
		spread("payment: {%s}", "", "card: a", "type: Cash", "type: Cash, card: a", "type: Deposit, card: a"),
		spread("meal: {%s}", "", "fish: a", "fish: a, soup: b"),
		[]string{"guest: a", "guest: a, company: b"},
	)
	return slices.Concat(spread("metadata: %s", metadata...), spread("metadata: {name: a}, spec: {%s}", specs...))
}

func TestCustomKindInAForm(t *testing.T) {
	t.Parallel()
	server := apiserver.Start(t)
	server.Install(t, bookingCRD)
	var answers []answer
	for _, fields := range bookings() {
		answers = append(answers, ask(t, server, "example.com/v1", metav1.APIResource{Kind: "Booking", Name: "bookings", Namespaced: true}, fields))
	}
	for name, setup := range map[string]struct{ zod, precise string }{
		"the newest Zod":              {"zod", "--precise=false"},
		"the oldest Zod with precise": {"zod-oldest", "--precise"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := generate(t, bookingCRD, setup.precise)
			useZod(t, dir, setup.zod)
			addPrograms(t, dir, "agree.ts", "form.ts")
			harness.TSC(t, dir, "typescript7", "--types", "node")
			agree(t, dir, answers)
			harness.Run(t, dir, "node", "js/form.js")
			harness.Run(t, dir, "node", "--import", "zod/compile", "js/form.js")
		})
	}
}

func TestBuiltInKinds(t *testing.T) {
	t.Parallel()
	server := apiserver.StartFull(t)
	dir := harness.NodeProject(t)
	harness.RunWith(t, []string{"KUBECONFIG=" + server.Kubeconfig(t)}, dir, harness.Binary(t), "ts", "--zod", "-o", "gen", "--cluster",
		"--cluster-groups", "core,apps,batch,policy,autoscaling,rbac.authorization.k8s.io,networking.k8s.io,storage.k8s.io,coordination.k8s.io,certificates.k8s.io,discovery.k8s.io,scheduling.k8s.io,node.k8s.io,admissionregistration.k8s.io,flowcontrol.apiserver.k8s.io,resource.k8s.io,events.k8s.io")
	harness.Write(t, dir, "tsconfig.json", tsconfig)
	addPrograms(t, dir, "agree.ts")
	harness.TSC(t, dir, "typescript7", "--types", "node")

	var answers []answer
	container := func(fields string) string {
		return "selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{image: a, " + fields + "}]}}"
	}
	var specs []string
	for _, fields := range slices.Concat(
		spread("name: a, resources: {limits: {memory: %s}}", "512Mi", "512MB", "0.5", `" 1e3 "`, `""`, "1K", "1e1.5", "Mi"),
		[]string{"name: a, env: [{name: A, value: x}, {name: A, value: z}]", "name: a.b"},
	) {
		specs = append(specs, container(fields))
	}
	specs = append(specs, spread("selector: {matchLabels: {a: b}}, template: {metadata: {%s}, spec: {containers: [{name: a, image: a}]}}",
		`name: "My Pod!", labels: {a: b}`, `labels: {a: b, "c d": e}`, `labels: {a: b}, annotations: {"c d": e}`)...)
	for _, fields := range spread("metadata: {name: a}, spec: {%s}", specs...) {
		answers = append(answers, ask(t, server, "apps/v1", metav1.APIResource{Kind: "Deployment", Name: "deployments", Namespaced: true}, fields))
	}

	// Without this, admission refuses a Pod before its name is looked at.
	client := discovery.NewDiscoveryClientForConfigOrDie(server.Config)
	harness.Must(t, client.RESTClient().Post().AbsPath("/api/v1/namespaces/default/serviceaccounts").
		SetHeader("Content-Type", "application/json").Body([]byte(`{"metadata": {"name": "default"}}`)).Do(t.Context()).Error())
	lists, err := client.ServerPreferredResources()
	harness.Must(t, err)
	for _, list := range lists {
		for _, resource := range list.APIResources {
			if !slices.Contains(resource.Verbs, "create") || !slices.Contains(resource.Verbs, "get") || slices.Contains(untestedNames, resource.Kind) {
				continue
			}
			for _, fields := range spread("metadata: {name: %q}", "", "a", "1a", "a.b", "system:A", "a%b", letters(53), letters(64), letters(254)) {
				given := ask(t, server, list.GroupVersion, resource, fields)
				given.OnlyMetadata = true
				answers = append(answers, given)
			}
		}
	}
	agree(t, dir, answers)
}

// untestedNames are the kinds whose names the schemas check only in part, or the server only in a whole manifest.
var untestedNames = []string{"APIService", "CertificateSigningRequest", "CustomResourceDefinition", "IPAddress"}
