package namelock

import (
	"maps"
	"slices"
)

// Status is what one output made of an entry.
type Status int

// The statuses.
const (
	// Unread means that the output did not read the path's kind, and so knows nothing about the entry.
	Unread Status = iota
	// Unused means that the path exists, but the output leaves it out, or pins the name on another.
	Unused
	// Held means that the name is a name of the path's type.
	Held
	// Gone means that the kind has no object or enum at the path.
	Gone
	// Claimed means that a kind, or a type that the source named, has the name.
	Claimed
	// Absent means that the path's type does not have the name.
	Absent
)

// Naming is how one output named one package.
type Naming interface {
	Status(name, path string) Status
	// Names maps each name that crd2x made to the path that owns it.
	Names() map[string]string
}

// Output is how one output named its packages.
type Output struct {
	// ID stands for the output in Entry.Except.
	ID       string
	Packages map[string]Naming
}

func (o Output) status(e Entry) Status {
	if naming := o.Packages[e.Package]; naming != nil {
		return naming.Status(e.Name, e.Path)
	}
	return Unread
}

// Loss is a name that has left its path.
type Loss struct {
	Entry
	Cause Status
	// Now is the path that has the name instead, if there is one.
	Now string
	// Outputs are those that lost the name. It is empty if the entry itself went.
	Outputs []string
}

// Update returns the lock that follows from a run's outputs, and the names that left their paths. An entry is dropped
// only if some output read its kind and no output needs it.
func (f File) Update(outputs []Output) (File, []Loss) { return f.update(outputs, true) }

// Extend is Update for a run of only some of the lock's outputs. It drops no entry, since the other outputs may need
// it.
func (f File) Extend(outputs []Output) (File, []Loss) { return f.update(outputs, false) }

func (f File) update(outputs []Output, mayDrop bool) (File, []Loss) {
	known := withoutRepeats(f.Entries)
	next := File{head: f.head}
	var losses []Loss
	var comments []string
	for i, before := range withoutRepeats(slices.Concat(known, newEntries(known, outputs))) {
		r := review(before, outputs)
		if !r.stays && !mayDrop {
			r = reviewed{entry: before, stays: true}
		}
		if i < len(known) && r.loss.Cause != Unread {
			losses = append(losses, r.loss)
		}
		comments = append(comments, r.entry.comments...) // a dropped entry's comments move to the next entry
		if r.stays {
			r.entry.comments, comments = comments, nil
			next.Entries = append(next.Entries, r.entry)
		}
	}
	next.tail = append(comments, f.tail...)
	return next, losses
}

// newEntries makes an entry for each name that an output uses and that no known entry holds for that output.
func newEntries(known []Entry, outputs []Output) []Entry {
	type packageName struct{ pkg, name string }
	var added []Entry
	for _, o := range outputs {
		isLocked := map[packageName]bool{}
		for _, e := range slices.Concat(known, added) {
			if o.status(e) == Held {
				isLocked[packageName{e.Package, e.Name}] = true
			}
		}
		for _, pkg := range slices.Sorted(maps.Keys(o.Packages)) {
			names := o.Packages[pkg].Names()
			for _, name := range slices.Sorted(maps.Keys(names)) {
				if !isLocked[packageName{pkg, name}] {
					added = append(added, Entry{Package: pkg, Name: name, Path: names[name]})
				}
			}
		}
	}
	return added
}

// reviewed is what a run makes of one entry. The Cause of its loss is Unread if no output lost the name.
type reviewed struct {
	entry Entry
	loss  Loss
	stays bool
}

// review brings an entry's exceptions up to date, and decides whether it stays.
func review(e Entry, outputs []Output) reviewed {
	loss := Loss{Entry: Entry{Package: e.Package, Name: e.Name, Path: e.Path, Except: e.Except}}
	e.Except = slices.Clone(e.Except)
	// An exception for another run's output shows that outputs differ here, and this run has not seen them all.
	isNeeded := slices.ContainsFunc(e.Except, func(id string) bool {
		return !slices.ContainsFunc(outputs, func(o Output) bool { return o.ID == id })
	})
	for _, o := range outputs {
		status := o.status(e)
		isNeeded = isNeeded || status == Held || status == Unused || status == Absent
		switch {
		case status == Held:
			e.Except = slices.DeleteFunc(e.Except, func(id string) bool { return id == o.ID })
		case status != Unread && status != Unused && !slices.Contains(e.Except, o.ID):
			e.Except = append(e.Except, o.ID)
			loss.Cause, loss.Now, loss.Outputs = status, o.Packages[e.Package].Names()[e.Name], append(loss.Outputs, o.ID)
		}
	}
	stays := isNeeded || loss.Cause == Unread
	if !stays {
		loss.Outputs = nil
	}
	return reviewed{entry: e, loss: loss, stays: stays}
}

// withoutRepeats joins the entries that a merge has doubled.
func withoutRepeats(entries []Entry) []Entry {
	type key struct{ pkg, name, path string }
	index := map[key]int{}
	var distinct []Entry
	for _, e := range entries {
		if i, ok := index[key{e.Package, e.Name, e.Path}]; ok {
			first := &distinct[i]
			first.Except, first.comments = slices.Concat(first.Except, e.Except), slices.Concat(first.comments, e.comments)
		} else {
			index[key{e.Package, e.Name, e.Path}] = len(distinct)
			distinct = append(distinct, e)
		}
	}
	return distinct
}
