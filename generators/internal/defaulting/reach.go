package defaulting

import "github.com/crd2x/crd2x/internal/api/goapi"

// reach remembers from which types a pass finds something to do.
type reach struct {
	// edges says whether a type has work of its own, and which types the pass visits from it.
	edges func(*goapi.Type) (bool, []*goapi.Type)
	known map[*goapi.Named]bool
}

func newReach(edges func(*goapi.Type) (bool, []*goapi.Type)) reach {
	return reach{edges: edges, known: map[*goapi.Named]bool{}}
}

func (r reach) from(t *goapi.Type) bool {
	seen := map[*goapi.Named]bool{}
	if r.search(t, seen) {
		return true
	}
	for named := range seen { // only a search that found nothing has seen all of a cycle
		r.known[named] = false
	}
	return false
}

func (r reach) search(t *goapi.Type, seen map[*goapi.Named]bool) bool {
	if t.Named != nil {
		if found, isKnown := r.known[t.Named]; isKnown || seen[t.Named] {
			return found
		}
		seen[t.Named] = true
	}
	found, next := r.edges(t)
	for i := 0; i < len(next) && !found; i++ {
		found = r.search(next[i], seen)
	}
	if found && t.Named != nil {
		r.known[t.Named] = true
	}
	return found
}
