package python

import (
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// docstring spells paragraphs as a string that starts at an indent. It is "" if they have no text.
func docstring(indent string, paragraphs ...string) string {
	const quotes = `"""`
	var lines []string
	for _, paragraph := range paragraphs {
		own := render.Lines(strings.Map(visible, strings.ReplaceAll(paragraph, "\t", indentation)))
		if len(own) > 0 && len(lines) > 0 {
			lines = append(lines, "")
		}
		for _, line := range own {
			lines = append(lines, render.Wrap(line, lineWidth-len(indent)-len(quotes))...)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	text, open := strings.Join(lines, "\n"), quotes
	if strings.Contains(text, quotes) {
		text = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)
	} else if strings.Contains(text, `\`) {
		open = "r" + quotes
	}
	endsSafely := !strings.HasSuffix(text, `"`) && !strings.HasSuffix(text, `\`)
	if len(lines) == 1 && endsSafely && len(indent+open+text+quotes) <= lineWidth {
		return open + text + quotes
	}
	var indented strings.Builder
	for i, line := range strings.Split(text, "\n") {
		if i > 0 && line != "" {
			indented.WriteString(indent)
		}
		indented.WriteString(line + "\n")
	}
	return open + indented.String() + indent + quotes
}

// visible drops the zero-width space, which ruff refuses in a string.
func visible(r rune) rune {
	if r == '\u200b' {
		return -1
	}
	if unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

func deprecation(isDeprecated bool, description string) string {
	if !isDeprecated || strings.Contains(strings.ToLower(description), "deprecated") {
		return ""
	}
	return "Deprecated."
}

func declDoc(indent string, decl *model.Decl) string {
	notice := deprecation(decl.Deprecated, decl.Description)
	if r := decl.Resource; r != nil && r.DeprecationWarning != "" {
		notice = "Deprecated: " + r.DeprecationWarning
	}
	return docstring(indent, decl.Description, notice)
}

func fieldDoc(f *model.Field) string {
	var serverDefault string
	if value := f.EffectiveDefault(); value != "" {
		serverDefault = "If it is not set, the server uses " + literal(value).String() + "."
	}
	return docstring(indentation, f.Description, deprecation(f.Deprecated, f.Description), serverDefault)
}
