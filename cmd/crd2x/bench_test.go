package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

// BenchmarkCommand is for profiling one command line in this process:
//
//	CRD2X_ARGS="ts /path/to/crds -o /tmp/out" go test ./cmd/crd2x -run NONE -bench Command -cpuprofile cpu.out
func BenchmarkCommand(b *testing.B) {
	args := strings.Fields(os.Getenv("CRD2X_ARGS"))
	if len(args) == 0 {
		args = []string{"ts", "../../testdata/cases/*/crd.yaml", "-o", b.TempDir()}
	}
	b.ReportAllocs()
	for b.Loop() {
		if status := run(args, nil, io.Discard, os.Stderr); status != 0 {
			b.Fatalf("exit status %d", status)
		}
	}
}
