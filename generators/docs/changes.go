package docs

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// OldAPI names the release to compare with.
func (o *options) OldAPI() string { return o.Against }

// Wants asks for the CRDs that diff judges.
func (o *options) Wants() api.Wants { return api.Wants{Manifests: o.Against != ""} }

// changeLog has the changes since an older release, each at its place in the reference. It is only read once it is made.
type changeLog struct {
	// since is what readers know the older release as.
	since        string
	path, anchor string
	// kinds are in the order of the page of changes.
	kinds  []*changedKind
	byKind map[schema.GroupVersionKind]*changedKind
	// byField has the changes at every path that leads to a field of a type.
	byField map[fieldRef][]*change
	// fieldAnchors are for Markdown, which has no tree to link into.
	fieldAnchors map[fieldRef]string
	// pathCounts says how many paths lead from the kinds to a type.
	pathCounts map[*model.Decl]int
	// oldVersions has the groups and versions of the older release, without a kind.
	oldVersions map[schema.GroupVersionKind]bool
}

// changedKind is one version of a kind.
type changedKind struct {
	schema.GroupVersionKind
	// resource is nil if the reference lacks it.
	resource *model.Resource
	anchor   string
	changes  []*change
}

// change is one of diff's changes at one of its places.
type change struct {
	*diff.Change
	kind *changedKind
	// path is as diff writes it. It is "" for the kind itself.
	path string
	// steps lead as far along the path as the reference has fields. rest is what is left, such as [] or a removed name.
	steps []fieldRef
	rest  string
}

// fieldRef is a field of a type.
type fieldRef struct {
	holder *model.Decl
	name   string
}

// effect is what the change does to the last field of its steps, or to the kind if it has none.
func (c *change) effect() diff.Effect {
	if c.rest != "" {
		return diff.Altered
	}
	return c.Effect()
}

// isWording reports whether only a description or the spelling of a schema changed. Nearly every release has such
// changes and they affect no object, so they are listed but not marked.
func (c *change) isWording() bool {
	return c.Rule == "description-changed" || c.Rule == "schema-respelt"
}

func (c *catalog) newChangeLog(found *target.Changes, filter tailor.Filter) *changeLog {
	if found == nil {
		return nil
	}
	log := &changeLog{
		since: cmp.Or(c.AgainstName, found.Ref, "the previous release"), byKind: map[schema.GroupVersionKind]*changedKind{},
		byField: map[fieldRef][]*change{}, fieldAnchors: map[fieldRef]string{}, pathCounts: c.countPaths(), oldVersions: map[schema.GroupVersionKind]bool{},
	}
	for _, old := range found.OldKinds {
		log.oldVersions[schema.GroupVersionKind{Group: old.Group, Version: old.Version}] = true
	}
	for i := range found.All {
		each := &found.All[i]
		for _, at := range append([]check.Location{each.Location}, each.Also...) {
			for _, name := range c.versionsAt(at, found.OldKinds) {
				if filter.Selects(name.Group, name.Version, name.Kind) {
					log.add(&change{Change: each, path: at.Path, rest: at.Path}, name, c.resourceOf(name), found.HidesFields)
				}
			}
		}
	}
	slices.SortFunc(log.kinds, func(a, b *changedKind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), version.CompareKubeAwareVersionStrings(b.Version, a.Version), cmp.Compare(a.Kind, b.Kind))
	})
	c.placeChanges(log)
	return log
}

// versionsAt lists the versions that a change applies to. A change to a whole kind applies to all its current versions,
// or to its old ones if the kind is gone.
func (c *catalog) versionsAt(at check.Location, old []schema.GroupVersionKind) []schema.GroupVersionKind {
	if at.Version != "" {
		return []schema.GroupVersionKind{{Group: at.Group, Version: at.Version, Kind: at.Kind}}
	}
	var all []schema.GroupVersionKind
	for _, r := range c.versions[groupKind{at.Group, at.Kind}] {
		if r.decl != nil {
			all = append(all, r.GroupVersionKind())
		}
	}
	if all != nil {
		return all
	}
	return slices.DeleteFunc(slices.Clone(old), func(name schema.GroupVersionKind) bool { return name.Group != at.Group || name.Kind != at.Kind })
}

func (c *catalog) resourceOf(name schema.GroupVersionKind) *model.Resource {
	for _, r := range c.versions[groupKind{name.Group, name.Kind}] {
		if r.Version == name.Version && r.decl != nil {
			return r.decl.Resource
		}
	}
	return nil
}

// add records a change, unless it is in a field that the reference hides.
func (log *changeLog) add(c *change, name schema.GroupVersionKind, r *model.Resource, hidesFields bool) {
	if r != nil {
		isMissing := c.follow(r.Decl)
		if isRemoval := c.Effect() == diff.Removed && !strings.Contains(c.rest, "."); hidesFields && isMissing && !isRemoval {
			return
		}
	}
	if log.byKind[name] == nil {
		log.byKind[name] = &changedKind{GroupVersionKind: name, resource: r}
		log.kinds = append(log.kinds, log.byKind[name])
	}
	c.kind = log.byKind[name]
	c.kind.changes = append(c.kind.changes, c)
	if len(c.steps) > 0 && !c.isWording() {
		last := c.steps[len(c.steps)-1]
		log.byField[last] = append(log.byField[last], c)
	}
}

