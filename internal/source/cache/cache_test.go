package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestDamagedEntryIsMissing(t *testing.T) {
	t.Setenv(Variable, t.TempDir())
	Store("a", []byte("first"))
	Store("b", []byte("second"))
	if data, ok := Load("a"); !ok || string(data) != "first" {
		t.Fatalf("got %q, %v", data, ok)
	}
	name, _ := entryPath("a")
	otherName, _ := entryPath("b")
	entry, _ := os.ReadFile(name)
	other, _ := os.ReadFile(otherName)
	for what, damaged := range map[string][]byte{
		"empty": nil, "cut short": entry[:len(entry)-1], "edited": bytes.Replace(entry, []byte("first"), []byte("frost"), 1), "another's": other,
	} {
		if err := os.WriteFile(name, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if data, ok := Load("a"); ok {
			t.Errorf("%s: got %q", what, data)
		}
	}
}

func TestGetChecksTheDigest(t *testing.T) {
	t.Setenv(Variable, t.TempDir())
	data := []byte("content")
	Store(Digest(data), []byte("other"))
	if got, ok := Get(Digest(data)); ok {
		t.Errorf("got %q", got)
	}
	Put(data)
	if got, _ := Get(Digest(data)); !bytes.Equal(got, data) {
		t.Errorf("got %q", got)
	}
}

func TestConcurrentRunsSeeWholeEntries(t *testing.T) {
	t.Setenv(Variable, t.TempDir())
	data := bytes.Repeat([]byte("x"), 1<<16)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			Store("key", data)
			if got, ok := Load("key"); ok && !bytes.Equal(got, data) {
				t.Errorf("got %d bytes", len(got))
			}
		})
	}
	runs.Wait()
	if _, ok := Load("key"); !ok {
		t.Error("nothing was kept")
	}
}

func TestUnusableFolderKeepsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("file", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{"off", filepath.Join("file", "cache")} {
		t.Setenv(Variable, dir)
		Store("key", []byte("data"))
		if _, ok := Load("key"); ok {
			t.Errorf("%s kept an entry", dir)
		}
	}
}
