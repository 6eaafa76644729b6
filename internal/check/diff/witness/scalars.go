package witness

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/crd2x/crd2x/internal/apiserver/example"
	"github.com/crd2x/crd2x/internal/lists"
)

// oddTexts break the usual patterns and formats.
var oddTexts = []string{"", "a", "A", "0", "-", "a_b", "a b", "*", "*.example.com", ".", "a.", "/", "a/b", "a:b", "-1", "1.5", "!", "é", "\n"}

// oddParts make a URL, a path or a name into one that rules often refuse.
var oddParts = []string{"?a=b", "#a", "%", "/..", "//", ":1", "@a"}

// candidates yields the scalars that are worth trying, valid or not: first those that the clues name, then the usual
// ones, then those at the bounds.
func (p *place) candidates(c *clues) iter.Seq[any] {
	return func(yield func(any) bool) {
		seen := map[any]bool{}
		offer := func(value any) bool {
			if !isScalar(value) || seen[value] {
				return true
			}
			seen[value] = true
			return yield(value)
		}
		kind := p.before.Type
		mayBeNumber, mayBeString := kind == "" || kind == "integer" || kind == "number", kind == "" || kind == "string"
		if !each(c.values, offer) || kind == "string" && !each(c.Texts, offer) || !each(p.clues().values, offer) {
			return
		}
		if len(p.before.Enum) > 0 { // no other value is valid
			return
		}
		if !each(p.schemaValues(), offer) || mayBeNumber && !p.numbers(c, offer) || mayBeString && !p.texts(c, offer) {
			return
		}
		each([]bool{false, true}, offer)
	}
}

// schemaValues returns the schema's default and example, which are likely to be valid where no guess is.
func (p *place) schemaValues() (values []any) {
	for _, raw := range []*apiextensionsv1.JSON{p.before.Default, p.before.Example} {
		if raw != nil {
			values = append(values, decode(raw.Raw))
		}
	}
	return values
}

func each[T any](values []T, yield func(any) bool) bool {
	for _, value := range values {
		if !yield(value) {
			return false
		}
	}
	return true
}

func (p *place) numbers(c *clues, yield func(any) bool) bool {
	near := slices.Concat(c.Numbers, []float64{1}, p.clues().Numbers)
	var all []float64
	for _, n := range near {
		all = append(all, n, math.Floor(n)+1, math.Ceil(n)-1)
	}
	for i, n := range near {
		if step := p.before.MultipleOf; step != nil && *step > 0 {
			all = append(all, (math.Floor(n / *step)+1)**step, (math.Ceil(n / *step)-1)**step)
		}
		all = append(all, -n, n+0.5, n-0.5, (n+near[max(i-1, 0)])/2, 2*n+1)
	}
	for _, n := range append(all, 100, math.MaxInt32, math.MaxInt32+1, math.MinInt32-1, 1e39) {
		var value any = n
		if n == math.Trunc(n) && math.Abs(n) < math.MaxInt64 {
			value = int64(n)
		} else if p.before.Type == "integer" || math.IsInf(n, 0) {
			continue
		}
		if !yield(value) {
			return false
		}
	}
	return true
}

func (p *place) texts(c *clues, yield func(any) bool) bool {
	own, usual := p.clues(), example.Texts(p.name, p.before.Format)
	if !yield(usual[0]) {
		return false
	}
	for _, format := range slices.Concat(c.formats, own.formats, p.formats) {
		if !yield(example.Texts("", format)[0]) {
			return false
		}
	}
	for _, text := range slices.Concat(c.Texts, own.Texts) { // a rule may test for the whole, the start or the end
		if !each([]string{text, text + "a", "a" + text, "a" + text + "a", "/" + text}, yield) {
			return false
		}
	}
	if !each(usual, yield) || !each(oddTexts, yield) {
		return false
	}
	const maxJoined = 6
	parts := lists.Distinct(slices.Concat(c.Texts, own.Texts))
	parts = parts[:min(len(parts), maxJoined)]
	for _, start := range parts {
		for _, end := range parts {
			if !each([]string{start + end, start + "a" + end, start + "/a" + end}, yield) {
				return false
			}
		}
	}
	// A pattern often binds only how a string starts or ends.
	if i := slices.IndexFunc(usual, func(text string) bool { return p.acceptsScalar(text) }); i >= 0 {
		for _, part := range slices.Concat(parts, oddTexts, oddParts) {
			if !each([]string{usual[i] + part, part + usual[i]}, yield) {
				return false
			}
		}
	}
	const variants, longestSample = 3, 2048
	patterns := slices.Concat(own.Patterns, c.Patterns)
	for _, expression := range patterns {
		for variant := range variants {
			if !yield(p.maker.Matching(expression, int(min(max(ptr.Deref(p.before.MinLength, 1), 1), longestSample)), longestSample, variant)) {
				return false
			}
		}
	}
	for _, size := range around(slices.Concat(c.sizes, own.sizes), min(ptr.Deref(p.before.MaxLength, longestString), longestString)) {
		if text, found := p.stretched(usual, size); found {
			if !yield(text) {
				return false
			}
			continue
		}
		for _, expression := range patterns {
			if size <= longestSample && !yield(p.maker.Matching(expression, size, longestSample, 0)) {
				return false
			}
		}
	}
	return true
}

