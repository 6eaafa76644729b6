package celproof

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/lists"
)

// place has marks where the new schema has more fields.
const place = `
type: object
required: [mode, port]
properties:
  mode: {type: string, enum: [A, B]}
  port: {type: integer, minimum: 1, maximum: 100}
  low: {type: integer}
  high: {type: integer}
  ratio: {type: number, minimum: 0, exclusiveMinimum: true}
  flag: {type: boolean, default: false}
  name: {type: string, pattern: '^[a-z]+$', maxLength: 8}
  note: {type: string, nullable: true}
  level: {type: string #, default: a
    }
  wait: {type: string, format: duration}
  labels: {type: object, maxProperties: 3, additionalProperties: {type: string, maxLength: 4}}
  extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {id: {type: string} #, fresh: {type: string}
    }}
  tls:
    type: object
    oneOf: [{required: [cert]}, {required: [secret]}]
    properties:
      cert: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
      secret: {type: string}
      #fresh: {type: string}
  rules:
    type: array
    maxItems: 4
    items:
      type: object
      required: [kind]
      x-kubernetes-validations: [{rule: "self.kind != 'A' || has(self.weight)"}]
      properties:
        kind: {type: string, enum: [A, B]}
        weight: {type: integer, minimum: 0}
        tags: {type: array, maxItems: 2, items: {type: string, maxLength: 3}}
        #fresh: {type: string}
  #fresh: {type: string}
  #filled: {type: integer, default: 3}
`

func schemas(t *testing.T, oldRules ...string) (before, after *schema) {
	t.Helper()
	for text, into := range map[string]**schema{place: &before, strings.ReplaceAll(place, "#", ""): &after} {
		if err := yaml.UnmarshalStrict([]byte(text), into); err != nil {
			t.Fatal(err)
		}
	}
	before.XValidations = append(before.XValidations, lists.Map(oldRules, ruleOf)...)
	return before, after
}

func ruleOf(text string) validationRule {
	return validationRule{Rule: text, OptionalOldSelf: new(strings.Contains(text, "oldSelf.hasValue"))}
}

func TestHolds(t *testing.T) {
	// Each line has the verdict, the old rules and the new rule.
	for line := range strings.Lines(strings.TrimSpace(`
yes; !has(self.fresh) || self.fresh.size() > 3
no; self.fresh != 'a'
yes; self.filled == 3 && has(self.flag)
no; !has(self.filled)
no; !has(self.tls.fresh)
yes; !self.?tls.fresh.hasValue() && self.?tls.?fresh.orValue('a') == 'a'
no; !has(self.extra) || !has(self.extra.fresh)
no; !has(self.level); !has(self.level)
yes; !has(self.level) || self.level == 'a'; self.level == 'a'
yes; self.mode in ['B', 'A', 'C'] && self.port > 0 && self.port < 101
no; self.port > 1
no; self.low < 1 || self.low >= 1
yes; self.low < 1 || true
yes; !has(self.ratio) || self.ratio > 0.0
no; !has(self.ratio) || self.ratio >= 1.0
yes; !has(self.name) || size(self.name) < 9 && self.name != '' && self.name.matches('^\\w*$') && !self.name.startsWith('-')
no; !has(self.name) || self.name.startsWith('a')
yes; self.low < self.high; self.high >= self.low
no; self.low <= self.high; self.low < self.high
yes; self.low < self.port; self.low < 100
yes; self.wait >= duration('1m'); self.wait > duration('30s')
yes; has(self.low) ? has(self.high) : true; !(has(self.low) && !has(self.high))
yes; has(self.low); self.high + 1 > 2; 2 < self.high + 1 && has(self.low)
no; self.high + 1 > self.high || !has(self.high)
yes; has(self.low) != has(self.high); [has(self.low), has(self.high), has(self.fresh)].exists_one(x, x)
yes; [has(self.low), has(self.high)].filter(x, x).size() == 1; (has(self.high) ? 1 : 0) + (has(self.fresh) ? 1 : 0) + (has(self.low) ? 1 : 0) <= 1
no; has(self.low) || has(self.high); [has(self.low), has(self.high)].exists_one(x, x)
yes; !has(self.tls) || has(self.tls.cert) != has(self.tls.secret)
yes; !has(self.rules) || self.rules.all(r, !has(r.fresh) || r.fresh == r.kind)
no; self.rules.all(r, !has(r.fresh))
yes; has(self.rules); self.rules.all(a, self.rules.all(b, !has(a.fresh) || a.fresh != b.fresh))
yes; has(self.rules); self.rules.all(r, r.kind == 'B' || r.weight >= 0)
no; has(self.rules); self.rules.all(r, r.weight >= 0)
yes; has(self.rules); self.rules.filter(r, r.kind == 'C').size() <= 1
no; has(self.rules); self.rules.filter(r, r.kind == 'B').size() <= 1
yes; self.rules.filter(r, has(r.weight)).size() <= 1; self.rules.filter(r, r.kind == 'A').size() <= 1
yes; self.rules.exists(r, r.kind == 'A'); size(self.rules) > 0 && self.rules.exists(x, has(x.weight))
yes; self.rules.all(r, r.kind == 'B'); size(self.rules) == 0 || self.rules[0].kind != 'A'
yes; !has(self.labels) || self.labels.all(k, self.labels[k].size() < 5) && self.labels.all(k, v, v != 'longer')
no; has(self.labels); self.labels['a'] != 'longer'
yes; self.port + (has(self.rules) ? size(self.rules) : 0) <= 104
no; self.port + (has(self.rules) ? size(self.rules) : 0) <= 103
yes; !has(self.name) || self.name.substring(1).matches('^[a-z]*$')
no; !has(self.name) || self.name.substring(2).matches('^[a-z]*$')
no; !has(self.name) || self.name.substring(1).matches('^[a-z]+$')
no; self.port == oldSelf.port
yes; self.port == oldSelf.port; self.port >= oldSelf.port
no; self.port == oldSelf.port && self.port == 5; self.port == 5
no; self == oldSelf; oldSelf == self
no; self.extra == oldSelf.extra; oldSelf.extra == self.extra
yes; self.tls == oldSelf.tls; oldSelf.tls == self.tls
no; self == oldSelf; !has(oldSelf.name) || self.name == oldSelf.name
yes; self == oldSelf; !has(self.name) || self.name == oldSelf.name
yes; self.tls == oldSelf.tls; !has(oldSelf.tls.secret) || self.tls.secret == oldSelf.tls.secret
yes; self.low == self.high; self.high == self.low
yes; has(self.fresh) == has(oldSelf.fresh) && self.?fresh == oldSelf.?fresh && self.filled == oldSelf.filled
yes; !has(self.tls) || !has(oldSelf.tls) || !has(self.tls.cert) || !has(oldSelf.tls.cert) || self.tls.cert == oldSelf.tls.cert
yes; self.mode == oldSelf.mode; !oldSelf.hasValue() || oldSelf.value().mode == self.mode
no; self.mode == oldSelf.mode; oldSelf.hasValue() && oldSelf.value().mode == self.mode
no; self != oldSelf; self != oldSelf
no; self.(`)) {
		parts := strings.Split(strings.TrimSpace(line), "; ")
		before, after := schemas(t, parts[1:len(parts)-1]...)
		if Holds(ruleOf(parts[len(parts)-1]), before, after) != (parts[0] == "yes") {
			t.Errorf("wrong verdict: %s", line)
		}
	}
}

