package oldservers

import (
	"fmt"
	"strings"
)

// never is the release of what no server takes.
const never = 99

// serverCase is a CRD that shows one feature, or one difference in cost.
type serverCase struct {
	name string
	// since is the release from which every server takes it.
	since int
	// root is the YAML of its schema, and version that of further keys of its version.
	root, version string
}

// fields are those of the spec that most cases share.
const fields = `{
  s: {type: string, maxLength: 64}, t: {type: string, maxLength: 64}, long: {type: string}, namespace: {type: string, maxLength: 63},
  i: {type: integer}, j: {type: integer}, port: {x-kubernetes-int-or-string: true, maxLength: 15},
  list: {type: array, maxItems: 100, items: {type: string, maxLength: 64}},
  numbers: {type: array, maxItems: 10, items: {type: integer}},
  texts: {type: array, maxItems: 100, items: {type: string}},
  open: {type: array, items: {type: string}},
  map: {type: object, maxProperties: 10, additionalProperties: {type: string, maxLength: 64}}}`

func spec(schema string) string { return "{type: object, properties: {spec: " + schema + "}}" }

func validations(rules ...string) string {
	return spec("{type: object, properties: " + fields + ", x-kubernetes-validations: [" + strings.Join(rules, ", ") + "]}")
}

func rule(cel string) string { return validations(fmt.Sprintf("{rule: %q}", cel)) }

func atRoot(cel, more string) string {
	return fmt.Sprintf("{type: object, x-kubernetes-validations: [{rule: %q}], properties: {spec: {type: object, properties: %s}, %s}}", cel, fields, more)
}

const (
	nameInList   = "self.spec.list.all(x, self.metadata.name.contains(x))"
	boundedName  = "metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}"
	wholeHeading = "kind: {type: string}, apiVersion: {type: string}, " +
		"metadata: {type: object, properties: {name: {type: string, maxLength: 63}, generateName: {type: string}}}"
)

