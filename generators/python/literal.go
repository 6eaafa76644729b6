package python

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
)

// quote spells a string. Go's escapes are all Python's too, and leave nothing invisible.
func quote(text string) string { return strconv.Quote(text) }

// quotePattern spells a regular expression, as a raw string where that avoids backslashes.
func quotePattern(pattern string) string {
	isOdd := func(r rune) bool { return r == '"' || !unicode.IsPrint(r) }
	if !strings.Contains(pattern, `\`) || strings.ContainsFunc(pattern, isOdd) {
		return quote(pattern)
	}
	return `r"` + pattern + `"`
}

func quoteAll(texts []string) []code {
	return lists.Map(texts, func(text string) code { return atom(quote(text)) })
}

// literal spells JSON as Python.
func literal(value model.Value) code {
	decoder := json.NewDecoder(strings.NewReader(string(value)))
	decoder.UseNumber()
	var decoded any
	_ = decoder.Decode(&decoded) // a Value is valid JSON
	return spellJSON(decoded)
}

func spellJSON(value any) code {
	var items []code
	switch value := value.(type) {
	case nil:
		return atom("None")
	case bool:
		if value {
			return atom("True")
		}
		return atom("False")
	case string:
		return atom(quote(value))
	case []any:
		for _, item := range value {
			items = append(items, spellJSON(item))
		}
		return list(items...)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, entry(key, spellJSON(value[key])))
		}
		return dict(items...)
	}
	return atom(fmt.Sprint(value))
}
