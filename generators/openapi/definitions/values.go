package definitions

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/lists"
)

// valueLiteral spells decoded JSON in Go. As with openapi-gen, a small whole number is an int at run time.
func valueLiteral(value any) string {
	switch value := value.(type) {
	case nil:
		return "nil"
	case int64:
		if value < -1<<53 || value > 1<<53 { // openapi-gen's float64 would round it
			return fmt.Sprintf("int64(%d)", value)
		}
		return valueLiteral(float64(value))
	case []any:
		return "[]any{" + strings.Join(lists.Map(value, valueLiteral), ", ") + "}"
	case map[string]any:
		entries := map[string]string{}
		for key, item := range value {
			entries[key] = valueLiteral(item)
		}
		return "map[string]any" + mapLiteral(entries)
	}
	return fmt.Sprintf("%#v", value)
}

// mapLiteral spells a map of Go expressions, without its type.
func mapLiteral(entries map[string]string) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		pairs = append(pairs, strconv.Quote(key)+": "+entries[key])
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// defaultOf is the Go expression of a field's default, or "". A field that is never left out has its zero value.
func (b *builder) defaultOf(f *goapi.Field) string {
	values, home := b.tagsAt(f.Pos)["default"], f.Package.Path
	if t := pointee(f.Type); len(values) == 0 && t.Form == goapi.Reference {
		values, home = b.typeTags(t.Named)["default"], t.Named.Package.Path
	}
	zero := zeroValue(f.Type, goapi.ParseJSONTag(f.Tag).OmitEmpty)
	if len(values) > 1 {
		b.fault(f.Pos, "keep one +default", "%s has %d defaults", f.Name, len(values))
	}
	if len(values) == 0 || values[0] == "" {
		return zero
	}
	if symbol, ok := reference(values[0]); ok {
		if zero != "" {
			return zero
		}
		if dot := strings.LastIndexByte(symbol, '.'); dot >= 0 {
			home, symbol = symbol[:dot], symbol[dot+1:]
		}
		if !token.IsIdentifier(symbol) || !token.IsExported(symbol) && home != b.self {
			b.fault(f.Pos, "name an exported constant, or write the value as JSON", "the definitions cannot refer to %q, the default of %s", symbol, f.Name)
			return ""
		}
		return b.qualify(home, symbol)
	}
	var value any
	if err := kubejson.Unmarshal([]byte(values[0]), &value); err != nil {
		b.fault(f.Pos, `write JSON, with a string in double quotes, or ref(Constant)`, "cannot read the default of %s: %v", f.Name, err)
	}
	if value == nil {
		return zero
	}
	literal := valueLiteral(value)
	if zero != "" && literal != zero && b.isSelected(b.current) {
		b.fault(f.Pos, "make it a pointer, or add omitempty if it is no struct", "the default of %s never applies, since Go always sends this field", f.Name)
	}
	return literal
}

// reference returns the symbol in ref(Symbol).
func reference(value string) (string, bool) {
	symbol, ok := strings.CutPrefix(value, "ref(")
	symbol, isClosed := strings.CutSuffix(symbol, ")")
	return symbol, ok && isClosed && symbol != "" && !strings.Contains(symbol, `"`)
}

// zeroValue is what Go sends for an unset field, or "" if that is nothing, null or unknown.
func zeroValue(t *goapi.Type, omitEmpty bool) string {
	if named := structOf(t); named != nil && named.HasMethod("UnmarshalJSON") {
		return ""
	}
	t = t.Resolved()
	switch {
	case t.Form == goapi.Struct && len(t.Fields) == 1 && t.Fields[0].Embedded:
		return zeroValue(t.Fields[0].Type, omitEmpty)
	case t.Form == goapi.Struct:
		return "map[string]any{}"
	case t.Form != goapi.Builtin || omitEmpty:
		return ""
	}
	return goapi.ScalarZero(t)
}

// enumValues returns the comment of each value of a string type that is marked +enum.
func (s *Source) enumValues(t *goapi.Type) (map[string]string, bool) {
	t = pointee(t)
	if t.Form != goapi.Reference || t.Resolved().Name != "string" || !s.typeTags(t.Named).has("enum") {
		return nil, false
	}
	comment := func(c goapi.StringConstant) string { return strings.Join(s.CommentAbove(c.Pos), " ") }
	// Of two constants with one value, the one with the longer comment counts.
	constants := slices.SortedStableFunc(slices.Values(s.Constants[t.Named.ID()]), func(a, b goapi.StringConstant) int {
		return cmp.Or(cmp.Compare(len(comment(a)), len(comment(b))), cmp.Compare(comment(b), comment(a)))
	})
	values := map[string]string{}
	for _, c := range constants {
		values[c.Value] = strings.Join(strings.Fields(strings.TrimPrefix(strings.TrimSpace(comment(c)), c.Name)), " ")
	}
	return values, true
}

func enumLiteral(values map[string]string) string {
	var quoted []string
	for value := range values {
		quoted = append(quoted, strconv.Quote(value))
	}
	slices.Sort(quoted)
	return "[]any{" + strings.Join(quoted, ", ") + "}"
}

// enumLines continue the comment of a field whose type is an enum.
func (s *Source) enumLines(t *goapi.Type) (lines []string) {
	values, _ := s.enumValues(t)
	if len(values) == 0 {
		return nil
	}
	for value, comment := range values {
		lines = append(lines, fmt.Sprintf(" - `%q` %s", value, comment))
	}
	slices.Sort(lines)
	return append([]string{"", "Possible enum values:"}, lines...)
}

func quoteAll(texts []string) string {
	return strings.Join(lists.Map(texts, strconv.Quote), ", ")
}
