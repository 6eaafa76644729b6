package naming

import (
	"cmp"
	"maps"
	"slices"
)

// variant is uses of a sharedType that have the same docs, and a name that is true of them all.
type variant struct {
	name    string
	aliases []string
	slots   []*slot
	uses    []*use
}

// nameAll names each type and divides it into variants. Types choose before any variant does, the most used first.
func (n *namer) nameAll(shared []*sharedType) {
	byUses := slices.Clone(shared)
	slices.SortStableFunc(byUses, func(a, b *sharedType) int { return cmp.Compare(len(b.uses), len(a.uses)) })
	for _, s := range byUses {
		s.neutral = s.settledName(s.uses)
		if s.neutral == "" {
			s.neutral = n.coin(s, s.uses, kubernetesNames(s.uses))
		}
	}
	for _, s := range byUses {
		if s.neutral == "" {
			s.neutral = s.ownName(s.uses)
		}
		if s.neutral == "" {
			s.neutral = n.coin(s, s.uses, n.commonNames(s.uses))
		}
	}
	slots := map[*sharedType][]*slot{}
	for _, s := range shared {
		if s.neutral == "" {
			s.neutral, s.isForced = n.coin(s, s.uses, n.lastResorts(s.slots)), true
		}
		for _, at := range s.slots {
			if at.uses[0].parent == nil {
				slots[s] = append(slots[s], at)
			}
		}
	}
	for _, s := range shared {
		n.divide(s, slots[s])
		s.dealNames()
		for _, v := range s.variants {
			for i, child := range s.children {
				slots[child] = append(slots[child], &slot{&v.name, childrenAt(v.uses, i)})
			}
		}
	}
}

// settledName is the name that the user pinned or the frozen rule took from Kubernetes, if it fits the uses.
func (s *sharedType) settledName(uses []*use) string {
	first := s.names[s.foremost]
	if first == nil && common(uses, (*use).kubernetesName) == s.foremost || first != nil && first.pinned && slices.Contains(uses, first) {
		return s.foremost
	}
	return ""
}

// ownName is the name that all the uses go by, if its first use is among them.
func (s *sharedType) ownName(uses []*use) string {
	name := common(uses, func(u *use) string { return u.name })
	if first := s.names[name]; first != nil && (len(uses) == len(s.uses) || slices.Contains(uses, first)) {
		return name
	}
	return ""
}

// divide makes a variant of each wording. Where its uses have too little in common for a name, it makes one for each
// key, and failing that for each slot.
func (n *namer) divide(s *sharedType, slots []*slot) {
	if s.first.isEnum() {
		s.variants = []*variant{{name: s.neutral, slots: slots, uses: s.uses}}
		return
	}
	add := func(slots []*slot, isLastTry bool) bool {
		uses := usesOf(slots)
		name := n.variantName(s, uses)
		if name == "" && isLastTry && len(uses) == len(s.uses) {
			name = s.neutral
		}
		if name == "" && isLastTry {
			name = n.coin(s, uses, n.lastResorts(slots))
		}
		if name != "" {
			s.variants = append(s.variants, &variant{name: name, slots: slots, uses: uses})
		}
		return name != ""
	}
	wordings := partition(slots, func(at *slot) int { return at.uses[0].wording })
	slices.SortStableFunc(wordings, func(a, b []*slot) int { return cmp.Compare(len(usesOf(b)), len(usesOf(a))) })
	for _, worded := range wordings {
		if add(worded, false) {
			continue
		}
		for _, keyed := range partition(worded, func(at *slot) string { return at.uses[0].step.title() }) {
			if add(keyed, false) {
				continue
			}
			for _, at := range keyed {
				add([]*slot{at}, true)
			}
		}
	}
}

// variantName returns "" if the uses have no good name in common.
func (n *namer) variantName(s *sharedType, uses []*use) string {
	isFree := func(name string) bool {
		return name != "" && !slices.ContainsFunc(s.variants, func(v *variant) bool { return v.name == name })
	}
	if name := s.settledName(uses); isFree(name) {
		return name
	}
	// A name that was coined for the whole type serves one variant too.
	pick := func(candidates []string) string {
		if slices.Contains(candidates, s.neutral) && slices.Contains(s.coined, s.neutral) && isFree(s.neutral) {
			return s.neutral
		}
		return n.coin(s, uses, slices.Values(candidates))
	}
	if name := pick(slices.Collect(kubernetesNames(uses))); name != "" {
		return name
	}
	if name := s.ownName(uses); isFree(name) {
		return name
	}
	return pick(slices.Collect(n.commonNames(uses)))
}

// dealNames gives each of the type's other names to the variant of its first use, or else to the first variant.
func (s *sharedType) dealNames() {
	holders, dealt := map[*use]*variant{}, map[string]bool{}
	for _, v := range s.variants {
		dealt[v.name] = true
		for _, u := range v.uses {
			holders[u] = v
		}
	}
	for _, name := range s.allNames() {
		if !dealt[name] && (name != s.neutral || !s.isForced) {
			v := cmp.Or(holders[s.names[name]], s.variants[0])
			v.aliases = append(v.aliases, name)
		}
	}
}

func (s *sharedType) allNames() []string {
	all := slices.AppendSeq(slices.Clone(s.coined), maps.Keys(s.names))
	slices.Sort(all)
	return all
}
