//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// buildRelease returns the path of an older crd2x. name is that path already, or a git ref of this repository.
func (b *bench) buildRelease(name string) string {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		return value(filepath.Abs(name))
	}
	resolve := exec.Command("git", "rev-parse", "--verify", name+"^{commit}")
	resolve.Stderr = os.Stderr
	commit := strings.TrimSpace(string(value(resolve.Output())))
	// Go's cache makes a second build quick, and another toolchain would make a kept binary unfair.
	source := value(os.MkdirTemp("", "crd2x-release"))
	archive, binary := filepath.Join(source, "source.tar"), b.peer("crd2x-"+commit)
	run("..", command{"git", "archive", "--output", archive, commit})
	run(source, command{"tar", "-xf", archive}, command{"go", "build", "-o", binary, "./cmd/crd2x"})
	check(os.RemoveAll(source))
	return binary
}

// besideRelease gives crd2x and the release the same arguments.
func (b *bench) besideRelease(work string, runs int, args ...string) comparison {
	return comparison{
		work: "Release: " + work, peer: filepath.Base(b.releaseName), runs: runs,
		ours: []command{append(command{b.crd2x}, args...)}, theirs: []command{append(command{b.release}, args...)},
	}
}

// releases has no rows unless a release is given. The shorter a command is, the more runs its median needs.
func (b *bench) releases() []comparison {
	if b.release == "" {
		return nil
	}
	all := []comparison{
		b.besideRelease("version", 101, "version"),
		b.besideRelease("CRD folder to TypeScript", 21, "ts", b.crds, "-o", "out"),
		b.besideRelease("Prometheus Go types to validated CRDs, deepcopy and clients", 11, "generate", "-c", b.config(prometheus, "all", allOutputs...)),
		b.besideRelease("Gateway API Go types to Markdown", 11, "docs", gateway, "-o", "out"),
		b.besideRelease("40,000 objects to a fitted CRD", 1, fit(b.manyObjects(40_000))...),
	}
	if b.large != "" {
		all = append(all,
			b.besideRelease("large folder to Go", 1, "go", b.large, "-o", "out"),
			b.besideRelease("large folder to JSON Schema", 1, "jsonschema", b.large, "-o", "out"))
	}
	return all
}
