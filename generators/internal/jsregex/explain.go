package jsregex

import (
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

const (
	dnsLabel     = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	dnsSubdomain = dnsLabel + `(\.` + dnsLabel + `)*`
	word         = `([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]`

	labelMessage     = `Use lower-case letters, digits and "-", with a letter or digit at each end`
	subdomainMessage = `Use lower-case letters, digits, "-" and ".", with a letter or digit at each end and around each "."`
	durationMessage  = "Enter a duration, such as 30s or 1h30m"
)

// commonPatterns has messages for the patterns that many APIs share, by their normal form.
var commonPatterns = sync.OnceValue(func() map[string]string {
	messages := map[string]string{}
	for pattern, message := range map[string]string{
		`^` + dnsLabel + `$`:                       labelMessage,
		`^` + dnsSubdomain + `$`:                   subdomainMessage,
		`^$|^` + dnsSubdomain + `$`:                subdomainMessage,
		`^(\*\.)?` + dnsSubdomain + `$`:            "Enter a host name in lower case, such as example.com or *.example.com",
		`^(` + dnsSubdomain + `/)?` + word + `$`:   "Enter a name such as Ready or example.com/Ready",
		`^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$`:    `Use letters, digits and "-", with a letter first and no "-" last`,
		`^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`: "Enter one word that starts with a letter, such as NotFound",

		`^([0-9]{1,5}(h|m|s|ms)){1,4}$`:             durationMessage,
		`^([0-9]+(\.[0-9]+)?(ms|s|m|h))+$`:          durationMessage,
		`^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$`: durationMessage,
		`^(0|(([0-9]+)y)?(([0-9]+)w)?(([0-9]+)d)?(([0-9]+)h)?(([0-9]+)m)?(([0-9]+)s)?(([0-9]+)ms)?)$`: durationMessage,

		`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`: "Enter a quantity, such as 500m, 2 or 512Mi",
	} {
		tree, _ := syntax.Parse(pattern, syntax.Perl) // these are valid
		messages[withoutGroups(tree).String()] = message
	}
	return messages
})

// Explain describes a pattern in Go's syntax in words, for the error message of a form. If it cannot, the message
// quotes the pattern.
func Explain(pattern string) string {
	quoted := "Must match the pattern " + pattern
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return quoted
	}
	tree = withoutGroups(tree)
	if message, ok := commonPatterns()[tree.String()]; ok {
		return message
	}
	if tree.Op != syntax.OpConcat || tree.Sub[0].Op != syntax.OpBeginText {
		return quoted
	}
	first := tree.Sub[1]
	if len(tree.Sub) == 2 && first.Op == syntax.OpLiteral && first.Flags&syntax.FoldCase == 0 {
		return `Must start with "` + string(first.Rune) + `"`
	}
	isRepeat := first.Op == syntax.OpPlus || first.Op == syntax.OpStar
	if len(tree.Sub) != 3 || tree.Sub[2].Op != syntax.OpEndText || !isRepeat || first.Sub[0].Op != syntax.OpCharClass {
		return quoted
	}
	switch allowed := inWords(first.Sub[0].Rune); {
	case allowed == "":
		return quoted
	case first.Op == syntax.OpPlus:
		return "Use one or more of: " + allowed
	default:
		return "Use only: " + allowed
	}
}

func withoutGroups(tree *syntax.Regexp) *syntax.Regexp {
	tree = uncaptured(tree)
	for i, sub := range tree.Sub {
		tree.Sub[i] = withoutGroups(sub)
	}
	return tree
}

// inWords lists a set of visible ASCII characters. It is "" for any other set.
func inWords(set ranges) string {
	if len(set) == 0 || set[0] <= ' ' || set[len(set)-1] > '~' {
		return ""
	}
	var parts []string
	for _, group := range []struct {
		name    string
		members ranges
	}{
		{"letters", ranges{'A', 'Z', 'a', 'z'}},
		{"lower-case letters", ranges{'a', 'z'}},
		{"upper-case letters", ranges{'A', 'Z'}},
		{"digits", ranges{'0', '9'}},
	} {
		if len(group.members.without(set)) == 0 {
			parts = append(parts, group.name)
			set = set.without(group.members)
		}
	}
	var others []string
	for pair := range slices.Chunk(set, 2) {
		for r := pair[0]; r <= pair[1]; r++ {
			others = append(others, string(r))
		}
	}
	if len(others) > 0 {
		parts = append(parts, strings.Join(others, " "))
	}
	return strings.Join(parts, ", ")
}

var formatMessages = map[string]string{
	"bsonobjectid": "Enter 24 hexadecimal digits",
	"byte":         "Enter text in base64",
	"cidr":         "Enter an address range, such as 192.0.2.0/24",
	"email":        "Enter an email address",
	"hexcolor":     "Enter a color, such as #336699",
	"hostname":     "Enter a host name, such as example.com",
	"k8slongname":  subdomainMessage,
	"k8sshortname": labelMessage,
	"mac":          "Enter a MAC address, such as 00:00:5e:00:53:01",
	"uri":          "Enter a URL, such as https://example.com/path",
	"uuid":         "Enter a UUID",
	"uuid3":        "Enter a UUID of version 3",
	"uuid4":        "Enter a UUID of version 4",
	"uuid5":        "Enter a UUID of version 5",
}

// ExplainFormat is Explain for the pattern that ForFormat gives.
func ExplainFormat(format string) string { return formatMessages[strings.ReplaceAll(format, "-", "")] }
