package defaulting

import "github.com/crd2x/crd2x/internal/api/goapi"

// edgeFunc reports whether a pass has work to do in a type itself, and lists the types that the pass visits next.
type edgeFunc func(*goapi.Type) (hasWork bool, next []*goapi.Type)

// reachability finds out whether a pass has work to do in a type or anywhere below it, and caches the answers.
type reachability struct {
	edges edgeFunc
	known map[*goapi.Named]bool
}

func newReachability(edges edgeFunc) reachability {
	return reachability{edges: edges, known: map[*goapi.Named]bool{}}
}

func (r reachability) hasWork(t *goapi.Type) bool {
	seen := map[*goapi.Named]bool{}
	if r.search(t, seen) {
		return true
	}
	for named := range seen { // only a search that found nothing has seen all of a cycle
		r.known[named] = false
	}
	return false
}

func (r reachability) search(t *goapi.Type, seen map[*goapi.Named]bool) bool {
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
