package words

import "strings"

// Plural gives the plural of one word, keeping its case. A word that is already a plural comes back unchanged.
func Plural(word string) string {
	lower := strings.ToLower(word)
	for plural, singular := range irregular {
		if singular == lower {
			return word[:1] + plural[1:]
		}
	}
	endsIn := func(ending string) bool { return strings.HasSuffix(word, ending) }
	switch {
	case word == "" || invariant[lower] || Singular(word) != word:
		return word
	case endsIn("sis"):
		return strings.TrimSuffix(word, "is") + "es"
	case endsIn("s") || endsIn("x") || endsIn("z") || endsIn("ch") || endsIn("sh"):
		return word + "es"
	case endsIn("y") && len(word) > 1 && !strings.ContainsAny(word[len(word)-2:], "aeiouAEIOU"):
		return strings.TrimSuffix(word, "y") + "ies"
	}
	return word + "s"
}
