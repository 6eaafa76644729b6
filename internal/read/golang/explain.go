package golang

import (
	"regexp"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// explanations add a remedy to the errors of controller-tools.
var explanations = []struct{ clue, remedy string }{
	{"invalid char escape", "put the value in backticks, or double each backslash"},
	{"must apply", "move the marker to a field or type of that kind, or remove it"},
	{"(at <input>", "separate arguments with commas and a list's items with semicolons; a string with a comma, colon or semicolon needs quotes"},
}

// notJSON matches the errors of encoding/json. Only +default is parsed with that.
var notJSON = regexp.MustCompile(`^(invalid character '.+' |unexpected end of JSON input)`)

// toolError turns an error of controller-tools into a diagnostic, without its position within a marker.
func toolError(pos diag.Pos, original string) diag.Diagnostic {
	if notJSON.MatchString(original) {
		return diag.Errorf(pos, "the value of +default is not JSON").As("marker").
			Fix(`put strings and keys in double quotes, as in +default="fast" or +default={"size": 1}, or name a constant with +default=ref(Name)`)
	}
	message, _, _ := strings.Cut(original, " (at <input>")
	fault := diag.Errorf(pos, "%s", message).As("marker")
	for _, e := range explanations {
		if strings.Contains(original, e.clue) {
			return fault.Fix("%s", e.remedy)
		}
	}
	return fault.Fix("correct the type or its markers")
}
