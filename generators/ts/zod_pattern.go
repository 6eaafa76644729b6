package ts

import (
	"regexp"

	"github.com/crd2x/crd2x/generators/internal/jsregex"
	"github.com/crd2x/crd2x/internal/render"
)

// refusedByESLint matches what ESLint reports in a regular expression's literal, though an API may well mean it.
var refusedByESLint = regexp.MustCompile(`\\x[01]|[^ -~]|  |\[\]`)

func (z *zodModule) regex(pattern string) string {
	if pattern == "" {
		return ""
	}
	return z.regexWithMessage(pattern, jsregex.Explain(pattern))
}

func (z *zodModule) formatRegex(format string) string {
	pattern := jsregex.ForFormat(format)
	if pattern == "" {
		return ""
	}
	return z.regexWithMessage(pattern, jsregex.ExplainFormat(format))
}

func (z *zodModule) regexWithMessage(pattern, message string) string {
	source, err := jsregex.Translate(pattern)
	if err != nil {
		z.diags.Add(jsregex.LeftOut(z.at, z.place, err))
		return ""
	}
	expression := jsregex.Literal(source)
	if refusedByESLint.MatchString(source) {
		expression = z.checks("regExp") + "(" + render.TSString(source) + ")"
	}
	return ".regex(" + expression + ", " + render.TSString(message) + ")"
}
