package ts

import (
	"testing"

	"github.com/crd2x/crd2x/internal/model"
)

func TestModulesKeepClearOfTheRuntime(t *testing.T) {
	for _, c := range []struct{ path, plain, withFake string }{
		{"fake", "fake", "fake/types"},
		{"Fake", "Fake", "Fake/types"},
		{"fake-store", "fake-store", "fake-store/types"},
		{"fake-news", "fake-news", "fake-news"},
		{"fake/v1", "fake/v1", "fake/v1"},
		{"Client", "Client/types", "Client/types"},
		{"index", "index/types", "index/types"},
		{"client-lists", "client-lists", "client-lists/types"},
		{"client-http", "client-http/types", "client-http/types"},
	} {
		p := &model.Package{Path: c.path}
		plain, withFake := (&options{}).modulePath(p), (&options{Fake: true}).modulePath(p)
		if plain != c.plain || withFake != c.withFake {
			t.Errorf("%s: got %s, and %s with the fake; want %s and %s", c.path, plain, withFake, c.plain, c.withFake)
		}
	}
}
