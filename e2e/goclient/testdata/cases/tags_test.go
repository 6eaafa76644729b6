package cases

import (
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	tagsv1 "example.com/scratch/tagged/tags/v1"
	tagsapply "example.com/scratch/tags/applyconfiguration/tags/v1"
	"example.com/scratch/tags/clientset/versioned"
	"example.com/scratch/tags/clientset/versioned/fake"
	typed "example.com/scratch/tags/clientset/versioned/typed/tags/v1"
	listers "example.com/scratch/tags/listers/tags/v1"
)

// recorder notes each request, and answers it with an empty object.
type recorder struct{ requests []string }

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.requests = append(r.requests, request.Method+" "+request.URL.Path)
	return &http.Response{StatusCode: 200, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader("{}"))}, nil
}

func (r *recorder) config() *rest.Config {
	return &rest.Config{Host: "127.0.0.1", Transport: r, QPS: -1}
}

func methods[Interface any]() string {
	var names []string
	for method := range reflect.TypeFor[Interface]().Methods() {
		names = append(names, method.Name)
	}
	return strings.Join(names, " ")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTagsChooseVerbs(t *testing.T) {
	for _, c := range [][2]string{
		{methods[typed.GizmoInterface](), "Apply Create Delete DeleteCollection Get List Patch Update Watch"},
		{methods[typed.ReportInterface](), "Get List Watch"},
		{methods[typed.LedgerInterface](), "Apply Create Get List Patch Update"},
		{methods[typed.ReviewInterface](), "Create"},
		{methods[typed.EvictionInterface](), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("the methods are %q, want %q", c[0], c[1])
		}
	}
}

func TestMethodsReachTheirURLs(t *testing.T) {
	ctx, server := t.Context(), &recorder{}
	cs := versioned.NewForConfigOrDie(server.config())
	proxies := cs.TaggedV1().HTTPProxies("ns")
	must(proxies.GetScale(ctx, "a", metav1.GetOptions{}))
	must(proxies.UpdateScale(ctx, "a", &autoscalingv1.Scale{}, metav1.UpdateOptions{}))
	must(proxies.Fetch(ctx, "a", metav1.GetOptions{}))
	must(proxies.ListAll(ctx, metav1.ListOptions{}))
	must(proxies.CreateReview(ctx, "a", &tagsv1.Review{}, metav1.CreateOptions{}))
	must(proxies.Replace(ctx, &tagsv1.HTTPProxy{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, metav1.UpdateOptions{}))
	must(proxies.Mend(ctx, "a", types.MergePatchType, []byte("{}"), metav1.PatchOptions{}, "status"))
	must(proxies.Declare(ctx, tagsapply.HTTPProxy("a", "ns"), metav1.ApplyOptions{}))
	must(cs.TaggedV1().Gizmos().Get(ctx, "a", metav1.GetOptions{}))
	want := strings.Split(strings.ReplaceAll("GET @/a/scale,PUT @/a/scale,GET @/a,GET @,POST @/a/review,PUT @/a,PATCH @/a/status,PATCH @/a,GET /apis/tags.example.com/v1/gizmen/a",
		"@", "/apis/tags.example.com/v1/namespaces/ns/httpproxies"), ",")
	if !slices.Equal(server.requests, want) {
		t.Errorf("the requests were\n%s", strings.Join(server.requests, "\n"))
	}
}

func TestMethodsOfTheFake(t *testing.T) {
	proxies := fake.NewClientset().TaggedV1().HTTPProxies("ns")
	spec := tagsapply.Spec().WithParts(tagsapply.Part().WithName("p")).WithMost(3).WithOptional(tagsapply.Part().WithName("o"))
	must(proxies.Declare(t.Context(), tagsapply.HTTPProxy("a", "ns").WithSpec(spec), metav1.ApplyOptions{FieldManager: "test"}))
	got := must(proxies.ListAll(t.Context(), metav1.ListOptions{})).Items[0].Spec
	if got.Parts[0].Name != "p" || got.Most != 3 || (*got.Optional)[0].Name != "o" {
		t.Errorf("applied %+v", got)
	}
	if _, err := proxies.GetScale(t.Context(), "a", metav1.GetOptions{}); err == nil || !strings.Contains(err.Error(), "add a reactor") {
		t.Errorf("a subresource that the fake cannot know gave %v", err)
	}
}

func TestExpansions(t *testing.T) {
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	must(0, indexer.Add(&tagsv1.HTTPProxy{}))
	real, faked := versioned.NewForConfigOrDie(new(recorder).config()).TaggedV1().HTTPProxies("ns"), fake.NewSimpleClientset().TaggedV1().HTTPProxies("ns")
	if real.Home() != "ns" || faked.Home() != "fake ns" || listers.NewHTTPProxyLister(indexer).Count() != 1 {
		t.Error("a hand-written method gave a wrong answer")
	}
}

func TestRegister(t *testing.T) {
	scheme := runtime.NewScheme()
	must(0, tagsv1.AddToScheme(scheme))
	for _, kind := range []string{"Gizmo", "GizmoList", "Review", "ListOptions"} {
		if !scheme.Recognizes(tagsv1.SchemeGroupVersion.WithKind(kind)) {
			t.Errorf("%s is not registered", kind)
		}
	}
}
