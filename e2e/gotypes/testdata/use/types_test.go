// Package use is a user of the types that are generated from the cases. It runs in a scratch module.
package use

import (
	"encoding/json"
	"reflect"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	printv1 "example.com/scratch/gen/3d-print.example.com/v1"
	edges "example.com/scratch/gen/edges.example.com/v1"
	v1 "example.com/scratch/gen/example.com/v1"
	"example.com/scratch/gen/example.com/v1beta1"
	gardenv1 "example.com/scratch/gen/go.garden.example.com/v1"
	kitchenv1 "example.com/scratch/gen/go.kitchen.example.com/v1"
)

// is compiles only if the pointer's type is exactly *T.
func is[T any](*T) {}

func TestExactTypes(*testing.T) {
	var valve v1.ValveSpec
	is[intstr.IntOrString](&valve.Outlet)
	is[*intstr.IntOrString](&valve.Opening)
	is[[]intstr.IntOrString](&valve.Stages)
	is[map[string]intstr.IntOrString](&valve.Limits)

	var lantern v1.LanternSpec
	is[*string](&lantern.Fuel)
	is[[]*int64](&lantern.Readings)
	is[*metav1.Time](&lantern.LitAt)

	var crate v1.CrateSpec
	is[*runtime.RawExtension](&crate.Contents)
	is[*apiextensionsv1.JSON](&crate.Anything)
	is[*v1.EmptyObject](&crate.Sealed)
	is[map[string]apiextensionsv1.JSON](&new(v1.Sack).AdditionalProperties)

	is[metav1.ObjectMeta](&new(v1.Beacon).ObjectMeta)
	is[*string](&new(v1.ParcelSpec).Scanner)
	is[[]v1.Cactus](&new(v1.CactusCollection).Items)
	_ = new(v1.RecordSpec).DeepCopy().DeepCopyField

	var spec edges.KilnSpec
	is[*int32](&spec.Burners)
	is[*int64](&spec.Port)
	is[map[string]string](&spec.Marks)
	is[*resource.Quantity](&spec.Volume)
	is[*metav1.LabelSelector](&spec.Selector)
	is[metav1.LabelSelector](new(edges.KilnSelector))
	is[[]metav1.Condition](&new(edges.KilnStatus).Conditions)
	_ = metav1.Condition{Status: edges.KilnConditionStatusTrue}
	_ = edges.KilnSpec{Door: new(edges.KilnFlueOpenWide), Flue: new(edges.KilnDoorShut)}
}

func TestSelectorWithOtherConstraintsIsNotKubernetes(t *testing.T) {
	if got := reflect.TypeOf(edges.KilnSpec{}.MergedSelector).Elem(); got == reflect.TypeFor[metav1.LabelSelector]() {
		t.Error("a selector that is not atomic became metav1.LabelSelector")
	}
}

func TestConstants(t *testing.T) {
	got := []any{
		v1.SieveComparisonEqual, v1.SieveComparisonNotEqual, v1.SieveComparisonLess, v1.SieveComparisonLessEqual, v1.SieveComparisonStar,
		v1.SieveMeshEmpty, v1.SieveMeshFine, v1.SieveMeshUpperFine, v1.SieveMeshFINE, v1.SieveMeshExtraFine, v1.SieveMeshExtraUnderscoreFine,
		v1.SieveShake1Dot0, v1.SieveLabelAB, v1.SieveLabelASemicolonB,
	}
	want := `["=","!=","\u003c","\u003c=","*","","fine","Fine","FINE","extra-fine","extra_fine","1.0","a,b","a;b"]`
	if text, _ := json.Marshal(got); string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
}

func TestRequiredNullIsWritten(t *testing.T) {
	if text, _ := json.Marshal(v1.LanternSpec{}); string(text) != `{"fuel":null}` {
		t.Errorf("got %s", text)
	}
}

func TestScheme(t *testing.T) {
	scheme := newScheme(t)
	for want, object := range map[string]runtime.Object{
		"3d-print.example.com/v1, Kind=Nozzle":   &printv1.Nozzle{},
		"go.garden.example.com/v1, Kind=Nozzle":  &gardenv1.Nozzle{},
		"go.kitchen.example.com/v1, Kind=Nozzle": &kitchenv1.Nozzle{},
		"example.com/v1, Kind=CactusCollection":  &v1.CactusCollection{},
		"example.com/v1, Kind=odd-kind":          &v1.OddKind{},
		"example.com/v1, Kind=Ferry":             &v1.Ferry{},
		"example.com/v1beta1, Kind=Ferry":        &v1beta1.Ferry{},
	} {
		if kinds, _, err := scheme.ObjectKinds(object); err != nil || len(kinds) != 1 || kinds[0].String() != want {
			t.Errorf("%T is registered as %v (%v), want %s", object, kinds, err, want)
		}
	}
	if got := v1.Resource("cacti").String(); got != "cacti.example.com" || v1.SchemeGroupVersion != v1.GroupVersion {
		t.Errorf("got %s in %s", got, v1.SchemeGroupVersion)
	}
}

func newScheme(t *testing.T) *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(v1.AddToScheme, v1beta1.AddToScheme, edges.AddToScheme, printv1.AddToScheme, gardenv1.AddToScheme, kitchenv1.AddToScheme)
	must(t, builder.AddToScheme(scheme))
	return scheme
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
