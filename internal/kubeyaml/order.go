package kubeyaml

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// compareKeys is the order of keys in controller-gen's files: where two keys first differ, a letter comes after
// anything else, and digits compare as numbers.
func compareKeys(a, b string) int {
	for i, x := range a {
		if i >= len(b) {
			break
		}
		y, _ := utf8.DecodeRuneInString(b[i:])
		switch {
		case x == y:
			continue
		case unicode.IsLetter(x) && unicode.IsLetter(y):
			return cmp.Compare(x, y)
		case unicode.IsLetter(x):
			return 1
		case unicode.IsLetter(y):
			return -1
		}
		start := len(strings.TrimRightFunc(a[:i], unicode.IsDigit))
		m, n := leadingDigits(a[start:]), leadingDigits(b[start:])
		mValue, nValue := strings.TrimLeft(m, "0"), strings.TrimLeft(n, "0")
		return cmp.Or(cmp.Compare(len(mValue), len(nValue)), cmp.Compare(mValue, nValue), cmp.Compare(len(m), len(n)), cmp.Compare(x, y))
	}
	return cmp.Compare(len(a), len(b))
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsDigit))]
}
