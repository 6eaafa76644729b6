package example

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode"
)

const longestString = 512

// pattern is a regular expression. One that does not compile is nil, and matches nothing.
type pattern struct{ *regexp.Regexp }

func (m *Maker) pattern(expression string) *pattern {
	return m.patterns.get(expression, func(expression string) *pattern {
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return nil
		}
		return &pattern{compiled}
	})
}

func (p *pattern) matches(text string) bool { return p != nil && p.MatchString(text) }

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

// sample returns the shortest string of least to most characters that the pattern matches, or "". It runs the
// pattern's automaton one character at a time, as a matcher does, but chooses the characters. Variants choose others.
func (p *pattern) sample(least, most, variant int) string {
	if p == nil {
		return ""
	}
	// The pattern may match anywhere, so letters may follow it.
	parsed, err := syntax.Parse("(?:"+p.String()+")[a-z]*", syntax.Perl)
	if err != nil {
		return ""
	}
	automaton, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return ""
	}
	threads := []thread{{pc: uint32(automaton.Start)}}
	for length := 0; length <= most && len(threads) > 0; length++ {
		var next []thread
		seen := map[thread]bool{}
		for slices.Reverse(threads); len(threads) > 0; {
			t := threads[len(threads)-1]
			threads = threads[:len(threads)-1]
			state := thread{pc: t.pc, ended: t.ended}
			if seen[state] {
				continue
			}
			seen[state] = true
			switch inst := &automaton.Inst[t.pc]; inst.Op {
			case syntax.InstMatch:
				if length >= least && p.MatchString(t.text.String()) {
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
					next = append(next, thread{pc: inst.Out, text: &character{choose(inst, variant), t.text}})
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
			if fitting = append(fitting, r); len(fitting) > variant {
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
