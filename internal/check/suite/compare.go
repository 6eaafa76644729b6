package suite

import (
	"maps"
	"reflect"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/output"
)

// assignedMetadata is what the runner or the server sets, and so no case can expect.
var assignedMetadata = []string{
	"name", "namespace", "generateName", "uid", "generation", "creationTimestamp", "resourceVersion", "managedFields",
	"deletionGracePeriodSeconds", "deletionTimestamp", "selfLink",
}

func withoutAssignedMetadata(o apiserver.Object) apiserver.Object {
	o = maps.Clone(o)
	metadata, isObject := o["metadata"].(apiserver.Object)
	if !isObject && o["metadata"] != nil {
		return o
	}
	metadata = maps.Clone(metadata)
	for _, key := range assignedMetadata {
		delete(metadata, key)
	}
	o["metadata"] = metadata
	if len(metadata) == 0 {
		delete(o, "metadata")
	}
	return o
}

// difference gives the lines of a diff between two objects, or "" if they are the same.
func difference(expected, stored apiserver.Object) string {
	expected, stored = withoutAssignedMetadata(expected), withoutAssignedMetadata(stored)
	if reflect.DeepEqual(expected, stored) {
		return ""
	}
	diff, _ := output.Change{Old: toYAML(expected), New: toYAML(stored)}.Diff()
	var lines []string
	for _, line := range strings.Split(strings.TrimSuffix(diff, "\n"), "\n")[2:] { // the headers name no real files or lines
		if !strings.HasPrefix(line, "@@") {
			lines = append(lines, line[:1]+" "+line[1:])
		} else if len(lines) > 0 {
			lines = append(lines, "  ...")
		}
	}
	return strings.Join(lines, "\n")
}

func toYAML(o apiserver.Object) []byte {
	data, _ := yaml.Marshal(o) // it came from JSON, so it encodes
	return data
}
