package lint

import "testing"

func TestARuleThatIsFalseAnywayOnlyDemandsTheField(t *testing.T) {
	for rule, want := range map[string]bool{
		"self.a != ''":                             true,
		"!has(self.b) || self.a == 'TLS'":          true,
		"self.b ? size(self.a) > 0 : !has(self.a)": true,
		"self.b || has(self.a.port)":               true,
		"self.b || self.a.enabled":                 true,
		"self.a in ['x', 'y'] || self.b":           true,
		"self.a.exists(x, x > 1)":                  true,
		"self.a in ['', 'y']":                      false,
		"self.a != 'TLS' || has(self.b)":           false,
		"self.a == 'TLS' ? has(self.b) : true":     false,
		"self.a == false || has(self.b)":           false,
		"!(self.a == 'TLS' && has(self.b))":        false,
		"self.a == 'x' || self.a < self.b":         false,
		"self.a.all(x, x > 1)":                     false,
		"size(self.a) == 1 && self.a[0] > 0":       true,
		"self.a > 0":                               false,
		"self.a.size() == 3":                       true,
		"self.a.size() == 0":                       false,
	} {
		if got := isOnlyDemanded(rule, "self.a"); got != want {
			t.Errorf("%s: got %t", rule, got)
		}
	}
}
