package witness

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/apiserver/example"
)

type props = apiextensionsv1.JSONSchemaProps

// place is a position in an object, with its schema in both APIs.
type place struct {
	// after is nil if the new API lacks the place.
	before, after *side
	// name is that of the nearest field, which suggests a fitting value.
	name  string
	maker *example.Maker
	// keys are the fields that tell it apart from the other items of its list.
	keys []string
	// formats are those that the parent's allOf, anyOf, oneOf and not mention for any field.
	formats []string

	// These are caches, filled on first use.
	members     map[string]*place
	validValues map[int]any
	scalars     []any
	used        map[any]bool
	series      int
	verdicts    map[any]bool
	ownClues    *clues
}

func newRoot(before, after *apiserver.Resource) *place {
	return &place{before: rootSide(before), after: rootSide(after), maker: &example.Maker{}}
}

// member is the place of a field, or of any item or other key. It is nil if the old API prunes that.
func (p *place) member(key string) *place {
	name := key
	if !p.declares(key) {
		key, name = api.Element, p.name
	}
	inner, known := p.members[key]
	if known {
		return inner
	}
	if before := p.before.member(key); before != nil {
		inner = &place{before: before, after: p.after.member(key), name: name, maker: p.maker, keys: p.before.XListMapKeys}
		if before.Type == "string" {
			outer := &clues{}
			for _, s := range p.sides() {
				outer.readKeywords(&s.props)
			}
			inner.formats = outer.formats
		}
	}
	if p.members == nil {
		p.members = map[string]*place{}
	}
	p.members[key] = inner
	return inner
}

// declares reports whether either API has a field.
func (p *place) declares(key string) bool {
	return slices.ContainsFunc(p.sides(), func(s *side) bool {
		_, declared := s.Properties[key]
		return declared
	})
}

func (p *place) sides() []*side {
	if p.after == nil {
		return []*side{p.before}
	}
	return []*side{p.before, p.after}
}

func (p *place) isObject() bool { return p.before.Type == "object" }
func (p *place) isList() bool   { return p.before.Type == "array" }
func (p *place) isScalar() bool { return !p.isObject() && !p.isList() }

// fault is an error that the old API finds in a value.
type fault struct {
	path  path
	place *place
	// detail is the server's message.
	detail string
}

// faults validates a value and its members against the old API. If both is true, it also applies the new API's
// keywords. The innermost faults come first.
func (p *place) faults(value any, both bool, b *budget) []fault {
	var all []fault
	var visit func(p *place, value any, at path)
	visit = func(p *place, value any, at path) {
		for key, member := range members(value) {
			if inner := p.member(key.name); inner != nil {
				visit(inner, member, append(at, key))
			} else {
				all = append(all, fault{slices.Clone(at), p, "unknown field"})
			}
		}
		var errs field.ErrorList
		if isScalar(value) && p.acceptsScalar(value) {
			b.steps--
		} else {
			errs = p.before.errors(value, b)
		}
		if both && p.after != nil {
			// The value lacks the new defaults, and a skeleton has all else that is required.
			errs = append(errs, p.after.keywordErrors(value, b).Filter(field.NewErrorTypeMatcher(field.ErrorTypeRequired))...)
		}
		var details []string
		for _, err := range errs {
			details = append(details, err.Detail)
		}
		slices.Sort(details)
		for _, detail := range details {
			all = append(all, fault{slices.Clone(at), p, detail})
		}
	}
	visit(p, p.before.defaulted(value), nil)
	return all
}

// acceptsScalar reports whether the old API accepts a scalar. It never charges the budget, or one search's result would
// depend on what an earlier search had cached.
func (p *place) acceptsScalar(scalar any) bool {
	verdict, known := p.verdicts[scalar]
	if !known {
		if p.verdicts == nil {
			p.verdicts = map[any]bool{}
		}
		verdict = len(p.before.errors(scalar, &budget{})) == 0
		p.verdicts[scalar] = verdict
	}
	return verdict
}
