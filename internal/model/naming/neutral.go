package naming

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/words"
)

// namer coins names from what uses have in common. It only takes names that the frozen rule has left free.
type namer struct {
	names nameTable
	// folded has the taken names in lower case: anchors and file names do not tell case apart.
	folded map[string]bool
	roots  map[string][]string
}

// spokenFor are names that generated code declares or relies on beside the types.
var spokenFor = set(`AddToScheme EmptyObject GroupVersion Resource SchemeBuilder SchemeGroupVersion
	Array Boolean Date Error Function Map Number Object Omit Partial Pick Promise Readonly Record RegExp String Symbol`)

func newNamer(p *model.Package, kinds []string, names nameTable, pins Pins) *namer {
	n := &namer{names: names, folded: map[string]bool{}, roots: map[string][]string{}}
	for name := range names {
		n.folded[strings.ToLower(name)] = true
	}
	// controller-gen takes any type with a kind's name, in any package of the group, for a version of that kind.
	for _, kind := range kinds {
		n.folded[strings.ToLower(kind)] = true
	}
	if pins != nil {
		for _, name := range pins.Given() {
			n.folded[strings.ToLower(name)] = true
		}
	}
	for _, root := range p.Decls {
		n.roots[root.Name] = titled(root.Name)
	}
	return n
}

func titled(name string) []string {
	all := words.Split(name)
	for i, word := range all {
		all[i] = words.Title(word)
	}
	return all
}

// coin gives s the first free candidate, for some of its uses. It returns "" if none is free.
func (n *namer) coin(s *sharedType, uses []*use, candidates iter.Seq[string]) string {
	for name := range candidates {
		if n.isFree(name) && uses[0].lock.grant(name, uses) {
			n.names[name] = &claim{shape: uses[0].shape, first: uses[0]}
			n.folded[strings.ToLower(name)] = true
			s.coined = append(s.coined, name)
			return name
		}
	}
	return ""
}

func (n *namer) isFree(name string) bool {
	if n.folded[strings.ToLower(name)] || spokenFor[name] || words.Identifier(name) != name {
		return false
	}
	// Go names an enum's constants by the enum and the value.
	for i := range name {
		if held := n.names[name[:i]]; held != nil && held.first != nil && held.first.isEnum() &&
			slices.ContainsFunc(held.first.typ.Enum, func(v model.EnumValue) bool { return strings.EqualFold(words.Pascal(v.Value.Text()), name[i:]) }) {
			return false
		}
	}
	return true
}

// kubernetesNames yields Kubernetes' name for the uses, and a second for a package in which a kind has it, as Probe.
func kubernetesNames(uses []*use) iter.Seq[string] {
	return func(yield func(string) bool) {
		if name := common(uses, (*use).kubernetesName); name != "" && yield(name) && strings.HasPrefix(uses[0].kubernetesType(), coreV1) {
			yield("Core" + name)
		}
	}
}

// commonNames yields what the uses' kinds share, followed by ever more of what the ends of their paths share.
func (n *namer) commonNames(uses []*use) iter.Seq[string] {
	return func(yield func(string) bool) {
		kind, isOneKind := n.commonKind(uses)
		if !isOneKind && n.roots[kind] != nil {
			kind = "" // Issuer is common to ClusterIssuer and Issuer, but would pass for the second
		}
		for end := range commonEnds(uses) {
			isOneWord := len(end) == 1
			switch {
			case isOneWord && (weak[end[0]] || uses[0].isEnum()):
			case isOneWord && kind == "" && (structural[end[0]] || vague[end[0]]):
			case isOneWord && structural[end[0]] && uses[0].step.depth > 1:
			case kind == "" && isKubernetesName(strings.Join(end, "")): // it would pass for that type
			case !yield(kind + strings.Join(end, "")):
				return
			}
		}
	}
}

// commonKind is the name of the uses' kind, or the words that their kinds end or start with: Route, Kafka.
func (n *namer) commonKind(uses []*use) (kind string, isOneKind bool) {
	if name := common(uses, func(u *use) string { return u.root.Name }); name != "" {
		return name, true
	}
	start := n.roots[uses[0].root.Name]
	end := start
	for _, u := range uses {
		start, end = commonPrefix(start, n.roots[u.root.Name]), commonSuffix(end, n.roots[u.root.Name])
	}
	if len(end) > 0 {
		return strings.Join(end, ""), false
	}
	return strings.Join(start, ""), false
}

