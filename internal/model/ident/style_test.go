package ident

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for _, c := range []struct {
		style       Case
		texts, want string
	}{
		{UpperCamel, "=|!=||=~|*", "Equal NotEqual Empty EqualTilde Star"},
		{UpperCamel, "replace|Replace|TCP|ROUND_ROBIN|Self", "LowerReplace Replace Tcp RoundRobin Self_"},
		{Snake, "mirrorPercent|mirror_percent", "mirror_percent_camel mirror_percent"},
		{Snake, "podIPs|tls_ca|x-y|2fa|class|$ref|café", "pod_ips tls_ca x_y x2fa class_ ref caf_u00e9"},
		{Snake, "name|Name|class|class_", "name upper_name lower_class class_"},
		{UpperSnake, "a-b|a.b|-1|1.5", "A_B A_DOT_B MINUS1 X1_DOT_5"},
		{Camel, "URLPath|pod_ip", "urlPath podIP"},
		{Pascal, "caBundle|url_path", "CABundle URLPath"},
	} {
		names := Style{c.style, []string{"class", "Self"}}.Names(strings.Split(c.texts, "|"))
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s in %s: got %s, want %s", c.texts, c.style, got, c.want)
		}
	}
}

// Any texts get distinct legal names, whatever their order.
func FuzzNames(f *testing.F) {
	f.Add("a|A|a_|_a|| |empty|Empty|upperA|lowerA|upper_a|if|If|IF|if_")
	f.Add("µ|μ|Xµ|1|X1|x1|ß|ǆ|\u0301|\x00|u0000|aB|Ab|AB|ab|aBC|aBc")
	legal, reserved := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`), []string{"if", "If", "IF"}
	f.Fuzz(func(t *testing.T, joined string) {
		texts := slices.Compact(slices.Sorted(strings.SplitSeq(strings.ToValidUTF8(joined, "?"), "|")))
		for _, c := range Cases() {
			style := Style{c, reserved}
			names, seen := style.Names(texts), NewScope(reserved...)
			for i, name := range names {
				if !legal.MatchString(name) || seen[name] {
					t.Fatalf("%q is named %q among %q", texts[i], name, names)
				}
				seen[name] = true
			}
			slices.Reverse(texts)
			again := style.Names(texts)
			slices.Reverse(again)
			if !slices.Equal(again, names) {
				t.Fatalf("got %q, and in the other order %q", names, again)
			}
		}
	})
}
