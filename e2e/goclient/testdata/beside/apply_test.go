package beside

import (
	"flag"
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"

	v1 "example.com/scratch/beside/v1"
	apply "example.com/scratch/beside/v1/applyconfiguration/beside/v1"
)

// Two managers each apply one item of a list, and each gets only its own back.
func TestApplyAndExtract(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	config, err := clientcmd.BuildConfigFromFlags("", flag.Arg(0))
	must(err)
	cranes := dynamic.NewForConfigOrDie(config).Resource(schema.GroupVersionResource{Group: "beside.example.com", Version: "v1", Resource: "cranes"})
	for i, manager := range []string{"left", "right"} {
		want := apply.Crane("tall").WithSpec(apply.CraneSpec().WithHooks(apply.Hook().WithName(manager)))
		body, err := runtime.DefaultUnstructuredConverter.ToUnstructured(want)
		must(err)
		stored, err := cranes.Apply(t.Context(), "tall", &unstructured.Unstructured{Object: body}, metav1.ApplyOptions{FieldManager: manager})
		must(err)
		var crane v1.Crane
		must(runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, &crane))
		got, err := apply.ExtractCrane(&crane, manager)
		must(err)
		if len(crane.Spec.Hooks) != i+1 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the server has %+v, and %+v was extracted", manager, crane.Spec, got.Spec)
		}
	}
}
