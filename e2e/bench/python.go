//go:build unix

package main

import (
	"os"
	"path/filepath"
)

// python compares the start of a script that uses the largest Prometheus kind with that of any script that uses pydantic.
// The first turn leaves Python's compiled files, as a user's first run does.
func (b *bench) python() comparison {
	prepare := func() {
		check(os.CopyFS(filepath.Join(b.work, "python"), os.DirFS("bench/python")))
		run(b.work, command{b.crd2x, "crd", prometheus, "-o", "prometheus"}, command{b.crd2x, "python", "prometheus", "-o", "python/gen"})
	}
	script := func(name string) []command { return []command{{"/usr/bin/env", "python3", "python/" + name}} }
	return comparison{
		work: "Import Prometheus in Python and parse one", peer: "one trivial model", runs: 15, prepare: prepare,
		ours: script("prometheus.py"), theirs: script("trivial.py"),
	}
}
