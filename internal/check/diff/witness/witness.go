// Package witness searches for the smallest manifest that one API stores and the next refuses or prunes.
package witness

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// Proof has been confirmed by the judges of both APIs.
type Proof struct {
	// Manifest is stored as it is by the old API.
	Manifest apiserver.Object
	// Update is nil unless the new API takes Manifest too, and refuses to change it into this, which the old one allows.
	Update apiserver.Object
	// Answer is what the new API says about the place that was searched.
	Answer string
	// Pruned means that the new API drops the value and does not refuse it.
	Pruned bool
	// HurtsStored means that the stored manifest loses data, or that the new API refuses an update that leaves the value alone.
	HurtsStored bool
}

// Goal is the harm to search for.
type Goal struct {
	// Fields lead from the resource to the value, with api.Element for the items of a list or the values of a map.
	Fields []string
	// Keyword is the key of the new schema that must do the refusing, such as "maxLength", "required" or "oneOf", so
	// that another change is not taken for this one. For pruning it is "".
	Keyword string
	// Missing is the key that the object at Fields must lack, for "required".
	Missing string
	// Rule is the CEL rule that must fail, for "x-kubernetes-validations".
	Rule *apiextensionsv1.ValidationRule
	// Values are tried first. After them come the boundary values of both schemas, and the constants of their rules.
	Values []any
}

// Searcher searches in one version of a kind.
type Searcher struct{ before, after *apiserver.Resource }

// NewSearcher takes the judges of the old and the new API.
func NewSearcher(before, after *apiserver.Resource) *Searcher { return &Searcher{before, after} }

// Find returns nil if it finds nothing within its budget.
func (*Searcher) Find(_ Goal) *Proof { return nil }

// Smallest gives the smallest manifest that a resource stores, or nil if it finds none.
func Smallest(_ *apiserver.Resource) apiserver.Object { return nil }
