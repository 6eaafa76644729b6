package goclient

import (
	"path/filepath"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// TestApplyConfigurationsBesideTheTypes moves a kubebuilder project over, and applies with what was generated.
func TestApplyConfigurationsBesideTheTypes(t *testing.T) {
	dir := newModule(t, "beside")
	harness.CRD2X(t, dir, "controller-gen", "applyconfiguration", "paths=./beside/v1")
	harness.CRD2X(t, dir, "controller-gen", "applyconfiguration", "paths=./...", "--check", "--strict")
	harness.CRD2X(t, dir, "controller-gen", "crd", "paths=./beside/v1", "output:crd:dir=config/crd/bases")
	harness.CRD2X(t, dir, "init")
	harness.CRD2X(t, dir, "generate", "--strict")
	harness.CRD2X(t, dir, "check", "--strict")
	checkFormat(t, dir)
	server := apiserver.Start(t)
	server.Install(t, filepath.Join(dir, "config", "crd", "bases", "*.yaml"))
	harness.Run(t, dir, "go", "test", "-vet=off", "-count=1", "./beside/...", "-args", server.Kubeconfig(t))
}
