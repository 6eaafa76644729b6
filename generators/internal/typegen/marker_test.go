package typegen

import (
	"encoding/json"
	"testing"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/model"
)

func TestMarkerValueReadsBack(t *testing.T) {
	example := markers.Must(markers.MakeAnyTypeDefinition("example", markers.DescribesField, crdmarkers.Example{}))
	for value, isSayable := range map[model.Value]bool{
		`"a;b"`: true, `""`: true, `"true"`: true, `-1.5`: true, `9007199254740993`: true, `false`: true, `{}`: true, `["a:b","}"]`: true, `[-1,2]`: true,
		`{"":{},"a":[{"b":1},{"c":"d"}],"e":[true]}`: true,
		`[]`: false, `[1,"a"]`: false, `[1,1.5]`: false, `[[1]]`: false, `{"a":null}`: false,
	} {
		text, ok := markerValue(value)
		if ok != isSayable {
			t.Errorf("%s: got %v", value, ok)
		}
		if !ok {
			continue
		}
		read, err := example.Parse("+example=" + text)
		if got, _ := json.Marshal(read.(crdmarkers.Example).Value); err != nil || model.Value(got) != value {
			t.Errorf("%s reads as %s (%v), want %s", text, got, err, value)
		}
	}
}

func FuzzEnumReadsBack(f *testing.F) {
	f.Add("a;b", "true")
	f.Add("", "false-x")
	f.Add("t", "1e3")
	f.Add("{a}", "a-1")
	enum := markers.Must(markers.MakeDefinition("enum", markers.DescribesField, crdmarkers.Enum(nil)))
	f.Fuzz(func(t *testing.T, a, b string) {
		read, err := enum.Parse("+enum=" + markerWords([]string{a, b}))
		if got := read.(crdmarkers.Enum); err != nil || len(got) != 2 || got[0] != a || got[1] != b {
			t.Fatalf("%q and %q read as %q (%v)", a, b, got, err)
		}
	})
}
