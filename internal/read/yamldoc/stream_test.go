package yamldoc

import (
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

func TestStreamCutsAsSplitDoes(t *testing.T) {
	text := "a: 1\n--- # two\nb: |\n  ---\n  " + strings.Repeat("-", 9000) + "\n---\n---x: 1\n---"
	for _, saved := range []string{text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\xff\xfea\x00:\x00"} {
		want, _ := Split("f", []byte(saved))
		var got []Chunk
		for chunk, err := range Stream("f", iotest.OneByteReader(strings.NewReader(saved)), len(saved)) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, chunk)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q: the %d chunks differ from Split's %d", saved, len(got), len(want))
		}
	}
}
