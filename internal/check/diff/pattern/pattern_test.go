package pattern

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	dnsName      = `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	dnsNameShort = `^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$`
	quantity     = `^[+-]?(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`
	image        = `^([a-z0-9.-]{1,253}(:\d{1,5})?/)?[a-z0-9]+([._/-][a-z0-9]+)*(:\w[\w.-]{0,127})?(@sha256:[a-f0-9]{64})?$`
)

func TestOutside(t *testing.T) {
	of := func(patterns ...string) Strings { return Strings{Patterns: patterns} }
	for _, c := range []struct {
		set     Strings
		pattern string
		first   []string
	}{
		{of(dnsNameShort).Shorter(254), dnsName, nil},
		{of(dnsName).Shorter(64), dnsNameShort, nil},
		{of(dnsName).Shorter(254), dnsNameShort, []string{strings.Repeat("a", 64)}},
		{of(dnsNameShort).Longer(253), `^$`, []string{strings.Repeat(strings.Repeat("a", 63)+".", 3) + strings.Repeat("a", 62)}},
		{of(`^\d+(Mi|Gi)$`), quantity, nil},
		{of(quantity), `^[0-9]`, []string{"-1"}},
		{of(`^(\d{1,5}(h|m|s|ms)){1,4}$`), `^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$`, nil},
		{of(image), strings.Replace(image, "sha256", "sha(256|512)", 1), nil},
		{of(`a`), `^a`, []string{"ba"}},
		{of(`^(?i)k$`), `[kK]`, []string{"\u212a"}},
		{of(`(?m)^a$`), `\ba\b`, nil},
		{of(), `^.*$`, []string{"\n"}},
		{of(`^é{3}$`).Longer(3), `x`, nil},
	} {
		samples, decided := c.set.Outside(c.pattern)
		if first := samples[:min(1, len(samples))]; !decided || !slices.Equal(first, c.first) {
			t.Errorf("%v outside %s: got %q, decided %v, want %q", c.set.Patterns, c.pattern, first, decided, c.first)
		}
	}
}

func TestUndecided(t *testing.T) {
	for _, pattern := range []string{`(`, `a[ab]{300}$`} {
		if samples, decided := (Strings{Patterns: []string{pattern}}).Samples(); decided {
			t.Errorf("%s: got %q", pattern, samples)
		}
	}
}

func randomPattern(r *rand.Rand, depth int) string {
	if depth == 0 {
		atoms := strings.Fields(`a b A (?i:a) . (?s:.) [^a] \w \n é ^ $ \A \z \b \B (?m:^) (?m:$)`)
		return atoms[r.IntN(len(atoms))]
	}
	a, b := randomPattern(r, depth-1), randomPattern(r, r.IntN(depth))
	return []string{a + b, a + b, "(" + a + "|" + b + ")", "(" + a + ")*", "(" + a + "){1,2}", "^" + a + "$"}[r.IntN(6)]
}

func TestAgreesWithRegexp(t *testing.T) {
	texts := []string{""}
	for i := 0; utf8.RuneCountInString(texts[i]) < 3; i++ {
		for _, r := range "abA\né-" {
			texts = append(texts, texts[i]+string(r))
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		inner, outer := regexp.MustCompile(randomPattern(r, 3)), regexp.MustCompile(randomPattern(r, 3))
		set := Strings{Patterns: []string{inner.String()}, MinLength: r.Int64N(3), MaxLength: new(r.Int64N(6))}
		outside := func(text string) bool {
			length := int64(utf8.RuneCountInString(text))
			return length >= set.MinLength && length <= *set.MaxLength && inner.MatchString(text) && !outer.MatchString(text)
		}
		samples, decided := set.Outside(outer.String())
		wrong := slices.ContainsFunc(samples, func(sample string) bool { return !outside(sample) })
		if !decided || wrong || len(samples) == 0 && slices.ContainsFunc(texts, outside) {
			t.Fatalf("%s of %d to %d outside %s: got %q, decided %v", inner, set.MinLength, *set.MaxLength, outer, samples, decided)
		}
	}
}
