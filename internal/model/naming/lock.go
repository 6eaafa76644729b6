package naming

import (
	"slices"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/namelock"
)

// Lock keeps the names of one package on their paths. The rule still gives the names: a lock only bars other shapes
// from those that it keeps, and adds as aliases those that the rule no longer gives. So a lock that was made from
// some names gives just those names again. A nil Lock does nothing.
type Lock struct {
	pkg     *model.Package
	entries []namelock.Entry
	lockPaths
	// owners has the path that each name is kept for.
	owners map[string]owner
	// granted has the uses that each neutral name was given to.
	granted map[string][]*use
	// passedOver are the free names that a use has left for a locked one.
	passedOver map[string]bool
	lockResult
}

type owner struct {
	path string
	// use is nil if the output hides or replaces the path.
	use *use
	// isKept means that the output declares the use.
	isKept bool
}

// NewLock takes the package before anything in it is hidden or replaced, to tell such paths from those that are gone.
func NewLock(p *model.Package, entries []namelock.Entry) *Lock {
	return &Lock{pkg: p, entries: entries, lockPaths: pathsOf(p), owners: map[string]owner{}, granted: map[string][]*use{}}
}

// assign is the rule's assign, held to the lock.
func (l *Lock) assign(p *model.Package, uses []*use, kept map[*model.Decl]bool) nameTable {
	if l == nil {
		return assign(p, uses)
	}
	l.findOwners(uses, kept)
	for {
		l.passedOver = map[string]bool{}
		names := assign(p, uses)
		// A name that one use passed over may have gone to another of its shape. The next run would find it locked, and
		// not pass it over, so this run must end as that one would.
		if len(l.passedOver) == 0 || !l.lockNewNames(uses, kept) {
			return names
		}
		for _, u := range uses {
			u.short = ""
		}
	}
}

// findOwners gives each name to its first entry that the output declares, or else to its first whose path exists.
func (l *Lock) findOwners(uses []*use, kept map[*model.Decl]bool) {
	byPath := map[string]*use{}
	for _, u := range uses {
		u.lock = l
		byPath[l.paths[u.typ]] = u
	}
	for _, e := range l.entries {
		u := byPath[e.Path]
		candidate := owner{path: e.Path, use: u, isKept: u != nil && kept[u.root]}
		_, exists := l.shapes[e.Path]
		if first, hasOwner := l.owners[e.Name]; exists && (!hasOwner || candidate.isKept && !first.isKept) {
			l.owners[e.Name] = candidate
		}
	}
}

func (l *Lock) lockNewNames(uses []*use, kept map[*model.Decl]bool) (found bool) {
	for _, u := range uses {
		for _, name := range []string{u.name, u.short} {
			if name != "" && kept[u.root] && !u.pinned && !l.keeps(name) {
				l.owners[name] = owner{path: l.paths[u.typ], use: u}
				found = true
			}
		}
	}
	return found
}

func (l *Lock) keeps(name string) bool {
	_, ok := l.owners[name]
	return ok
}

// bars reports whether a name is kept for another shape than the use's.
func (l *Lock) bars(name string, u *use) bool {
	if l == nil || !l.keeps(name) {
		return false
	}
	o := l.owners[name]
	if o.use == nil {
		return l.shapes[o.path] != l.shapes[l.paths[u.typ]]
	}
	return o.use.shape != u.shape
}

// grant gives a neutral name to some uses of one shape, unless it is kept for a path that is not among them.
// A name that was passed over stays free: once locked, it would not be passed over again.
func (l *Lock) grant(name string, uses []*use) bool {
	if l == nil {
		return true
	}
	if o := l.owners[name]; l.passedOver[name] || l.bars(name, uses[0]) || o.isKept && !slices.Contains(uses, o.use) {
		return false
	}
	l.granted[name] = uses
	return true
}

// preferLocked returns a locked name that the use can have, or else the free one that it came to. Otherwise the name of
// a field that is gone would pass to one that never had it.
func (l *Lock) preferLocked(u *use, free, besides string, names nameTable) string {
	if l == nil || len(l.owners) == 0 || l.keeps(free) {
		return free
	}
	tries := longestEnd + 2 // every candidate in words, and a hash
	for candidate := range u.candidates() {
		for _, name := range []string{candidate, u.respelt(candidate)} {
			if held := names[name]; name != besides && l.keeps(name) && !l.bars(name, u) && (held == nil || held.shape == u.shape) {
				l.passedOver[free] = true
				return name
			}
		}
		tries--
		if tries == 0 {
			break
		}
	}
	return free
}

// addAliases gives each path's type the locked names that the rule did not give.
func (l *Lock) addAliases(shared []*sharedType, names nameTable) {
	if l == nil {
		return
	}
	declared := map[string]bool{}
	for _, s := range shared {
		for _, name := range s.allNames() {
			declared[name] = true
		}
	}
	missing := map[*use][]string{}
	for name, o := range l.owners {
		if held := names[name]; o.isKept && !declared[name] && (held == nil || held.shape == o.use.shape) {
			missing[o.use] = append(missing[o.use], name)
			delete(l.granted, name)
		}
	}
	for _, s := range shared {
		for _, v := range s.variants {
			for _, u := range v.uses {
				for _, name := range missing[u] {
					s.names[name] = u
					v.aliases = slices.Sorted(slices.Values(append(v.aliases, name)))
				}
			}
		}
	}
}