// stretched is a valid string of a length, made by repeating a character of a short one.
func (p *place) stretched(usual []string, size int) (string, bool) {
	const maxSeeds = 3
	if p.before.Format == "byte" { // base64 comes in fours
		size = (size + 3) / 4 * 4
	}
	if text := strings.Repeat("a", size); p.acceptsScalar(text) {
		return text, true
	}
	seeds := slices.DeleteFunc(slices.Clone(usual), func(text string) bool { return len(text) > size || !p.acceptsScalar(text) })
	for _, seed := range seeds[:min(len(seeds), maxSeeds)] {
		for _, i := range []int{len(seed) - 1, 0, len(seed) / 2} {
			if text := seed[:i] + strings.Repeat(seed[i:i+1], size-len(seed)) + seed[i:]; p.acceptsScalar(text) {
				return text, true
			}
		}
	}
	return "", false
}

// around lists the sizes at and next to some bounds, smallest first.
func around(bounds []int64, most int64) []int {
	var sizes []int
	for _, b := range bounds {
		for _, size := range []int64{b - 1, b, b + 1} {
			if size >= 0 && size <= most {
				sizes = append(sizes, int(size))
			}
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}

// choices are the valid scalars that matter to the clues, and a few others.
func (p *place) choices(c *clues, most int) []any {
	var valid []any
	if len(p.before.Enum) == 0 {
		most += 2 * (len(c.Texts) + len(c.values))
	} else {
		most = len(p.before.Enum)
	}
	for value := range p.candidates(c) {
		if !p.acceptsScalar(value) {
			continue
		}
		valid = append(valid, value)
		if len(valid) >= most {
			break
		}
	}
	if p.acceptsScalar("") && !slices.Contains(valid, "") {
		valid = append(valid, "")
	}
	return valid
}

// scalar returns a valid scalar, and a different one for each ordinal until they run out. The first is one that the new
// API accepts too, if there is any.
func (p *place) scalar(ordinal int) any {
	if p.scalars == nil {
		p.used = map[any]bool{}
		p.addScalar(p.firstScalar())
	}
	// Counting on from the first value is cheap and has no end, but a pattern or a format may not allow it.
	const maxMisses = 20
	for misses := 0; len(p.scalars) <= ordinal && p.series >= 0; {
		p.series++
		if value, found := p.numbered(p.series); found {
			p.addScalar(value)
			misses = 0
			continue
		}
		misses++
		if misses > maxMisses {
			p.series = -1
			for value := range p.candidates(&clues{}) {
				if p.acceptsScalar(value) && !p.used[value] {
					p.addScalar(value)
				}
			}
		}
	}
	return p.scalars[ordinal%len(p.scalars)]
}

func (p *place) addScalar(value any) {
	p.scalars = append(p.scalars, value)
	p.used[value] = true
}

func (p *place) firstScalar() any {
	var fallback any
	for value := range p.candidates(&clues{}) {
		if !p.acceptsScalar(value) {
			continue
		}
		if p.after == nil || len(p.after.errors(value, &budget{})) == 0 {
			return value
		}
		if fallback == nil {
			fallback = value
		}
	}
	return fallback
}

// numbered derives the nth valid value from the first one, as in example2 from example.
func (p *place) numbered(n int) (any, bool) {
	var tries []any
	switch first := p.scalars[0].(type) {
	case int64:
		tries = []any{first + int64(n), first - int64(n), first * int64(n+1)}
	case float64:
		tries = []any{first + float64(n)}
	case string:
		digits := strconv.Itoa(n + 1)
		letters := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, digits)
		stem := first[:max(len(first)-len(digits), 0)]
		tries = []any{first + digits, first + letters, digits + first, stem + digits, stem + letters}
	}
	i := slices.IndexFunc(tries, func(value any) bool { return p.acceptsScalar(value) && !p.used[value] })
	if i < 0 {
		return nil, false
	}
	return tries[i], true
}
