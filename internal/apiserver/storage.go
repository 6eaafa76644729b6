package apiserver

import (
	"fmt"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func (r *Resource) planStorage() {
	r.storage, r.others = r.Version.Name, map[string]func() (*schema.Structural, error){}
	if conversion := r.CRD.Spec.Conversion; conversion != nil && conversion.Strategy == apiextensionsv1.WebhookConverter {
		return
	}
	for _, version := range r.CRD.Spec.Versions {
		if version.Storage {
			r.storage = version.Name
		}
		if version.Name != r.Version.Name {
			r.others[version.Name] = sync.OnceValues(func() (*schema.Structural, error) {
				_, structural, err := schemaOf(&version)
				return structural, err
			})
		}
	}
}

func (r *Resource) schemaIn(version string) (*schema.Structural, *field.Error) {
	other, ok := r.others[version]
	if !ok {
		return r.Structural, nil
	}
	structural, err := other()
	if err != nil {
		return nil, field.InternalError(field.NewPath("apiVersion"), fmt.Errorf("version %s: %w", version, err))
	}
	return structural, nil
}

// store changes an object as writing it in a version and reading it back in this one would. The object loses the fields
// that the storage version lacks, and gains that version's defaults.
func (r *Resource) store(object Object, version string) *field.Error {
	kept, fault := r.schemaIn(r.storage)
	if fault != nil {
		return fault
	}
	if version != r.storage {
		if _, fault := r.prune(object, kept, false); fault != nil {
			return fault
		}
	}
	defaulting.Default(object, kept)
	if kept != r.Structural {
		_, fault = r.prune(object, r.Structural, false)
	}
	return fault
}

// Read gives a stored object, of any version, as the server returns it in this one: pruned and with defaults, but
// not validated.
func (r *Resource) Read(stored Object) (Object, *field.Error) {
	d, fault := r.read(stored)
	if fault != nil {
		return nil, fault
	}
	return d.join(), nil
}

func (r *Resource) read(stored Object) (decoded, *field.Error) {
	apiVersion, _ := stored["apiVersion"].(string)
	_, version, _ := strings.Cut(apiVersion, "/")
	structural, fault := r.schemaIn(version)
	if fault != nil {
		return decoded{}, fault
	}
	d, fault := r.decodeAs(structural, stored, true)
	if fault != nil {
		return d, fault
	}
	if apiVersion != "" {
		d.object["apiVersion"] = r.CRD.Spec.Group + "/" + r.Version.Name
	}
	return d, r.store(d.object, version)
}
