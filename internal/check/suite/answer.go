package suite

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/lists"
)

const rulesSkipped = "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"

// answer is the server's message, in parts: Vm.example.com "a" is invalid: [FIRST, SECOND].
type answer struct {
	head, tail string
	errors     []wordings
}

// wordings are the texts of one error: today's, and then those of earlier releases.
type wordings []string

func answerTo(r *apiserver.Resource, v apiserver.Verdict) answer {
	faults := slices.SortedFunc(slices.Values(v.Errors), func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	faults = slices.CompactFunc(faults, func(a, b *field.Error) bool { return a.Error() == b.Error() })
	if v.RulesSkipped {
		faults = append(faults, field.Invalid(nil, nil, rulesSkipped))
	}
	a := answer{head: fmt.Sprintf("%s.%s %q is invalid: ", r.CRD.Spec.Names.Kind, r.CRD.Spec.Group, nameOf(v.Stored))}
	if len(faults) > 1 {
		a.head, a.tail = a.head+"[", "]"
	}
	for _, fault := range faults {
		a.errors = append(a.errors, append(wordings{fault.Error()}, earlierWordings(r.Structural, fault)...))
	}
	return a
}

func (a answer) lines() []string {
	return lists.Map(a.errors, func(texts wordings) string { return texts[0] })
}

// contains reports whether part is in the message. The server lists errors in no fixed order, so any order counts.
func (a answer) contains(part string) bool {
	for i, texts := range a.errors {
		for _, first := range texts {
			first = a.head + first
			if strings.Contains(first+a.tail, part) {
				return true
			}
			for end := range len(part) {
				if part[end] == ',' && strings.HasSuffix(first, part[:end]) && a.without(i).continuesWith(part[end:]) {
					return true
				}
			}
		}
	}
	return false
}

// continuesWith reports whether the errors, each after a comma, can be put in an order that starts with part.
func (a answer) continuesWith(part string) bool {
	for i, texts := range a.errors {
		for _, next := range texts {
			if strings.HasPrefix(", "+next+a.tail, part) {
				return true
			}
			if rest, ok := strings.CutPrefix(part, ", "+next); ok && a.without(i).continuesWith(rest) {
				return true
			}
		}
	}
	return false
}

func (a answer) without(index int) answer {
	a.errors = slices.Concat(a.errors[:index], a.errors[index+1:])
	return a
}
