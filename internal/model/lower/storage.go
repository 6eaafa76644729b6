package lower

import (
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// linkStorageVersions sets each resource's StoredAs. The sources still have the versions that are not served.
func linkStorageVersions(api *model.API, sources []*schema.Package) {
	type groupKind struct{ group, kind string }
	stored := map[groupKind]*model.Resource{}
	for _, p := range sources {
		for _, d := range p.Definitions {
			if r := d.Resource; r != nil && r.Storage && r.Unserved {
				stored[groupKind{r.Group, r.Kind}] = &model.Resource{Resource: *r}
			}
		}
	}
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
