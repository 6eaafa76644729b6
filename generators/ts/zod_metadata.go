package ts

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// metadata spells the call that gives a schema its description and default, if it has either.
func metadata(description string, defaultValue model.Value, deprecated bool) string {
	var entries []string
	if description != "" {
		entries = append(entries, "description: "+render.TSString(description))
	}
	if defaultValue != "" {
		entries = append(entries, "default: "+jsValue(defaultValue))
	}
	if deprecated {
		entries = append(entries, "deprecated: true")
	}
	if len(entries) == 0 {
		return ""
	}
	return ".meta({ " + strings.Join(entries, ", ") + " })"
}

// ownProtoKeys does for compact JSON what valueKey does for one key.
var ownProtoKeys = strings.NewReplacer(`{"__proto__":`, `{["__proto__"]:`, `,"__proto__":`, `,["__proto__"]:`)

var stringOrNumber = regexp.MustCompile(`"(?:\\.|[^"\\])*"|\d[\d.eE+-]*`)

// jsValue spells JSON as JavaScript. It rounds a long number as JavaScript would, since ESLint reports the lost digits.
func jsValue(v model.Value) string {
	const exactDigits = 15
	return stringOrNumber.ReplaceAllStringFunc(ownProtoKeys.Replace(string(v)), func(token string) string {
		number, err := strconv.ParseFloat(token, 64)
		if err != nil || len(token) <= exactDigits {
			return token
		}
		return strconv.FormatFloat(number, 'g', -1, 64)
	})
}

// defaultsOf spells the defaults of some of an object's fields. It is "" if none has one.
func defaultsOf(t *model.Type, names []string) string {
	var entries []string
	for _, name := range names {
		if f := t.Field(name); f != nil && f.Default != "" {
			entries = append(entries, valueKey(name)+": "+jsValue(f.Default))
		}
	}
	if len(entries) == 0 {
		return ""
	}
	return objectLiteral(entries)
}
