package scaffold

import (
	"path"
	"slices"

	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/yamltext"
)

// whyNotReplaced says why generate would refuse to overwrite a manifest, or "" if it would not. objectName is the
// name of an object that the output makes, or "" if only the markers know.
func (s *survey) whyNotReplaced(folder, fileName, objectName string) string {
	name := path.Join(folder, fileName)
	text := []byte(s.read(name))
	if !s.exists(name) || mark.IsGenerated(text) {
		return ""
	}
	if kubeyaml.HasControllerGenLayout(text) && (objectName == "" || slices.Contains(kubeyaml.Names(text), objectName)) {
		return ""
	}
	return yamltext.Block(name) + " looks hand-written. To replace it, uncomment the output and run generate with --force once."
}