// follow resolves c.rest against the kind, and moves each field that it finds to c.steps. It reports whether it stopped
// at an object that lacks the next field.
func (c *change) follow(kind *model.Decl) (isMissing bool) {
	for holders := []*model.Decl{kind}; c.rest != ""; {
		holder, field := firstField(holders, c.rest)
		if field == nil {
			return true
		}
		c.steps, c.rest = append(c.steps, fieldRef{holder, field.Name}), c.rest[len(field.Name):]
		t, rest := field.Type, c.rest
		for strings.HasPrefix(rest, api.Element) && t.Resolved().Elem != nil && len(t.Resolved().Fields) == 0 {
			t, rest = t.Resolved().Elem, rest[len(api.Element):]
		}
		rest, goesOn := strings.CutPrefix(rest, ".")
		if !goesOn {
			return false
		}
		c.rest, holders = rest, nil
		for _, inner := range objectsIn(t) {
			holders = append(holders, inner.Decl)
		}
		if holders == nil {
			return t.Resolved().Kind == model.Object && !t.IsMetadata()
		}
	}
	return false
}

// firstField finds the field that a path starts with. A name may hold dots itself, so the longest wins.
func firstField(holders []*model.Decl, path string) (holder *model.Decl, field *model.Field) {
	for _, decl := range holders {
		for _, f := range tableFields(decl.Type) {
			rest, ok := strings.CutPrefix(path, f.Name)
			if ok && (rest == "" || rest[0] == '.' || strings.HasPrefix(rest, api.Element)) && (field == nil || len(f.Name) > len(field.Name)) {
				holder, field = decl, f
			}
		}
	}
	return holder, field
}

// maxPathCount caps the counts so that they cannot overflow. No list of changes is this long.
const maxPathCount = 1 << 24

// countPaths counts the paths from the kinds to each type. Like diff, it does not follow a recursive type into itself.
func (c *catalog) countPaths() map[*model.Decl]int {
	var kinds []*model.Decl
	for _, r := range c.api.Resources() {
		if c.isKind(r.Decl) {
			kinds = append(kinds, r.Decl)
		}
	}
	parents := map[*model.Decl][]*model.Decl{}
	isOnPath := map[*model.Decl]bool{} // has a key for each type that was visited
	var visit func(*model.Decl)
	visit = func(decl *model.Decl) {
		if _, isVisited := isOnPath[decl]; isVisited {
			return
		}
		isOnPath[decl] = true
		for _, f := range decl.Type.Fields {
			for _, inner := range objectsIn(f.Type) {
				if !isOnPath[inner.Decl] {
					parents[inner.Decl] = append(parents[inner.Decl], decl)
					visit(inner.Decl)
				}
			}
		}
		isOnPath[decl] = false
	}
	for _, kind := range kinds {
		visit(kind)
	}
	counts := map[*model.Decl]int{}
	var count func(*model.Decl) int
	count = func(decl *model.Decl) int {
		if counts[decl] == 0 {
			sum := 0
			if c.isKind(decl) {
				sum = 1
			}
			for _, parent := range parents[decl] {
				sum = min(sum+count(parent), maxPathCount)
			}
			counts[decl] = sum
		}
		return counts[decl]
	}
	for decl := range isOnPath {
		count(decl)
	}
	return counts
}

// placeChanges picks a free path for the page of changes, and free anchors for its sections and for the changed fields.
func (c *catalog) placeChanges(log *changeLog) {
	anchors, paths := nameSet{}, nameSet{}
	for _, ch := range c.chapters {
		anchors.claim(ch.anchor)
		paths.claim(ch.Path)
	}
	for _, e := range c.entries {
		for _, anchor := range e.anchors {
			anchors[anchor] = true
		}
	}
	log.path, log.anchor = c.pagePath(paths.claim("changes")), anchors.claim("changes")
	for _, kind := range log.kinds {
		kind.anchor = anchors.claim("changes-" + slug(kind.Group+"/"+kind.Version+"/"+kind.Kind))
		for _, each := range kind.changes {
			if field, ok := c.lastDocumented(each.steps); ok && log.fieldAnchors[field] == "" {
				log.fieldAnchors[field] = anchors.claim(c.entries[field.holder].anchors[field.holder.Name] + "-" + slug(field.name))
			}
		}
	}
}

// lastDocumented skips the fields of types whose docs are elsewhere.
func (c *catalog) lastDocumented(steps []fieldRef) (fieldRef, bool) {
	for _, step := range slices.Backward(steps) {
		if c.entries[step.holder] != nil {
			return step, true
		}
	}
	return fieldRef{}, false
}
