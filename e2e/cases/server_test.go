// Package cases holds the small inputs under testdata/cases, and the TypeScript made from them, to the API server's verdicts.
package cases

import (
	"path/filepath"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestServerTakesTheCases(t *testing.T) {
	apiserver.Start(t).Install(t, filepath.Join(harness.Path("testdata/cases"), "*", "crd.yaml"))
}
