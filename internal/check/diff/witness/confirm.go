package witness

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// finding is a manifest that the old API stores, and to which the new one does the goal's harm.
type finding struct {
	manifest, update any
	at               path
	// stored is the manifest as the old API keeps it.
	stored apiserver.Object
	answer string
	pruned bool
	// others counts the new API's errors that the goal did not ask for. The fewer, the clearer the example.
	others int
}

func hasStatus(r *apiserver.Resource, manifest apiserver.Object) bool {
	_, found := manifest["status"]
	return found && r.HasStatus()
}

// writeNew creates an object, and then writes its status if that is a subresource.
func writeNew(r *apiserver.Resource, manifest apiserver.Object) apiserver.Verdict {
	return thenStatus(r, manifest, r.Create(manifest))
}

// writeUpdate is like writeNew, for an object that exists.
func writeUpdate(r *apiserver.Resource, manifest, stored apiserver.Object) apiserver.Verdict {
	v := r.Update(manifest, stored)
	if hasStatus(r, stored) && !hasStatus(r, manifest) && len(v.Errors) == 0 {
		return r.UpdateStatus(manifest, v.Stored)
	}
	return thenStatus(r, manifest, v)
}

func thenStatus(r *apiserver.Resource, manifest apiserver.Object, first apiserver.Verdict) apiserver.Verdict {
	if !hasStatus(r, manifest) || first.Stored == nil {
		return first
	}
	v := r.UpdateStatus(manifest, first.Stored)
	v.Errors = append(v.Errors, first.Errors...)
	return v
}

func storedAsItIs(v apiserver.Verdict, manifest apiserver.Object) bool {
	return len(v.Errors) == 0 && len(v.Unknown) == 0 && contains(v.Stored, manifest)
}

// confirm asks both APIs about a manifest, and about its change into an update if there is one. It returns nil unless
// the old one stores them and the new one does the goal's harm at the path.
func (s *search) confirm(value, update any, at path) *finding {
	s.steps -= 2 * wholeSteps
	manifest, _ := value.(apiserver.Object)
	old := writeNew(s.before, manifest)
	if !storedAsItIs(old, manifest) {
		return nil
	}
	f := &finding{manifest: value, update: update, at: at, stored: old.Stored}
	verdict := writeNew(s.after, manifest)
	if changed, isChange := update.(apiserver.Object); isChange {
		if !storedAsItIs(writeUpdate(s.before, changed, old.Stored), changed) {
			return nil
		}
		f.others = len(verdict.Errors)
		manifest, verdict = changed, writeUpdate(s.after, changed, old.Stored)
	}
	answers := s.answers(verdict, manifest, at)
	f.others += len(verdict.Errors) - len(answers)
	if s.needsWholeManifest() && s.Keyword != "default" {
		f.answer = describeLoss(manifest, verdict, at)
		if f.answer != "" {
			f.pruned = true
			return f
		}
	}
	if len(answers) == 0 || s.needsWholeManifest() && s.Keyword == "" && !isNull(manifest, at) {
		return nil
	}
	f.answer = answers[0]
	f.others += len(verdict.Unknown)
	return f
}

func isNull(manifest apiserver.Object, at path) bool {
	value, found := valueAt(manifest, at)
	return found && value == nil
}

// describeLoss returns a message if the new API drops the value at a path, and "" if it keeps it.
func describeLoss(manifest apiserver.Object, v apiserver.Verdict, at path) string {
	if v.Stored == nil || keeps(v.Stored, manifest, at) {
		return ""
	}
	for _, unknown := range v.Unknown {
		if isWithin(dotted(unknown), at.String()) || isWithin(at.String(), dotted(unknown)) {
			return "unknown field " + encode(unknown)
		}
	}
	return "the value of " + at.String() + " is dropped"
}

func keeps(stored, manifest apiserver.Object, at path) bool {
	value, _ := valueAt(manifest, at)
	kept, found := valueAt(stored, at)
	return found && contains(kept, value)
}

func isWithin(inner, outer string) bool {
	return outer == "" || inner == outer || strings.HasPrefix(inner, outer+".")
}

// answers returns the messages of the errors that the goal's keyword or rule causes at a path, sorted.
func (s *search) answers(v apiserver.Verdict, manifest apiserver.Object, at path) []string {
	value, _ := valueAt(manifest, at)
	where := at.String()
	isOwn := func(err *field.Error) bool { return isWithin(dotted(err.Field), where) }
	switch {
	case s.keyword != nil:
		expected := s.keyword.Errors(s.decoded(value))
		isOwn = func(err *field.Error) bool {
			return slices.ContainsFunc(expected, func(e *field.Error) bool { return isSame(err, e, where) })
		}
	case s.rule != nil && v.RulesSkipped:
		return nil
	case s.rule != nil:
		isOwn = func(err *field.Error) bool {
			at := dotted(err.Field)
			isThere := at == where || at == dotted(where+"."+s.rule.NormalizedRuleFieldPath)
			// An expression can say anything, and the error for a duplicate has no message.
			return isThere && (s.Rule.MessageExpression != "" || err.Detail == "" || strings.HasSuffix(err.Detail, messageSuffix(s.Rule)))
		}
	}
	var answers []string
	for _, err := range v.Errors {
		if isOwn(err) {
			answers = append(answers, strings.TrimPrefix(err.Error(), "<nil>: "))
		}
	}
	slices.Sort(answers)
	return answers
}

