package docs

import (
	"path"
	"strconv"
	"strings"
	"unicode"
)

// slug makes an anchor of a name. It is in lower case, because GitHub lowers every anchor.
func slug(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '_' {
			return unicode.ToLower(r)
		}
		return '-'
	}, text)
}

// nameSet hands out names that are unique even if letter case is ignored.
type nameSet map[string]bool

func (taken nameSet) claim(wanted string) string {
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = wanted + "-" + strconv.Itoa(n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

// relative is the address of the file to, as seen from the file from.
func relative(from, to string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
		if rest, ok := strings.CutPrefix(to, dir+"/"); ok {
			to = rest
			break
		}
		up += "../"
	}
	return up + pathEscaper.Replace(to)
}

var pathEscaper = strings.NewReplacer("%", "%25", "#", "%23")
