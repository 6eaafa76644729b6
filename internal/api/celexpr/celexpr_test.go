package celexpr

import "testing"

func TestPresenceAndKey(t *testing.T) {
	for rule, want := range map[string]string{
		"has(self.a)": "a", "( has( self.x__dash__y ) )": "x-y", "has(self.__namespace__)": "namespace", "has(self.a__underscores__b)": "a__b",
		"has(self.a.b)": "", "has(oldSelf.a)": "", "'has(self.a)'": "", "has(self.a": "",
	} {
		if name, _ := Presence(Parse(rule)); Key(name) != want {
			t.Errorf("%s tests %q, want %q", rule, Key(name), want)
		}
	}
}
