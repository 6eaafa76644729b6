package jsregex

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

type printer struct {
	strings.Builder
	err error
}

// edges say whether nothing of the pattern comes before, or after, a part.
type edges struct{ start, end bool }

var fixed = map[syntax.Op]string{
	syntax.OpNoMatch: `[^\s\S]`, syntax.OpAnyChar: `[\s\S]`, syntax.OpAnyCharNotNL: `[^\n]`,
	syntax.OpBeginText: "^", syntax.OpEndText: "$", syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
}

// print drops captures and greediness, which do not change whether a string matches.
func (p *printer) print(re *syntax.Regexp, at edges) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			p.literal(r, re.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass:
		p.class(re.Rune)
	case syntax.OpBeginLine:
		p.lineEdge(`(?:^|\n)`, at.start)
	case syntax.OpEndLine:
		p.lineEdge(`(?:$|\n)`, at.end)
	case syntax.OpCapture:
		p.print(re.Sub[0], at)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		p.group(re.Sub[0], edges{}, !isAtom(re.Sub[0]))
		p.WriteString(quantifier(re))
	case syntax.OpConcat:
		for i, sub := range re.Sub {
			p.group(sub, edges{at.start && i == 0, at.end && i == len(re.Sub)-1}, uncaptured(sub).Op == syntax.OpAlternate)
		}
	case syntax.OpAlternate:
		for i, sub := range re.Sub {
			if i > 0 {
				p.WriteByte('|')
			}
			p.print(sub, at)
		}
	default:
		p.WriteString(fixed[re.Op])
	}
}

// lineEdge writes (?m)^ or (?m)$ as a group that consumes the line break. That is harmless only at an end of the
// pattern. Elsewhere it would need a look-around, which Go lacks.
func (p *printer) lineEdge(text string, atEnd bool) {
	p.WriteString(text)
	if !atEnd {
		p.err = errors.New("it has a line anchor in its middle")
	}
}

func (p *printer) group(re *syntax.Regexp, at edges, needed bool) {
	if needed {
		p.WriteString("(?:")
		defer p.WriteByte(')')
	}
	p.print(re, at)
}

func uncaptured(re *syntax.Regexp) *syntax.Regexp {
	for re.Op == syntax.OpCapture {
		re = re.Sub[0]
	}
	return re
}

func isAtom(re *syntax.Regexp) bool {
	re = uncaptured(re)
	return re.Op == syntax.OpCharClass || re.Op == syntax.OpAnyChar || re.Op == syntax.OpAnyCharNotNL || re.Op == syntax.OpLiteral && len(re.Rune) == 1
}

func quantifier(re *syntax.Regexp) string {
	switch {
	case re.Op != syntax.OpRepeat:
		return map[syntax.Op]string{syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?"}[re.Op]
	case re.Max < 0:
		return fmt.Sprintf("{%d,}", re.Min)
	case re.Max == re.Min:
		return fmt.Sprintf("{%d}", re.Min)
	}
	return fmt.Sprintf("{%d,%d}", re.Min, re.Max)
}

const firstSurrogate, lastSurrogate = 0xd800, 0xdfff

func isSurrogate(r rune) bool { return r >= firstSurrogate && r <= lastSurrogate }

func (p *printer) literal(r rune, foldCase bool) {
	switch {
	case isSurrogate(r):
		p.WriteString(fixed[syntax.OpNoMatch])
	case foldCase && unicode.SimpleFold(r) != r:
		p.WriteByte('[')
		p.char(r, "")
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			p.char(other, "")
		}
		p.WriteByte(']')
	default:
		p.char(r, special)
	}
}

// char writes characters above 0xff as they are: the two languages have no escape for them in common.
func (p *printer) char(r rune, escaped string) {
	switch control := strings.IndexRune("\t\n\v\f\r", r); {
	case control >= 0:
		p.WriteString(`\` + "tnvfr"[control:control+1])
	case strings.ContainsRune(escaped, r):
		p.WriteString(`\` + string(r))
	case r <= 0xff && !unicode.IsPrint(r):
		fmt.Fprintf(&p.Builder, `\x%02x`, r)
	default:
		p.WriteRune(r)
	}
}

// categories are the Unicode classes that both languages spell alike, each before its parts.
var categories = strings.Fields("L M N P S Z Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Cc Cf")

func (p *printer) class(set ranges) {
	negated := len(set) > 0 && set[len(set)-1] == unicode.MaxRune
	if negated {
		set = set.complement()
	}
	var members printer
	members.ranges(members.categories(set))
	switch {
	case members.Len() == 0 && negated:
		p.WriteString(fixed[syntax.OpAnyChar])
	case members.Len() == 0:
		p.WriteString(fixed[syntax.OpNoMatch])
	case negated:
		p.WriteString("[^" + members.String() + "]")
	default:
		p.WriteString("[" + members.String() + "]")
	}
}

// categories names the Unicode classes in a large set, which Go's parser has expanded, and returns what is left.
func (p *printer) categories(set ranges) ranges {
	const small = 24
	rest := set
	for _, name := range categories {
		if len(rest) <= small {
			break
		}
		tree, _ := syntax.Parse(`\p{`+name+`}`, syntax.Perl) // the names are valid
		category := ranges(tree.Rune)
		if less := rest.without(category); len(less) < len(rest) && len(category.without(set)) == 0 {
			p.WriteString(`\p{` + name + `}`)
			rest = less
		}
	}
	return rest
}

func (p *printer) ranges(set ranges) {
	const escaped = `\]^-[`
	for pair := range slices.Chunk(set, 2) {
		first, last := pair[0], pair[1]
		if isSurrogate(first) {
			first = lastSurrogate + 1
		}
		if isSurrogate(last) {
			last = firstSurrogate - 1
		}
		if first <= last {
			p.char(first, escaped)
		}
		if first+1 < last {
			p.WriteByte('-')
		}
		if first < last {
			p.char(last, escaped)
		}
	}
}
