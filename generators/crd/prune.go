package crd

import (
	"regexp"

	"github.com/crd2x/crd2x/generators/internal/manifests"
	"github.com/crd2x/crd2x/internal/api/schema"
)

var crdName = regexp.MustCompile(`(?m)^  name: "?([^.\s]+)\.([^\s"]+)"?$`)

// CouldWrite accepts a file that holds one CRD and is named after it.
func (*options) CouldWrite(file string, data []byte) bool {
	names := crdName.FindAllSubmatch(data, -1)
	if len(names) != 1 || !manifests.HoldsOnly(data, "CustomResourceDefinition") {
		return false
	}
	plural, group := string(names[0][1]), string(names[0][2])
	return file == schema.SafeSegment(group+"_"+plural+".yaml")
}