// commonEnds yields the words that all the uses' paths end in, a step more each time.
func commonEnds(uses []*use) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		steps := make([]*step, len(uses))
		for i, u := range uses {
			steps[i] = u.step
		}
		var end []string
		for range longestEnd {
			shared, longest := steps[0].words, 0
			for i, s := range steps {
				shared, longest = commonSuffix(shared, s.words), max(longest, len(s.words))
				steps[i] = s.parent
			}
			end = withoutStutter(shared, end)
			if len(shared) == 0 || !yield(end) || len(shared) < longest || slices.Contains(steps, nil) {
				return
			}
		}
	}
}

// lastResorts yields names without end, for uses that have no good one in common.
func (n *namer) lastResorts(slots []*slot) iter.Seq[string] {
	uses := usesOf(slots)
	kind, isOneKind := n.commonKind(uses)
	if !isOneKind && (kind == "" || n.roots[kind] != nil) {
		kind = "Common" + kind
	}
	var candidates []string
	keys := partition(uses, func(u *use) string { return u.step.title() })
	owners := partition(slots, func(at *slot) string { return *at.owner })
	if len(keys) == 1 && len(owners) == 1 {
		candidates = append(candidates, strings.Join(withoutStutter(words.Split(*slots[0].owner), uses[0].step.words), ""))
	}
	for end := range commonEnds(uses) {
		if len(keys) == 1 || len(end) > 1 || !weak[end[0]] {
			candidates = append(candidates, kind+strings.Join(end, ""))
		}
	}
	if !slices.ContainsFunc(uses, func(u *use) bool { return u.step.parent == nil }) && len(keys) == 1 {
		parents := partition(lists.Map(uses, func(u *use) *step { return u.step.parent }), (*step).title)
		for _, text := range keysInWords(lists.Map(parents, func(steps []*step) []string { return steps[0].words })) {
			candidates = append(candidates, kind+text+uses[0].step.title())
		}
	}
	if len(keys) > 1 {
		titles := lists.Map(keys, func(uses []*use) []string { return uses[0].step.words })
		candidates = append(candidates, lists.Map(keysInWords(titles), func(text string) string { return kind + text })...)
	}
	candidates = append(candidates, kind+contents(uses[0].typ))
	return func(yield func(string) bool) {
		for _, name := range candidates {
			if !yield(words.Identifier(name)) {
				return
			}
		}
		for i := 2; ; i++ {
			if !yield(words.Identifier(candidates[0]) + strconv.Itoa(i)) {
				return
			}
		}
	}
}

// keysInWords names the uses of several keys by the words that all keys hold, or by listing a few: TLS, BootOrSwap.
func keysInWords(titles [][]string) []string {
	const mostListed = 3
	var all []string
	inAll := slices.DeleteFunc(slices.Clone(titles[0]), func(word string) bool {
		return slices.ContainsFunc(titles, func(title []string) bool { return !slices.Contains(title, word) })
	})
	if len(inAll) > 1 || len(inAll) == 1 && !weak[inAll[0]] && !structural[inAll[0]] {
		all = append(all, strings.Join(inAll, ""))
	}
	if len(titles) <= mostListed {
		listed := lists.Map(titles, func(title []string) string { return strings.Join(title, "") })
		slices.Sort(listed)
		all = append(all, strings.Join(listed, "Or"))
	}
	return all
}

// contents names a type by its first fields or values: KeyAndName, AlwaysOrNever.
func contents(t *model.Type) string {
	const most = 2
	var all []string
	for _, f := range byName(t.Fields) {
		all = append(all, strings.Join(titled(f.Name), ""))
	}
	for _, v := range t.Enum {
		all = append(all, strings.Join(titled(v.Value.Text()), ""))
	}
	switch {
	case len(t.Enum) > 0:
		return strings.Join(all[:min(most, len(all))], "Or") + "Enum"
	case len(all) > most || len(all) == 1:
		return strings.Join(all[:min(most, len(all))], "") + "Fields"
	}
	return strings.Join(all, "And")
}

// withoutStutter joins two lists of words, and drops those with which the second repeats the end of the first.
func withoutStutter(first, second []string) []string {
	overlap := min(len(first), len(second))
	for overlap > 0 && !slices.EqualFunc(first[len(first)-overlap:], second[:overlap], strings.EqualFold) {
		overlap--
	}
	return slices.Concat(first, second[overlap:])
}

func commonPrefix(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

func commonSuffix(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return a[len(a)-n:]
}
