package use

import (
	"os"
	"reflect"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	edges "example.com/scratch/gen/edges.example.com/v1"
	v1 "example.com/scratch/gen/example.com/v1"
)

func newClient(t *testing.T) client.WithWatch {
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("TEST_KUBECONFIG"))
	must(t, err)
	mapper := meta.NewDefaultRESTMapper(nil) // the embedded server has no list of groups to discover
	mapper.Add(edges.GroupVersion.WithKind("Kiln"), meta.RESTScopeNamespace)
	mapper.Add(v1.GroupVersion.WithKind("Sack"), meta.RESTScopeNamespace)
	mapper.Add(v1.GroupVersion.WithKind("Beacon"), meta.RESTScopeRoot)
	c, err := client.NewWithWatch(config, client.Options{Scheme: newScheme(t), Mapper: mapper, FieldValidation: metav1.FieldValidationStrict})
	must(t, err)
	return c
}

func TestLifeOfAResource(t *testing.T) {
	c, ctx := newClient(t), t.Context()
	var kilns edges.KilnList
	must(t, c.List(ctx, &kilns))
	events, err := c.Watch(ctx, &edges.KilnList{}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: kilns.ResourceVersion}})
	must(t, err)
	defer events.Stop()

	spec := &edges.KilnSpec{
		Lit: new(false), Burners: new(int32(0)), Serial: new(int64(1<<63 - 1)), Shelves: []string{}, NullFields: []string{"glaze"},
		Schedule: &edges.KilnSchedule{Hold: new(int64(1)), AdditionalProperties: map[string]apiextensionsv1.JSON{"cone": {Raw: []byte("9007199254740993")}}},
	}
	kiln := &edges.Kiln{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "a"}, Spec: spec.DeepCopy()}
	must(t, c.Create(ctx, kiln))
	must(t, c.Update(ctx, kiln))
	if kiln.Generation != 1 || kiln.Status != nil || !reflect.DeepEqual(kiln.Spec, spec) {
		t.Fatalf("writing back what was read changed it: %+v", kiln.Spec)
	}

	before := kiln.DeepCopy()
	kiln.Spec.Door = new(edges.KilnDoorShut)
	must(t, c.Patch(ctx, kiln, client.MergeFrom(before)))
	kiln.Status = &edges.KilnStatus{}
	meta.SetStatusCondition(&kiln.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Hot"})
	must(t, c.Status().Update(ctx, kiln))
	must(t, c.List(ctx, &kilns, client.InNamespace("default")))
	if len(kilns.Items) != 1 || *kilns.Items[0].Spec.Door != "shut" || !meta.IsStatusConditionTrue(kilns.Items[0].Status.Conditions, "Ready") {
		t.Fatalf("listed %+v", kilns.Items)
	}
	must(t, c.Delete(ctx, kiln))
	if err := c.Get(ctx, client.ObjectKeyFromObject(kiln), kiln); !apierrors.IsNotFound(err) {
		t.Fatalf("got %v after deleting", err)
	}

	for _, want := range []watch.EventType{watch.Added, watch.Modified, watch.Modified, watch.Deleted} {
		event := <-events.ResultChan()
		if _, isKiln := event.Object.(*edges.Kiln); !isKiln || event.Type != want {
			t.Fatalf("got %s of %T, want %s", event.Type, event.Object, want)
		}
	}
}

func TestUnknownKeysOfAKind(t *testing.T) {
	c, keys := newClient(t), map[string]apiextensionsv1.JSON{"grain": {Raw: []byte(`{"rye":[]}`)}}
	must(t, c.Create(t.Context(), &v1.Sack{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "a"}, AdditionalProperties: keys}))
	var sack v1.Sack
	must(t, c.Get(t.Context(), client.ObjectKey{Namespace: "default", Name: "a"}, &sack))
	if sack.UID == "" || !reflect.DeepEqual(sack.AdditionalProperties, keys) {
		t.Fatalf("got %+v", sack)
	}
}

func TestClusterScope(t *testing.T) {
	c, beacon := newClient(t), &v1.Beacon{ObjectMeta: metav1.ObjectMeta{Name: "primary", Labels: map[string]string{"a": "b"}}}
	must(t, c.Create(t.Context(), beacon))
	var beacons v1.BeaconList
	must(t, c.List(t.Context(), &beacons, client.MatchingLabels{"a": "b"}))
	if len(beacons.Items) != 1 || beacons.Items[0].UID != beacon.UID {
		t.Fatalf("listed %+v", beacons.Items)
	}
}
