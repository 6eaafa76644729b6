package lower

import (
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

type groupKind struct{ group, kind string }

// unservedStorage finds the storage versions that the model will not have.
func unservedStorage(sources []*schema.Package) map[groupKind]*model.Resource {
	stored := map[groupKind]*model.Resource{}
	for _, p := range sources {
		for _, d := range p.Definitions {
			if r := d.Resource; r != nil && r.Storage && r.Unserved {
				stored[groupKind{r.Group, r.Kind}] = &model.Resource{Resource: *r}
			}
		}
	}
	return stored
}

// linkStorageVersions sets each resource's StoredAs. stored starts with the versions that are not served.
func linkStorageVersions(api *model.API, stored map[groupKind]*model.Resource) {
	for _, r := range api.Resources() {
		if r.Storage {
			stored[groupKind{r.Group, r.Kind}] = r
		}
	}
	for _, r := range api.Resources() {
		if !r.Storage {
			r.StoredAs = stored[groupKind{r.Group, r.Kind}]
		}
	}
}
