package templates

import (
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// manifestsIn gives each YAML document of the matching files as JSON.
func manifestsIn(t *testing.T, glob string) []string {
	files, err := filepath.Glob(glob)
	harness.Must(t, err)
	var manifests []string
	for _, file := range files {
		decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(harness.Read(t, file)))
		for {
			var document json.RawMessage
			err := decoder.Decode(&document)
			if errors.Is(err, io.EOF) {
				break
			}
			harness.Must(t, err)
			if strings.HasPrefix(string(document), "{") {
				manifests = append(manifests, string(document))
			}
		}
	}
	return manifests
}
