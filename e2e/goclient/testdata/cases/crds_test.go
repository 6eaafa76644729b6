package cases

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	names "example.com/scratch/group-names/clientset/versioned"
	plurals "example.com/scratch/irregular-plural/apis/example.com/v1"
	pluralclient "example.com/scratch/irregular-plural/clientset/versioned"
	pluralfake "example.com/scratch/irregular-plural/clientset/versioned/fake"
	pluralinformers "example.com/scratch/irregular-plural/informers/externalversions"
	constrained "example.com/scratch/metadata-constraint/clientset/versioned"
	versions "example.com/scratch/multi-version/clientset/versioned"
	stable "example.com/scratch/multi-version/clientset/versioned/typed/example.com/v1"
	beta "example.com/scratch/multi-version/clientset/versioned/typed/example.com/v1beta1"
	oddapply "example.com/scratch/odd/applyconfiguration/odd.example.com/v1"
	oddfake "example.com/scratch/odd/clientset/versioned/fake"
)

func TestPathsKeepGroupsAndPlurals(t *testing.T) {
	ctx, server, all := t.Context(), &recorder{}, metav1.ListOptions{}
	groups, irregular := names.NewForConfigOrDie(server.config()), pluralclient.NewForConfigOrDie(server.config()).ExampleV1()
	must(groups.X3dPrintV1().Nozzles("").List(ctx, all))
	must(groups.GoGardenV1().Nozzles("").List(ctx, all))
	must(groups.GoKitchenV1().Nozzles("").List(ctx, all))
	must(irregular.Causeways("").List(ctx, all))
	must(irregular.Cacti().List(ctx, all))
	must(irregular.Moose("").List(ctx, all))
	must(constrained.NewForConfigOrDie(server.config()).ExampleV1().Beacons().Get(ctx, "a", metav1.GetOptions{}))
	want := []string{
		"GET /apis/3d-print.example.com/v1/nozzles", "GET /apis/go.garden.example.com/v1/nozzles", "GET /apis/go.kitchen.example.com/v1/nozzles",
		"GET /apis/example.com/v1/causeways", "GET /apis/example.com/v1/cacti", "GET /apis/example.com/v1/moose", "GET /apis/example.com/v1/beacons/a",
	}
	if !slices.Equal(server.requests, want) {
		t.Errorf("the requests were\n%s", strings.Join(server.requests, "\n"))
	}
}

func TestSeededFakeUsesDeclaredPlurals(t *testing.T) {
	named := metav1.ObjectMeta{Name: "a", Namespace: "ns"}
	cs := pluralfake.NewClientset(&plurals.Causeway{ObjectMeta: named}, &plurals.Cactus{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, &plurals.Moose{ObjectMeta: named})
	factory := pluralinformers.NewSharedInformerFactory(cs, 0)
	for plural, namespace := range map[string]string{"causeways": "ns", "cacti": "", "moose": "ns"} {
		resource := plurals.GroupVersion.WithResource(plural)
		must(cs.Tracker().Get(resource, namespace, "a"))
		informer := must(factory.ForResource(resource))
		factory.Start(t.Context().Done())
		factory.WaitForCacheSync(t.Context().Done())
		must(informer.Lister().Get(path.Join(namespace, "a")))
	}
	var list *plurals.CactusCollection = must(cs.ExampleV1().Cacti().List(t.Context(), metav1.ListOptions{}))
	if len(list.Items) != 1 {
		t.Errorf("listed %+v", list)
	}
}

func TestOnlyServedVersionsGetClients(t *testing.T) {
	if got := methods[versions.Interface](); got != "Discovery ExampleV1 ExampleV1beta1" {
		t.Errorf("the clientset has %s", got)
	}
	if stable, beta := methods[stable.FerryInterface](), methods[beta.FerryInterface](); !strings.Contains(stable, "UpdateStatus") || strings.Contains(beta, "Status") {
		t.Errorf("v1 has %s, and v1beta1 %s", stable, beta)
	}
}

func TestOddNamesSurviveApplyAndExtract(t *testing.T) {
	spec := oddapply.SearchSpec().WithToken("t").WithWithToken(true).WithAB("comma").WithType("f")
	must(0, json.Unmarshal([]byte(`{"extra":{"deep":1}}`), spec))
	search := must(oddfake.NewClientset().OddV1().Searches("ns").Apply(t.Context(), oddapply.Search("a", "ns").WithSpec(spec), metav1.ApplyOptions{FieldManager: "test"}))
	const want = `{"a,b":"comma","extra":{"deep":1},"token":"t","type":"f","withToken":true}`
	for _, value := range []any{search.Spec, must(oddapply.ExtractSearch(search, "test")).Spec} {
		if got := string(must(json.Marshal(value))); got != want {
			t.Errorf("%T is %s", value, got)
		}
	}
}
