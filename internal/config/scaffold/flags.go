package scaffold

import (
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// flags has the values of a call's flags, by their names without dashes. The operands are under "".
type flags map[string][]string

func parseFlags(args []string) flags {
	isSwitch := regex(`^(with-\w+|prefers-protobuf|update-report|fake-clientset|clientset-only|single-directory|skip-unsafe|verify-only|logtostderr|alsologtostderr)$`).MatchString
	f := flags{}
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case !strings.HasPrefix(args[i], "-"):
			name, value = "", args[i]
		case hasValue:
		case isSwitch(name) || i+1 == len(args):
			value = "true"
		default:
			i++
			value = args[i]
		}
		f[name] = append(f[name], value)
	}
	return f
}

// value returns the value of the first of these flags that is given, or "". If that flag is repeated, its last value
// wins.
func (f flags) value(names ...string) string {
	for _, name := range names {
		if values := f[name]; len(values) > 0 {
			return values[len(values)-1]
		}
	}
	return ""
}

func (f flags) list(names ...string) (items []string) {
	for _, name := range names {
		items = append(items, strings.FieldsFunc(strings.Join(f[name], ","), func(r rune) bool { return r == ',' })...)
	}
	return items
}

// knownOrEmpty is a value from a script, or "" if part of it is unknown.
func knownOrEmpty(value string) string {
	if !calls.IsKnown(value) {
		return ""
	}
	return value
}

func splitPairs(entries []string, separator string) map[string]string {
	pairs := map[string]string{}
	for _, entry := range entries {
		if name, value, ok := strings.Cut(knownOrEmpty(entry), separator); ok {
			pairs[name] = value
		}
	}
	return pairs
}
