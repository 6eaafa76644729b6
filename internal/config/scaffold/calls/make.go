package calls

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// makefile is a Makefile with its includes.
type makefile struct {
	*Reader
	dir     string
	vars    map[string]string
	recipes []recipeLine
	// targetVars are the variables that a target sets for itself.
	targetVars map[string]map[string]string
	isOneShell bool
	depth      int
}

type recipeLine struct {
	lines        Lines
	target, text string
}

// Makefile reads every recipe of the Makefile in a folder of the repository, if there is one.
func (r *Reader) Makefile(folder string) {
	if folder == "" || !r.markSeen("makefile", folder) {
		return
	}
	dir := path.Join(repoRoot, folder)
	m := makefile{Reader: r, dir: dir, vars: map[string]string{"CURDIR": dir, "PWD": dir, "MAKE": "make"}, targetVars: map[string]map[string]string{}}
	for _, name := range []string{"GNUmakefile", "Makefile", "makefile"} {
		if m.include(name) {
			break
		}
	}
	environment := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(m.vars)) {
		environment[name] = []string{m.expand(m.vars[name])}
	}
	global := m.vars
	var s *shell
	for i, recipe := range m.recipes {
		if i == 0 || !m.isOneShell || recipe.target != m.recipes[i-1].target {
			s = r.newShell(dir)
			maps.Copy(s.vars, environment)
		}
		m.vars = maps.Clone(global)
		maps.Copy(m.vars, m.targetVars[recipe.target])
		m.vars["@"] = m.expand(recipe.target)
		s.lines, s.isOneStatement = recipe.lines, true
		for line := range strings.Lines(m.expand(recipe.text)) {
			s.code(strings.TrimLeft(line, "@+- \t"))
		}
	}
}

func (m *makefile) include(name string) bool {
	file := repoPath(m.dir, name)
	text, ok := m.text(file)
	if ok && m.markSeen("include", m.dir, file) {
		m.vars["MAKEFILE_LIST"] += " " + name
		m.parse(logicalLines(file, text))
	}
	return ok
}

// logicalLines joins the lines that end in a backslash.
func logicalLines(file, text string) (joined []recipeLine) {
	isContinued := false
	for i, line := range strings.Split(text, "\n") {
		if isContinued {
			line = " " + strings.TrimSpace(line)
		} else {
			joined = append(joined, recipeLine{lines: Lines{File: file, First: i + 1}})
		}
		line, isContinued = strings.CutSuffix(line, `\`)
		last := &joined[len(joined)-1]
		last.text, last.lines.Last = last.text+line, i+1
	}
	return joined
}

func (m *makefile) parse(lines []recipeLine) {
	var target string
	// taken says of each open conditional whether its branch applies. Recipes are read from all branches.
	var taken []bool
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if strings.HasPrefix(line.text, "\t") && target != "" {
			line.target = target
			m.recipes = append(m.recipes, line)
			continue
		}
		text, _, _ := strings.Cut(line.text, "#")
		word, rest, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(text, "\t", " ")), " ")
		switch word {
		case "":
		case "ifeq", "ifneq", "ifdef", "ifndef":
			taken = append(taken, m.conditionHolds(word, strings.TrimSpace(rest)))
		case "else":
			if len(taken) > 0 {
				taken[len(taken)-1] = !taken[len(taken)-1]
			}
		case "endif":
			taken = taken[:max(0, len(taken)-1)]
		case "define":
			var body []string
			for i++; i < len(lines) && strings.TrimSpace(lines[i].text) != "endef"; i++ {
				body = append(body, lines[i].text)
			}
			m.vars[strings.Trim(rest, " :=")] = strings.Join(body, "\n")
		case "include", "-include", "sinclude":
			m.includeAll(line.lines, rest, word == "include")
		default:
			target = m.ruleOrAssignment(text, !slices.Contains(taken, false))
		}
	}
}

func (m *makefile) includeAll(at Lines, names string, isNeeded bool) {
	for _, pattern := range strings.Fields(m.expand(names)) {
		for _, name := range m.glob(m.dir, pattern) {
			if !m.include(name) && isNeeded {
				m.noteUnread("%s: an included file is not in the repository", at)
			}
		}
	}
}

// ruleOrAssignment reads a line, and returns its target if it starts a rule.
func (m *makefile) ruleOrAssignment(text string, applies bool) (target string) {
	left, value, isAssignment := cutOutside(text, '=')
	head, own, isRule := cutOutside(strings.TrimRight(left, ":"), ':')
	if !isAssignment {
		head, _, isRule = cutOutside(text, ':')
	}
	vars := m.vars
	if isRule {
		target = strings.TrimSpace(head)
		m.isOneShell = m.isOneShell || target == ".ONESHELL"
		if m.targetVars[target] == nil {
			m.targetVars[target] = map[string]string{}
		}
		vars, left = m.targetVars[target], own
	}
	names := strings.Fields(strings.TrimRight(left, ":?+!"))
	if !isAssignment || !applies || len(names) == 0 {
		return target
	}
	name, value := names[len(names)-1], strings.TrimSpace(value)
	_, isSet := vars[name]
	switch left[len(left)-1] {
	case '?':
		if !isSet {
			vars[name] = value
		}
	case '+':
		vars[name] = strings.TrimSpace(m.vars[name] + " " + value)
	case ':':
		vars[name] = strings.ReplaceAll(m.expand(value), "$", "$$")
	case '!':
		vars[name] = "$(shell " + value + ")"
	default:
		vars[name] = value
	}
	return target
}

func (m *makefile) conditionHolds(directive, condition string) bool {
	if strings.HasSuffix(directive, "def") {
		return (m.vars[condition] != "") == (directive == "ifdef")
	}
	left, right, _ := cutOutside(strings.TrimSuffix(strings.TrimPrefix(condition, "("), ")"), ',')
	value := func(text string) string {
		text = strings.TrimSpace(m.expand(text))
		if IsKnown(text) {
			return text
		}
		return "" // an unknown value counts as an unset variable
	}
	return (value(left) == value(right)) == (directive == "ifeq")
}

// cutOutside cuts at the first separator that is in no brackets.
func cutOutside(text string, separator byte) (before, after string, found bool) {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == separator && depth == 0:
			return text[:i], text[i+1:], true
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		}
	}
	return text, "", false
}
