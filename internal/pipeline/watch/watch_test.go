package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// Each step changes the disk while a run is under way, which is when a change is easiest to miss.
func TestChangesDuringARunGiveAnother(t *testing.T) {
	root := t.TempDir()
	at := func(path string) string { return filepath.Join(root, filepath.FromSlash(path)) }
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	write := func(path, text string) {
		must(os.MkdirAll(filepath.Dir(at(path)), 0o777))
		must(os.WriteFile(at(path), []byte(text), 0o666))
	}
	write("in/a", "1")
	write("in/b", "1")
	write("old/c", "1")
	write("late", "1")
	must(os.Chtimes(at("old/c"), time.Time{}, time.Unix(1e9, 0)))
	_ = os.Symlink(at("in"), at("in/loop")) // Windows may not allow it
	sources := Sources{Root: root, Folders: []Folder{{Path: at("in"), Deep: true, Takes: func(string) bool { return true }}}}
	steps := []struct {
		change func()
		want   string
	}{
		{func() { write("in/a", "22") }, "in/a"},
		{func() { must(os.Remove(at("in/b"))) }, "in/b"},
		{func() { must(os.Rename(at("old"), at("in/moved"))) }, "in/moved/c"},
		{func() { sources.Files = []string{at("late")}; write("late", "22") }, "late"},
		{func() { sources.Generated = []string{at("in/gen/out")}; write("in/gen/out", "1"); write("in/a", "333") }, "in/a"},
	}
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	runs := 0
	must(Run(ctx, sources, func(changed []string) Sources {
		if runs > 0 && !slices.Equal(changed, []string{at(steps[runs-1].want)}) {
			t.Errorf("after step %d: got %v, want %s", runs, changed, steps[runs-1].want)
		}
		runs++
		if runs > len(steps) {
			stop()
		} else {
			steps[runs-1].change()
		}
		return sources
	}))
	if runs != len(steps)+1 {
		t.Errorf("only %d runs came", runs)
	}
}
