package harness

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// NeedPython skips the test unless python3 has the modules. With CRD2X_FULL it fails instead, so that CI cannot pass without them.
func NeedPython(t testing.TB, modules ...string) {
	t.Helper()
	const probe = `import importlib.util, sys; sys.exit(sys.version_info < (3, 11) or not all(map(importlib.util.find_spec, sys.argv[1:])))`
	if err := exec.Command("python3", append([]string{"-c", probe}, modules...)...).Run(); err != nil {
		message := fmt.Sprintf("this test needs python3 on the PATH to be 3.11 or later, with %q: %v", modules, err)
		if os.Getenv("CRD2X_FULL") != "" {
			t.Fatal(message)
		}
		t.Skip(message)
	}
}
