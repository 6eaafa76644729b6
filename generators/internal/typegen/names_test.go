package typegen

import (
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/ident"
)

func namesOf(keys ...string) []string {
	fields := make([]*model.Field, len(keys))
	for i, key := range keys {
		fields[i] = &model.Field{Name: key}
	}
	return fieldNames(fields, ident.NewScope(methodNames...))
}

func TestFieldNames(t *testing.T) {
	for keys, want := range map[string]string{
		"podIPs caBundle url_path MAX_AGE": "PodIPs CABundle URLPath MaxAge",
		"foo-bar FooBar fooBar foo_bar":    "FooDashBar UpperFooBar FooBar FooUnderscoreBar",
		"deepCopy deepCopyField":           "DeepCopyFieldField DeepCopyField",
		"2fa * -1 1.5 名前 😀":                "X2fa Star Minus1 X1Dot5 X名前 U1F600",
	} {
		if got := strings.Join(namesOf(strings.Fields(keys)...), " "); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

// Any keys get distinct exported names, whatever their order.
func FuzzFieldNames(f *testing.F) {
	f.Add("a|A|a_|_a|| |empty|Empty|upperA|lowerA")
	f.Add("µ|Xµ|1|X1|x1|ß|ǆ|\u0301|\x00|u0000|marshalJSON|marshalJSONField")
	f.Fuzz(func(t *testing.T, joined string) {
		keys := slices.Compact(slices.Sorted(strings.SplitSeq(strings.ToValidUTF8(joined, "?"), "|")))
		names, seen := namesOf(keys...), ident.NewScope(methodNames...)
		for i, name := range names {
			if !token.IsIdentifier(name) || !token.IsExported(name) || seen[name] {
				t.Fatalf("%q is named %q among %q", keys[i], name, names)
			}
			seen[name] = true
		}
		slices.Reverse(keys)
		again := namesOf(keys...)
		slices.Reverse(again)
		if !slices.Equal(again, names) {
			t.Fatalf("got %q, and in the other order %q", names, again)
		}
	})
}

func TestFolder(t *testing.T) {
	for path, want := range map[string]string{
		"3d-print.example.com/v1": "3d-print.example.com/v1", "example.com/internal": "example.com/internal_", "_pet store/vendor": "x_pet_store/vendor_",
	} {
		if got := folder(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
