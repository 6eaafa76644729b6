package docs

import (
	"os/exec"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

func TestSiteInChromium(t *testing.T) {
	t.Parallel()
	harness.Full(t)
	chromium, err := exec.LookPath("chromium")
	harness.Must(t, err)
	site := generate(t, "--format", "html", "sigs.k8s.io/gateway-api/apis/v1", hostileCRD(t, markup), harness.Path("e2e/docs/testdata/recursive.json"))
	t.Log(harness.Run(t, ".", "node", "browser.js", chromium, site))
}
