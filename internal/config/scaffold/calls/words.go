package calls

import (
	"os"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// fields expands words into arguments.
func (s *shell) fields(words []*syntax.Word) (fields []string) {
	for _, word := range words {
		// A NUL separates the fields, and \x01 keeps one that is quoted and empty.
		for field := range strings.SplitSeq(s.expand(word, false), "\x00") {
			if field != "" && len(fields) < maxValueLength {
				fields = append(fields, strings.ReplaceAll(field, "\x01", ""))
			}
		}
	}
	return fields
}

func (s *shell) literal(word *syntax.Word) string {
	return strings.NewReplacer("\x00", " ", "\x01", "").Replace(s.expand(word, true))
}

func (s *shell) expand(word *syntax.Word, isQuoted bool) string {
	if word == nil {
		return ""
	}
	var text strings.Builder
	for _, part := range word.Parts {
		value := unknown
		switch p := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.NewReplacer(`\\`, `\`, "\\\n", "", `\`, "").Replace(p.Value))
			continue
		case *syntax.SglQuoted:
			text.WriteString("\x01" + p.Value)
			continue
		case *syntax.DblQuoted:
			if len(p.Parts) == 0 || !isList(p.Parts[0]) {
				text.WriteString("\x01")
			}
			text.WriteString(s.expand(&syntax.Word{Parts: p.Parts}, true))
			continue
		case *syntax.ParamExp:
			value = s.parameter(p)
		case *syntax.CmdSubst:
			value = s.capture(func(sub *shell) { sub.statements(p.Stmts) })
		}
		if !isQuoted {
			value = strings.Join(strings.Fields(value), "\x00")
		}
		text.WriteString(value)
	}
	return text.String()
}

func isList(part syntax.WordPart) bool {
	p, ok := part.(*syntax.ParamExp)
	if !ok || p.Param == nil {
		return false
	}
	index, _ := p.Index.(*syntax.Word)
	return p.Param.Value == "@" || index != nil && index.Lit() == "@"
}

// capture gives what some commands print.
func (s *shell) capture(commands func(*shell)) string {
	sub := s.subshell()
	sub.printed, sub.isOneStatement = new([]string), true
	commands(sub)
	if len(*sub.printed) != 1 {
		return unknown
	}
	return (*sub.printed)[0]
}

func (s *shell) lookup(name string) (values []string, isSet bool) {
	if number, err := strconv.Atoi(name); err == nil && number > 0 {
		if number > len(s.args) {
			return nil, false
		}
		return s.args[number-1 : number], true
	}
	switch name {
	case "@", "*":
		return s.args, true
	case "PWD":
		return []string{s.dir}, true
	}
	values, isSet = s.vars[name]
	return values, isSet
}

func (s *shell) value(name string) string {
	values, isSet := s.lookup(name)
	return s.valueOf(name, strings.Join(values, " "), isSet)
}

func (s *shell) expandEnvironment(word string) string { return os.Expand(word, s.value) }

// parameter expands a variable. One that no file sets takes its default, since the environment is taken to be empty.
func (s *shell) parameter(p *syntax.ParamExp) string {
	if p.Param == nil || p.Length || p.Excl || p.Slice != nil {
		return unknown
	}
	name := p.Param.Value
	values, isSet := s.lookup(name)
	value, isEmpty := s.value(name), strings.Join(values, "") == ""
	if isList(p) && isSet {
		value = strings.Join(values, "\x00")
	}
	if p.Repl != nil {
		count := 1
		if p.Repl.All {
			count = -1
		}
		return strings.Replace(value, s.literal(p.Repl.Orig), s.literal(p.Repl.With), count)
	}
	if p.Exp == nil {
		return value
	}
	switch operand := s.literal(p.Exp.Word); p.Exp.Op {
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if isEmpty {
			s.vars[name] = []string{operand}
		}
		return s.value(name)
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		if isEmpty {
			return s.valueOf(name, operand, true)
		}
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if isEmpty {
			return ""
		}
		return operand
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
	case syntax.RemSmallSuffix:
		if at := strings.LastIndex(value, strings.TrimSuffix(operand, "*")); at >= 0 && strings.HasSuffix(operand, "*") {
			return value[:at]
		}
		return strings.TrimSuffix(value, operand)
	default:
		return unknown
	}
	return value
}

// test decides a condition of the forms -n X and -z X, with which scripts look for overrides.
func (s *shell) test(statement *syntax.Stmt) (holds, isDecided bool) {
	var operator string
	var operand *syntax.Word
	switch c := statement.Cmd.(type) {
	case *syntax.TestClause:
		if unary, ok := c.X.(*syntax.UnaryTest); ok {
			operator = unary.Op.String()
			operand, _ = unary.X.(*syntax.Word)
		}
	case *syntax.CallExpr:
		if len(c.Args) == 4 && c.Args[0].Lit() == "[" {
			operator, operand = c.Args[1].Lit(), c.Args[2]
		}
	}
	value := s.literal(operand)
	if operator != "-n" && operator != "-z" || !IsKnown(value) || statement.Negated {
		return false, false
	}
	return (value == "") == (operator == "-z"), true
}
