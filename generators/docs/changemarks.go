package docs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/words"
)

// markView says that a field, a kind or a version differs from the older release.
type markView struct {
	// Effect is new or changed. Label says it to the reader, and Title adds since when.
	Effect, Label, Title string
	// Verdict is the worst among the changes, or "" if all are safe.
	Verdict string
}

// treeMarkView marks one path in a field tree. The mark cannot be on the branch, since several paths share each branch.
type treeMarkView struct {
	Path string
	// Mark is nil if only fields further in have changed. Inside counts their changes.
	Mark   *markView
	Inside string
	Notes  []string
}

// verdicts has the worst first.
var verdicts = []diff.Verdict{diff.Breaking, diff.Unproven, diff.Safe}

func bySeverity(a, b *change) int {
	return slices.Index(verdicts, a.Verdict) - slices.Index(verdicts, b.Verdict)
}

func (v *viewer) mark(effect diff.Effect, changes []*change) *markView {
	view := &markView{Effect: string(effect), Label: string(effect), Title: v.text(words.Title(string(effect)) + " since " + v.changes.since)}
	if len(changes) > 0 {
		if worst := slices.MinFunc(changes, bySeverity).Verdict; worst != diff.Safe {
			view.Verdict = string(worst)
		}
	}
	return view
}

func isAddition(c *change) bool { return c.effect() == diff.Added }

// effectOf sums up the changes at one field.
func effectOf(changes []*change) diff.Effect {
	if slices.ContainsFunc(changes, isAddition) {
		return diff.Added
	}
	return diff.Altered
}

// effect is "" if only the wording has changed.
func (k *changedKind) effect() diff.Effect {
	var effect diff.Effect
	for _, c := range k.changes {
		if c.path == "" && c.Effect() != diff.Altered {
			return c.Effect()
		}
		if !c.isWording() {
			effect = diff.Altered
		}
	}
	return effect
}

// changesOf is nil for a kind without changes, and if there is no older release.
func (c *catalog) changesOf(r *model.Resource) *changedKind {
	if c.changes == nil {
		return nil
	}
	return c.changes.byKind[r.GroupVersionKind()]
}

func (v *viewer) kindMark(r *model.Resource) *markView {
	if kind := v.changesOf(r); kind != nil && kind.effect() != "" {
		return v.mark(kind.effect(), kind.changes)
	}
	return nil
}

// changesFact leads from a kind to its part of the page of changes.
func (v *viewer) changesFact(r *model.Resource) []factView {
	kind := v.changesOf(r)
	if kind == nil {
		return nil
	}
	text := tally(kind.rows())
	if kind.effect() == diff.Added {
		text = "New"
	}
	return []factView{{"Changes", v.link(text+" since "+v.changes.since, v.address(v.changes.path, kind.anchor))}}
}

func (v *viewer) versionMark(ch *chapter) *markView {
	if v.changes == nil || len(ch.Resources) == 0 {
		return nil
	}
	var changes []*change
	for _, kind := range v.changes.kinds {
		if kind.Group == ch.Group && kind.Version == ch.Version && kind.effect() != "" {
			changes = append(changes, kind.changes...)
		}
	}
	switch {
	case changes == nil:
		return nil
	case !v.changes.oldVersions[schema.GroupVersionKind{Group: ch.Group, Version: ch.Version}]:
		return v.mark(diff.Added, changes)
	}
	return v.mark(diff.Altered, changes)
}

// markFields marks the changed fields in the table of a type. If a change applies to only some uses of the type, its
// note lists their paths.
func (v *viewer) markFields(decl *model.Decl, fields []fieldView) {
	if v.changes == nil {
		return
	}
	for i, f := range tableFields(decl.Type) {
		field := fieldRef{decl, f.Name}
		changes := v.changes.byField[field]
		fields[i].ChangeAnchor = v.changes.fieldAnchors[field]
		if changes == nil {
			continue
		}
		isEverywhere := func(changes []*change) bool { return len(placesOf(changes)) >= v.changes.pathCounts[decl] }
		fields[i].Mark = v.mark(effectOf(changes), changes)
		marked := changes
		if effectOf(changes) == diff.Added {
			marked = slices.DeleteFunc(slices.Clone(changes), func(c *change) bool { return !isAddition(c) })
		}
		if !isEverywhere(marked) {
			fields[i].Mark.Label += " at some paths"
		}
		for _, group := range groupByNote(changes) {
			note := v.changeNote(group[0])
			if !isEverywhere(group) {
				note = slices.Concat(note, plain(" At "), placeList(placesOf(group)), plain("."))
			}
			fields[i].Notes = append(fields[i].Notes, v.spans(note))
		}
	}
}

