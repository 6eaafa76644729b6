package calls

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// expand replaces make's variables and functions.
func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if !m.takeStep(m.depth) {
		return unknown
	}
	m.depth++
	defer func() { m.depth-- }()
	var result strings.Builder
	for result.Len() < maxValueLength {
		before, after, _ := strings.Cut(text, "$")
		result.WriteString(before)
		if after == "" {
			return result.String()
		}
		reference := after[:1]
		text = after[1:]
		switch after[0] {
		case '$':
			result.WriteByte('$')
			continue
		case '(':
			reference, text, _ = cutOutside(text, ')')
		case '{':
			reference, text, _ = cutOutside(text, '}')
		}
		result.WriteString(m.reference(reference))
	}
	return unknown
}

func (m *makefile) reference(text string) string {
	if name, rest, isFunction := cutOutside(text, ' '); isFunction {
		return m.function(name, rest)
	}
	name := m.expand(text)
	value, isSet := m.vars[name]
	if strings.ContainsAny(name, "<^*?:") {
		return unknown
	}
	return m.valueOf(name, m.expand(value), isSet)
}

func (m *makefile) function(name, text string) string {
	var args []string
	for rest, hasMore := text, true; hasMore; {
		var arg string
		arg, rest, hasMore = cutOutside(rest, ',')
		args = append(args, arg)
	}
	arg := func(i int) string {
		if i >= len(args) {
			return ""
		}
		return m.expand(args[i])
	}
	each := func(i int, change func(string) string) string {
		words := strings.Fields(arg(i))
		for j, word := range words {
			words[j] = change(word)
		}
		return strings.Join(words, " ")
	}
	isSet := func(value string) bool { return strings.TrimSpace(value) != "" && IsKnown(value) }
	switch name {
	case "shell":
		quiet := &Reader{Files: m.Files, Tools: m.Tools, steps: m.steps} // what only sets a variable is no call
		defer func() { m.steps = quiet.steps }()
		return quiet.newShell(m.dir).capture(func(s *shell) { s.code(m.expand(text)) })
	case "call":
		own := map[string]string{}
		for i := range args {
			own[strconv.Itoa(i)] = strings.ReplaceAll(arg(i), "$", "$$")
		}
		return m.with(own, func() string { return m.reference(strings.TrimSpace(args[0])) })
	case "foreach":
		return each(1, func(word string) string {
			return m.with(map[string]string{strings.TrimSpace(args[0]): word}, func() string { return arg(2) })
		})
	case "if":
		if isSet(arg(0)) {
			return arg(1)
		}
		return arg(2)
	case "or":
		if value := arg(0); isSet(value) {
			return value
		}
		return arg(1)
	case "abspath", "realpath":
		return each(0, func(word string) string { return absolute(m.dir, word) })
	case "dir":
		return each(0, func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return each(0, path.Base)
	case "strip":
		return strings.TrimSpace(arg(0))
	case "wildcard":
		return each(0, func(word string) string { return strings.Join(m.glob(m.dir, word), " ") })
	case "addprefix":
		return each(1, func(word string) string { return arg(0) + word })
	case "addsuffix":
		return each(1, func(word string) string { return word + arg(0) })
	case "subst":
		return strings.ReplaceAll(arg(2), arg(0), arg(1))
	case "patsubst":
		prefix, suffix, _ := strings.Cut(arg(0), "%")
		return each(2, func(word string) string {
			if !strings.HasPrefix(word, prefix) || !strings.HasSuffix(word, suffix) {
				return word
			}
			return strings.Replace(arg(1), "%", strings.TrimSuffix(word[len(prefix):], suffix), 1)
		})
	case "firstword", "lastword":
		words := strings.Fields(arg(0))
		if name == "lastword" {
			slices.Reverse(words)
		}
		return strings.Join(words[:min(1, len(words))], "")
	}
	return unknown
}

func (m *makefile) with(own map[string]string, expand func() string) string {
	outer := m.vars
	defer func() { m.vars = outer }()
	m.vars = maps.Clone(outer)
	maps.Copy(m.vars, own)
	return expand()
}
