package versions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// lossyMethod is hand-written, so that its version keeps nothing.
const lossyMethod = `package v3

import "sigs.k8s.io/controller-runtime/pkg/conversion"

func (*Thing) ConvertTo(conversion.Hub) error   { return nil }
func (*Thing) ConvertFrom(conversion.Hub) error { return nil }
`

func TestKeptFieldsAndRoundTripTests(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(filepath.Join(dir, "shapes"), os.DirFS("testdata/shapes")))
	for _, name := range []string{"go.mod", "go.sum"} {
		harness.Write(t, dir, name, harness.Read(t, example, name))
	}
	harness.Write(t, dir, "crd2x.yaml", "version: 1\ninputs: [./shapes/...]\noutputs:\n- target: deepcopy\n- {target: conversion, keepFields: true, roundTripTest: true}\n")
	harness.CRD2X(t, dir, "generate", "--strict")
	harness.Run(t, dir, "go", "test", "-vet=off", "./...")

	harness.Write(t, dir, "shapes/v3/lossy.go", lossyMethod)
	harness.CRD2X(t, dir, "generate", "--strict")
	said, err := harness.Command(dir, "go", "test", "-vet=off", "./shapes/v3").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "the result has changed at .spec.cpu") {
		t.Errorf("the test of a lossy conversion said:\n%s", said)
	}
}