var cases = []serverCase{
	{name: "optionals", since: 29, root: rule("self.?s.orValue('') != 'x' && self.?i.optMap(i, i > 0).orValue(true) && self.?s.optFlatMap(s, self.?t).hasValue()")},
	{name: "quantity", since: 29, root: rule("isQuantity(self.s) && quantity(self.s).isLessThan(quantity('1Gi'))")},
	{name: "urls-and-regexes", since: 29, root: rule("url(self.s).getHost() != '' && self.s.find('[a-z]+') != ''")},
	{name: "mixed-numbers", since: 29, root: rule("self.i < 1.5")},
	{name: "join", since: 29, root: rule("self.list.join(',') != 'a'")},
	{name: "rule-keys", since: 29, root: validations(`{rule: self.i > 0, messageExpression: "'bad ' + self.s", reason: FieldValueForbidden, fieldPath: ".map['a.b']"}`)},
	{name: "escaped-word", since: 29, root: rule("self.__namespace__ != 'x'")},
	{name: "sets", since: 30, root: rule("sets.contains(self.numbers, [1])")},
	{name: "quote", since: 30, root: rule("strings.quote(self.s) != 'x'")},
	{name: "format-in-message", since: 30, root: validations(`{rule: self.i > 0, messageExpression: "'%d is bad'.format([self.i])"}`)},
	{name: "optional-old-self", since: 30, root: validations("{rule: '!oldSelf.hasValue() || oldSelf.value().i == self.i', optionalOldSelf: true}")},
	{name: "ip", since: 31, root: rule("isIP(self.s)")},
	{name: "cidr", since: 31, root: rule("cidr('10.0.0.0/8').containsIP(self.s)")},
	{name: "named-formats", since: 32, root: rule("!format.dns1123Label().validate(self.s).hasValue()")},
	{name: "reserved-word", since: 32, root: rule("self.namespace != 'x'")},
	{name: "reserved-word-in-has", since: 32, root: rule("has(self.namespace)")},
	{name: "two-variables", since: 33, root: rule("self.map.all(k, v, k != v)")},
	{name: "transform-map", since: 33, root: rule("self.map.transformMap(k, v, 1).size() > 0")},
	{name: "first", since: 33, root: rule("self.numbers.first().hasValue()")},
	{name: "unwrap", since: 33, root: rule("[self.?i, self.?j].unwrapOpt().size() == 1")},
	{name: "semver", since: 34, root: rule("isSemver(self.s)")},
	{name: "distinct", since: 35, root: rule("self.numbers.distinct().size() == self.numbers.size()")},
	{name: "list-functions", since: 35, root: rule("lists.range(3).reverse().slice(0, 1).sort() == [[1]].flatten()")},
	{name: "sort-by", since: 35, root: rule("self.numbers.sortBy(n, -n).size() > 0")},
	{name: "includes", since: never, root: rule("self.numbers.includes(1)")},

	{name: "dropped-selectable-fields", since: 29, root: rule("true"), version: "selectableFields: [{jsonPath: .spec.s}],"},
	{name: "dropped-optional-old-self", since: 29, root: validations("{rule: 'type(oldSelf) != int', optionalOldSelf: true}")},
	{name: "ignored-format", since: 29, root: spec("{type: string, format: k8s-short-name}")},
	{name: "checked-format", since: 29, root: spec("{type: string, format: uuid}")},

	{name: "cost-of-filtered-list", since: 30, root: rule("self.numbers.filter(n, n > 0).all(n, n < 9)")},
	{name: "cost-of-equal-quantities", since: 32, root: rule("quantity(self.s) == quantity(self.t)")},
	{name: "cost-of-equal-addresses", since: 32, root: rule("ip(self.s) == ip(self.t)")},
	{name: "cost-of-equal-urls", since: 32, root: rule("url(self.s) == url(self.t)")},
	{name: "cost-of-unequal-urls", since: 32, root: rule("url(self.s) != url(self.t)")},
	{name: "cost-of-equal-optionals", since: 33, root: rule("self.?i == self.?j")},
	{name: "cost-of-dyn", since: 33, root: rule("dyn(self.s) == dyn(self.t)")},
	{name: "cost-of-literal-items", since: 29, root: rule("['a', 'b'].all(x, self.s.contains(x))")},
	{name: "cost-of-mapped-items", since: 30, root: rule("self.list.map(x, x + 'a').all(x, x.matches('^a+$'))")},
	{name: "cost-of-indexed-literal", since: 29, root: rule("self.list.all(x, [self.s][0].contains(x))")},
	{name: "cost-of-int-or-string", since: 34, root: rule("self.list.all(x, type(self.port) == int || self.port.matches('^[a-z]+$'))")},
	{name: "cost-of-name", since: 37, root: atRoot(nameInList, "")},
	{name: "cost-of-bounded-name", since: 37, root: atRoot(nameInList, boundedName)},
	{name: "cost-of-declared-name", since: 29, root: atRoot(nameInList, wholeHeading)},
	{name: "cost-of-global-matches", since: never, root: rule("self.texts.all(x, matches(x, '^[a-z]+$'))")},
	{name: "cost-of-long-quantities", since: never, root: rule("self.texts.all(x, isQuantity(x))")},
	{name: "cost-of-long-addresses", since: never, root: rule("self.texts.all(x, isIP(x))")},
	{name: "cost-of-open-list", since: never, root: rule("self.open.all(a, self.open.exists_one(b, a == b))")},
	{name: "cost-of-message", since: never, root: validations(`{rule: self.i > 0, messageExpression: "'bad ' + string(self.i)"}`)},
	{name: "cost-within-open-list", since: never, root: spec(`{type: array, items: {type: string, maxLength: 64, x-kubernetes-validations: [{rule: "self.matches('^[a-z]+$')"}]}}`)},
	{name: "cost-in-total", since: never, root: validations(strings.Repeat(`{rule: "self.long.matches('^`+strings.Repeat("a", 100)+`$')"},`, 13) + "{rule: 'true'}")},
}

func (c serverCase) manifest() string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.%[1]s.example.com},
spec: {group: %[1]s.example.com, scope: Cluster, names: {kind: Widget, plural: widgets},
versions: [{name: v1, served: true, storage: true, %s schema: {openAPIV3Schema: %s}}]}}
`, c.name, c.version, c.root)
}
