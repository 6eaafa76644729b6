package v1

import (
	"encoding/json"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/randfill"

	"example.com/case/core"
	v1 "example.com/case/types/v1"
)

func TestRoundTrip(t *testing.T) {
	for seed := range int64(200) {
		var before, after v1.Shapes
		var between core.Shapes
		randfill.NewWithSeed(seed).NumElements(0, 2).Funcs(
			func(value *any, c randfill.Continue) { *value = c.Int() },
			func(amount *v1.Amount, c randfill.Continue) { *amount = v1.Amount(*resource.NewQuantity(c.Int63(), resource.BinarySI)) },
		).Fill(&before)
		if err := Convert_v1_Shapes_To_core_Shapes(&before, &between, nil); err != nil {
			t.Fatal(err)
		}
		if err := Convert_core_Shapes_To_v1_Shapes(&between, &after, nil); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(before, after) || !reflect.DeepEqual(asJSON(t, before), asJSON(t, between)) {
			t.Fatalf("seed %d: %+v became %+v and then %+v", seed, before, between, after)
		}
	}
}

func asJSON(t *testing.T, value any) (decoded any) {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}
