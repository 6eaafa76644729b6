package parallel_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/crd2x/crd2x/internal/parallel"
)

func TestMapLargestFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // one worker, so that the turns have an order
	var turns []string
	results := parallel.MapLargestFirst([]string{"a", "ccc", "b", "dd"}, func(item string) int64 { return int64(len(item)) }, func(item string) string {
		turns = append(turns, item)
		return item + "!"
	})
	if want := []string{"ccc", "dd", "a", "b"}; !slices.Equal(turns, want) {
		t.Errorf("worked in the order %q, want %q", turns, want)
	}
	if want := []string{"a!", "ccc!", "b!", "dd!"}; !slices.Equal(results, want) {
		t.Errorf("got %q, want %q", results, want)
	}
}
