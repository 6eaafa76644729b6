// Package witness searches for a small manifest that the old API stores and the new one refuses or prunes.
//
// It first finds a value that does the harm that a Goal describes. It wraps that value in its ancestors one by one, and
// repairs each until the old schema accepts it. The server's code for both APIs then validates the whole manifest.
// Last, it removes fields for as long as the two verdicts stay the same.
package witness

import (
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// Proof is an example of a breaking change. It has been checked against both APIs.
type Proof struct {
	// Manifest is stored as it is by the old API.
	Manifest apiserver.Object
	// Update is set if the harm shows only in an update. The old API lets Manifest be changed into it, and the new one
	// does not.
	Update apiserver.Object
	// ThroughStatus means that the harm is in a write to the status subresource: Manifest is created first, and then
	// its status, and that of Update, are written there.
	ThroughStatus bool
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
	// that another change is not taken for this one. For pruning it is "". With a keyword that validates nothing itself,
	// such as "default", any refusal at or below the value counts.
	Keyword string
	// Missing is the key that the object at Fields must lack, for "required".
	Missing string
	// Rule is the CEL rule that must fail, for "x-kubernetes-validations".
	Rule *apiextensionsv1.ValidationRule
	// Values are tried first. After them come the boundary values of both schemas, and the constants of their rules.
	Values []any
}

// Searcher searches in one version of a kind. It is safe for concurrent use, and no search changes another's result.
type Searcher struct {
	before, after *apiserver.Resource
	// mutex guards the places, which remember their valid values.
	mutex sync.Mutex
	root  *place
}

// NewSearcher takes one version of a kind in the old and the new API.
func NewSearcher(before, after *apiserver.Resource) *Searcher {
	return &Searcher{before: before, after: after}
}

// Find returns nil if it finds nothing within its budget. A list or map in a proof has at most 20,000 members, and a
// string at most 1,200,000 characters.
func (s *Searcher) Find(goal Goal) *Proof {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.root == nil {
		s.root = newRoot(s.before, s.after)
	}
	search := newSearch(s, goal)
	if search == nil {
		return nil
	}
	return search.run()
}

// Smallest gives the smallest manifest that a resource stores, or nil if it finds none.
func Smallest(r *apiserver.Resource) apiserver.Object {
	root := newRoot(r, r)
	isStored := func(value any) bool {
		manifest, _ := value.(apiserver.Object)
		return storedAsItIs(writeNew(r, manifest), manifest)
	}
	if !isStored(root.validValue(0)) {
		return nil
	}
	return manifestOf(shrink(root, root.validValue(0), &budget{shrinkSteps}, isStored))
}