func TestCanonical(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`self.a=="x"&&(self.b>1||size(self.c)!=0)`, `(0 != self.c.size() || 1 < self.b) && 'x' == self.a`, true},
		{`self.all(a, self.exists(b, a.x == b.y))`, `self.all(p, self.exists(q, p.x == q.y))`, true},
		{`self.a == self.b`, `self.b == self.a`, false},
		{`self in ['a', 'b']`, `self in ['b', 'a']`, true},
		{`self.all(a, self.exists(b, a.x == b.y))`, `self.all(a, self.exists(b, b.x == a.y))`, false},
		{`self.a + self.b == 'x'`, `self.b + self.a == 'x'`, false},
		{`self < 1`, `self <= 1`, false},
		{`self == 1`, `self == '1'`, false},
		{`self.(`, `self.)`, false},
	} {
		if same := Canonical(c.a) == Canonical(c.b); same != c.same {
			t.Errorf("%s and %s: the same is %v", c.a, c.b, same)
		}
	}
}

func TestContradiction(t *testing.T) {
	for rules, want := range map[string][]int{
		"has(self.low); self.port > 3; !has(self.low)": {0, 2},
		"self.port > 3; self.mode == 'C'":              {1},
		"self.low < self.high; self.high < self.low":   {0, 1},
		"self.low <= self.high; self.high <= self.low": nil,
		"self.port != oldSelf.port && false":           nil,
	} {
		s, _ := schemas(t, strings.Split(rules, "; ")...)
		if got := Contradiction(s); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", rules, got, want)
		}
	}
}

func TestAbsentRead(t *testing.T) {
	for rules, want := range map[string]string{
		"self.low > 1":                                   "self.low",
		"self.low > 1; self.low < 5":                     "self.low",
		"self.low > 1; has(self.low)":                    "",
		"self.low > 1 || !has(self.low)":                 "",
		"self.port > 1 && self.flag":                     "",
		"has(self.low) && self.low > 1 || self.high > 1": "self.high",
		"has(self.tls.cert)":                             "self.tls",
		"self.?tls.cert.orValue('') == ''":               "",
		"!has(self.name) || self.name == oldSelf.name":   "oldSelf.name",

		"!has(self.rules) || self.rules.all(r, r.weight > 1)":                  "self.rules[].weight",
		"!has(self.rules) || self.rules.all(r, r.kind != 'A' || r.weight > 1)": "",
	} {
		s, _ := schemas(t, strings.Split(rules, "; ")...)
		if got, _ := AbsentRead(s.XValidations[0], s); got != want {
			t.Errorf("%s: got %q, want %q", rules, got, want)
		}
	}
}
