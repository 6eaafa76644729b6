package example

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode"
)

const longestString = 512

// pattern is a regular expression. One that does not parse is nil.
type pattern struct {
	instructions int
	// These compile on first use, which the budget may not allow.
	matcher   func() (*regexp.Regexp, error)
	automaton func() (*syntax.Prog, error)
}

func (m *Maker) pattern(expression string) *pattern {
	return m.patterns.get(expression, func(expression string) *pattern {
		// The pattern may match anywhere, so letters may follow it.
		parsed, err := syntax.Parse("(?:"+expression+")[a-z]*", syntax.Perl)
		if err != nil {
			return nil
		}
		return &pattern{
			instructions: instructionsIn(parsed),
			matcher:      sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(expression) }),
			automaton:    sync.OnceValues(func() (*syntax.Prog, error) { return syntax.Compile(parsed.Simplify()) }),
		}
	})
}

// instructionsIn estimates the size of an automaton without building it.
func instructionsIn(e *syntax.Regexp) int {
	total := 1
	if e.Op == syntax.OpLiteral {
		total = len(e.Rune)
	}
	for _, inner := range e.Sub {
		total += instructionsIn(inner)
	}
	return total * max(e.Min, e.Max, 1)
}

func (p *pattern) size() int {
	if p == nil {
		return 0
	}
	return p.instructions
}

// sampling asks for a string of least to most characters that a pattern matches. Variants choose other characters.
type sampling struct {
	expression           string
	least, most, variant int
}

// sample returns the shortest such string, or "" if it finds none within the budget.
func (b *builder) sample(want sampling) string {
	text, known := b.samples[want]
	p := b.pattern(want.expression)
	if known || p == nil || want.least > want.most {
		return text
	}
	isPaid := b.afford(p.size() / instructionsPerEffort)
	if !isPaid {
		return ""
	}
	allowed := min(b.effort, searchEffort) * sampleStepsPerEffort
	steps := allowed
	text = p.sample(want, &steps)
	b.effort -= (allowed - steps) / sampleStepsPerEffort
	b.samples[want] = text
	return text
}

// thread is one way through the pattern's automaton, with the characters that led there.
type thread struct {
	pc uint32
	// ended means that a $ was passed, so no character may follow.
	ended bool
	text  *character
}

type character struct {
	value  rune
	before *character
}

// sample runs the automaton one character at a time, as a matcher does, but chooses the characters. It counts steps down.
func (p *pattern) sample(want sampling, steps *int) string {
	matcher, err := p.matcher()
	if err != nil {
		return ""
	}
	automaton, err := p.automaton()
	if err != nil {
		return ""
	}
	threads := []thread{{pc: uint32(automaton.Start)}}
	for length := 0; length <= want.most && len(threads) > 0 && *steps > 0; length++ {
		var next []thread
		seen := map[thread]bool{}
		slices.Reverse(threads)
		for len(threads) > 0 {
			*steps--
			t := threads[len(threads)-1]
			threads = threads[:len(threads)-1]
			state := thread{pc: t.pc, ended: t.ended}
			if seen[state] {
				continue
			}
			seen[state] = true
			switch inst := &automaton.Inst[t.pc]; inst.Op {
			case syntax.InstMatch:
				if length < want.least {
					continue
				}
				*steps -= length * p.instructions / (matchStepsPerEffort / sampleStepsPerEffort)
				if matcher.MatchString(t.text.String()) {
					return t.text.String()
				}
			case syntax.InstAlt, syntax.InstAltMatch:
				threads = append(threads, thread{inst.Arg, t.ended, t.text}, thread{inst.Out, t.ended, t.text})
			case syntax.InstCapture, syntax.InstNop:
				threads = append(threads, thread{inst.Out, t.ended, t.text})
			case syntax.InstEmptyWidth:
				if op := syntax.EmptyOp(inst.Arg); op&(syntax.EmptyBeginText|syntax.EmptyBeginLine) == 0 || length == 0 {
					threads = append(threads, thread{inst.Out, t.ended || op&(syntax.EmptyEndText|syntax.EmptyEndLine) != 0, t.text})
				}
			case syntax.InstFail:
			default:
				if !t.ended && len(inst.Rune) > 0 {
					next = append(next, thread{pc: inst.Out, text: &character{choose(inst, want.variant), t.text}})
				}
			}
		}
		threads = next
	}
	return ""
}

// choose picks a character that an instruction takes, and prefers one that is easy to read.
func choose(inst *syntax.Inst, variant int) rune {
	var fitting []rune
	for _, r := range "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/" {
		if inst.MatchRune(r) {
			fitting = append(fitting, r)
			if len(fitting) > variant {
				return r
			}
		}
	}
	if len(fitting) > 0 {
		return fitting[variant%len(fitting)]
	}
	if i := slices.IndexFunc(inst.Rune, unicode.IsPrint); i >= 0 {
		return inst.Rune[i]
	}
	return inst.Rune[0]
}

func (c *character) String() string {
	var text []rune
	for ; c != nil; c = c.before {
		text = append(text, c.value)
	}
	slices.Reverse(text)
	return string(text)
}