// isSame reports whether two errors are the same one. whole is from validating a manifest, and part from validating
// only its value at the path where.
func isSame(whole, part *field.Error, where string) bool {
	if whole.Type != part.Type {
		return false
	}
	// The errors of oneOf and its kin have no field. They quote the path, which starts within the status for a write there.
	if _, reason, found := strings.Cut(part.Detail, `" must `); found && strings.HasPrefix(part.Detail, `"`) {
		quoted, rest, _ := strings.Cut(whole.Detail, `" must `)
		return rest == reason && isWithin(dotted(dotted(whole.Field)+"."+strings.TrimPrefix(quoted, `"`)), where)
	}
	reason := part.Detail
	if _, rest, found := strings.Cut(reason, "in body "); found {
		reason = rest
	}
	if _, rest, found := strings.Cut(reason, " value must be "); found { // a number's range, which ends with the path
		return strings.Contains(whole.Detail, strings.TrimSpace(rest))
	}
	return dotted(whole.Field) == dotted(where+"."+dotted(part.Field)) && strings.HasSuffix(whole.Detail, reason)
}

// minimize removes from a finding every member that is not needed to show the harm.
func (s *search) minimize(f *finding) *finding {
	s.budget = budget{shrinkSteps}
	accept := func(manifest, update any) bool {
		judged, harms := manifest, s.violates
		switch {
		case s.needsWholeManifest():
			harms = acceptAll
		case update != nil:
			old, _ := valueAt(manifest, f.at)
			judged, harms = update, func(value any) bool { return s.violatesOnUpdate(value, old) }
		}
		at, found := s.root.locate(judged, s.Fields, harms)
		if !found {
			return false
		}
		smaller := s.confirm(manifest, update, at)
		if smaller == nil || smaller.others > f.others {
			return false
		}
		f = smaller
		return true
	}
	if f.update != nil {
		// What both have may only be able to go from both at once.
		shrink(s.root, f.manifest, &s.budget, func(manifest any) bool {
			value, _ := valueAt(f.update, f.at)
			_, found := valueAt(manifest, f.at)
			return found && accept(manifest, with(manifest, f.at, value))
		})
		shrink(s.root, f.update, &s.budget, func(update any) bool { return accept(f.manifest, update) })
	}
	shrink(s.root, f.manifest, &s.budget, func(manifest any) bool { return accept(manifest, f.update) })
	return f
}

func (s *search) proofOf(f *finding) *Proof {
	proof := &Proof{Manifest: manifestOf(f.manifest), Update: manifestOf(f.update), Answer: f.answer, Pruned: f.pruned, HurtsStored: s.hurtsStored(f)}
	proof.ThroughStatus = hasStatus(s.before, proof.Manifest) || hasStatus(s.before, proof.Update)
	return proof
}

// hurtsStored reports whether the change also hurts an object that is already in a cluster. It reads the object, adds a
// label to it, and changes some unrelated fields.
func (s *search) hurtsStored(f *finding) bool {
	manifest, _ := f.manifest.(apiserver.Object)
	if f.pruned {
		read, fault := s.after.Read(f.stored)
		return fault != nil || !keeps(read, manifest, f.at)
	}
	isRefused := func(value any) bool {
		update, _ := value.(apiserver.Object)
		return len(s.answers(writeUpdate(s.after, update, f.stored), update, f.at)) > 0 && len(writeUpdate(s.before, update, f.stored).Errors) == 0
	}
	if isRefused(with(f.stored, path{{name: "metadata"}, {name: "labels"}, {name: "changed"}}, "true")) {
		return true
	}
	// Ratcheting ends when anything changes in the object that has the fault, or in a list around it that has no keys.
	tries := 3
	for depth := len(f.at); depth >= 0; depth-- {
		p := s.places[depth]
		for _, name := range sortedKeys(p.before.Properties) {
			at := append(slices.Clone(f.at[:depth]), step{name: name})
			isGoal := depth < len(f.at) && name == f.at[depth].name || depth == len(f.at) && (s.clues.names(name) || f.update != nil)
			if isGoal || slices.Contains(p.keys, name) || depth == 0 && p.requires(name) || p.member(name).after == nil {
				continue
			}
			other := p.member(name).validValue(0)
			if present, _ := valueAt(f.stored, at); contains(present, other) {
				other = p.member(name).validValue(1)
			}
			if isRefused(with(f.stored, at, other)) {
				return true
			}
			tries--
			if tries == 0 {
				return false
			}
		}
	}
	return false
}