// groupByNote groups the changes that would get the same note, the worst first.
func groupByNote(changes []*change) [][]*change {
	type noteKey struct{ message, rest, verdict string }
	return groupBy(slices.SortedStableFunc(slices.Values(changes), bySeverity), func(c *change) noteKey {
		return noteKey{c.Message, c.rest, string(c.Verdict)}
	})
}

// groupBy keeps the order in which the keys first appear.
func groupBy[Key comparable](changes []*change, keyOf func(*change) Key) [][]*change {
	var groups [][]*change
	index := map[Key]int{}
	for _, c := range changes {
		i, ok := index[keyOf(c)]
		if !ok {
			i = len(groups)
			index[keyOf(c)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}

// place is a path of a kind's version.
type place struct{ kind, path, version string }

func placesOf(changes []*change) []place {
	return lists.Distinct(lists.Map(changes, func(c *change) place {
		return place{c.kind.Kind, treePath(c.steps), c.kind.Group + "/" + c.kind.Version}
	}))
}

// maxPlaces is the number of paths that a note names. The page of changes has all.
const maxPlaces = 3

func placeList(places []place) []render.Span {
	paths := lists.Distinct(lists.Map(places, func(p place) string { return p.kind + "." + p.path }))
	var spans []render.Span
	for i, path := range paths[:min(len(paths), maxPlaces)] {
		if i > 0 {
			spans = append(spans, plain(", ")...)
		}
		spans = append(spans, code(path))
	}
	if len(paths) > maxPlaces {
		spans = append(spans, plain(fmt.Sprintf(" and %d more", len(paths)-maxPlaces))...)
	}
	return spans
}

// changeNote describes a change, for display at the nearest field that the reference has.
func (v *viewer) changeNote(c *change) []render.Span {
	spans := []render.Span{{Text: "Since " + v.changes.since, Link: v.address(v.changes.path, c.kind.anchor)}}
	if c.rest != "" {
		spans = append(spans, render.Span{Text: ", at "}, code(c.restFromField()))
	}
	return slices.Concat(spans, plain(": "), messageSpans(c.Message), plain(" ("+string(c.Verdict)+")."))
}

// restFromField spells c.rest as seen from its field: "rules[]" for the items of the list rules, and "host" for a field
// in them.
func (c *change) restFromField() string {
	if strings.HasPrefix(c.rest, "[") {
		return c.steps[len(c.steps)-1].name + c.rest
	}
	return c.rest
}

// treePath is the address of a field in its kind's tree.
func treePath(steps []fieldRef) string {
	return strings.Join(lists.Map(steps, func(step fieldRef) string { return step.name }), ".")
}

func (v *viewer) treeMarks(r *model.Resource) []treeMarkView {
	kind := v.changesOf(r)
	if kind == nil {
		return nil
	}
	at, inside := map[string][]*change{}, map[string]int{}
	for _, c := range kind.changes {
		if c.isWording() {
			continue
		}
		for depth := 1; depth < len(c.steps); depth++ {
			inside[treePath(c.steps[:depth])]++
		}
		if len(c.steps) > 0 {
			at[treePath(c.steps)] = append(at[treePath(c.steps)], c)
		}
	}
	paths := slices.AppendSeq(slices.Collect(maps.Keys(at)), maps.Keys(inside))
	slices.Sort(paths)
	var views []treeMarkView
	for _, path := range slices.Compact(paths) {
		view := treeMarkView{Path: v.text(path)}
		if inside[path] > 0 {
			view.Inside = countChanges(inside[path])
		}
		if at[path] != nil {
			view.Mark = v.mark(effectOf(at[path]), at[path])
		}
		for _, group := range groupByNote(at[path]) {
			view.Notes = append(view.Notes, v.spans(v.changeNote(group[0])))
		}
		views = append(views, view)
	}
	return views
}
