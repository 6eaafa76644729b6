package python

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model/ident"
)

// imported is a name in a module, which is spelt as in an import statement.
type imported struct{ module, name string }

// imports are the names that one module takes from others.
type imports struct {
	scope ident.Scope
	local map[imported]string
	// late are the modules that import this one in turn. They are imported at the end of the file, to break the cycle.
	late map[string]bool
}

// use imports a name. If that is taken, it is imported as other, with underscores added until the alias is free.
func (im *imports) use(module, name, other string) string {
	key := imported{module, name}
	if im.local[key] == "" {
		if !im.scope[name] {
			other = name
		}
		im.local[key] = im.scope.Claim(other, "_")
	}
	return im.local[key]
}

// standardModules are those of the standard library that a module, or a custom type, is likely to use.
var standardModules = strings.Fields("collections datetime decimal enum fractions ipaddress pathlib re typing uuid zoneinfo")

// sections lists the statements as isort would: the standard library, other libraries, and then this package.
func (im *imports) sections() (early [][]string, late []string) {
	byModule := map[string][]imported{}
	for key := range im.local {
		byModule[key.module] = append(byModule[key.module], key)
	}
	var standard, libraries, own []string
	for _, module := range slices.SortedFunc(maps.Keys(byModule), compareModules) {
		statements := im.statements(module, byModule[module])
		switch top, _, _ := strings.Cut(module, "."); {
		case im.late[module]:
			late = append(late, statements...)
		case top == "":
			own = append(own, statements...)
		case slices.Contains(standardModules, top):
			standard = append(standard, statements...)
		default:
			libraries = append(libraries, statements...)
		}
	}
	return slices.DeleteFunc([][]string{standard, libraries, own}, func(s []string) bool { return len(s) == 0 }), late
}

// statements imports the plain names together, and each renamed one alone.
func (im *imports) statements(module string, keys []imported) []string {
	slices.SortFunc(keys, func(a, b imported) int { return compareMembers(a.name, b.name) })
	var groups [][]string
	plain := -1
	for _, key := range keys {
		switch {
		case im.local[key] != key.name:
			groups = append(groups, []string{key.name + " as " + im.local[key]})
		case plain < 0:
			plain, groups = len(groups), append(groups, []string{key.name})
		default:
			groups[plain] = append(groups[plain], key.name)
		}
	}
	statements := make([]string, len(groups))
	for i, names := range groups {
		start := "from " + module + " import "
		statements[i] = start + strings.Join(names, ", ")
		if len(statements[i]) > lineWidth {
			statements[i] = start + "(\n" + indentation + strings.Join(names, ",\n"+indentation) + ",\n)"
		}
	}
	return statements
}

// compareModules puts the furthest relative import first.
func compareModules(a, b string) int {
	dots := func(module string) int { return len(module) - len(strings.TrimLeft(module, ".")) }
	return cmp.Or(cmp.Compare(dots(b), dots(a)), compareNaturally(a, b))
}

// compareMembers puts constants before classes, and those before the rest.
func compareMembers(a, b string) int {
	rank := func(name string) int {
		switch {
		case len(name) > 1 && name == strings.ToUpper(name):
			return 0
		case name[:1] != strings.ToLower(name[:1]):
			return 1
		}
		return 2
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), compareNaturally(a, b))
}

var digits = regexp.MustCompile(`\d+`)

// compareNaturally ignores case, and puts v2 before v10.
func compareNaturally(a, b string) int {
	key := func(name string) string {
		return digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a, b))
}
