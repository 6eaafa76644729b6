package witness

import (
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/apiserver"
)

// resource has the root's fields, and a status subresource.
func resource(t *testing.T, fields string) *apiserver.Resource {
	t.Helper()
	crd := &apiextensionsv1.CustomResourceDefinition{}
	text := `spec: {group: example.com, scope: Namespaced, names: {kind: Vm}, versions: [{name: v1, storage: true, subresources: {status: {}},
  schema: {openAPIV3Schema: {type: object, properties: {` + strings.ReplaceAll(fields, "\t", " ") + `}}}}]}`
	if err := yaml.UnmarshalStrict([]byte(text), crd); err != nil {
		t.Fatal(err)
	}
	r, err := apiserver.NewResource(crd, &crd.Spec.Versions[0])
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// body is a manifest without what every manifest has.
func body(manifest apiserver.Object) string {
	if manifest == nil {
		return ""
	}
	rest := without(without(manifest, step{name: "apiVersion"}), step{name: "kind"})
	return strings.NewReplacer(`"metadata":{"name":"example"},`, "", `"`, "").Replace(encode(rest))
}

func TestFind(t *testing.T) {
	const listeners = `spec: {type: array, maxItems: 8, items: {type: object, required: [name], properties: {name: {type: string, maxLength: 9}, port: {type: integer}}}, @}`
	for name, c := range map[string]struct {
		// schema has an @ where the old API has before, and the new one after or the rule.
		schema, before, after, rule string
		fields, keyword, missing    string
		manifest, update, answer    string
		pruned, hurts, status       bool
	}{
		"a length under a pattern": {
			schema: `spec: {type: string, pattern: '^x[0-9]+y$', @}`, after: `maxLength: 4`, fields: "spec", keyword: "maxLength",
			manifest: `{spec:x111y}`, answer: "Too long",
		},
		"a length of base64": {
			schema: `spec: {type: string, format: byte, @}`, after: `maxLength: 12`, fields: "spec", keyword: "maxLength",
			manifest: `{spec:aaaaaaaaaaaaaaaa}`, answer: "Too long",
		},
		"a limit that was implied": {
			schema: `spec: {type: string, enum: [a, b], @}`, after: `maxLength: 4`, fields: "spec", keyword: "maxLength",
		},
		"another change is not taken for this one": {
			schema: `spec: {type: integer, maximum: 5, @}`, after: `minimum: 3, multipleOf: 1`, fields: "spec", keyword: "multipleOf",
		},
		"a union around the value": {
			schema: `spec: {type: object, required: [type], properties: {type: {type: string, enum: [A, B]}, b: {type: integer, @}},
				x-kubernetes-validations: [{rule: "has(self.b) == (self.type == 'B')"}]}`,
			after: `maximum: 9`, fields: "spec.b", keyword: "maximum", manifest: `{spec:{b:10,type:B}}`, answer: "less than or equal to 9",
		},
		"a field that another change requires is there": {
			schema: `spec: {type: object, @}`, before: `properties: {a: {type: boolean}, b: {type: integer}}`,
			after:  `required: [a], properties: {a: {type: boolean}, b: {type: integer, minimum: 0}}`,
			fields: "spec.b", keyword: "minimum", manifest: `{spec:{a:false,b:-1}}`, answer: "greater than or equal to 0",
		},
		"a required field hurts when its neighbour changes": {
			schema: `spec: {type: object, properties: {a: {type: string}, b: {type: string}}, @}`, after: `required: [a]`,
			fields: "spec", keyword: "required", missing: "a", manifest: `{spec:{}}`, answer: "spec.a: Required", hurts: true,
		},
		"a removed field": {
			schema: `spec: {type: object, properties: {@}}`, before: `a: {type: boolean}`, fields: "spec.a",
			manifest: `{spec:{a:false}}`, answer: `unknown field "spec.a"`, pruned: true, hurts: true,
		},
		"unknown fields": {
			schema: `spec: {type: object, @}`, before: `x-kubernetes-preserve-unknown-fields: true`, fields: "spec",
			manifest: `{spec:{unknown:1}}`, answer: "spec.unknown", pruned: true, hurts: true,
		},
		"other keys beside a required field": {
			schema: `spec: {type: object, required: [a], properties: {a: {type: integer}}, @}`, before: `x-kubernetes-preserve-unknown-fields: true`,
			fields: "spec.[]", manifest: `{spec:{a:1,key:1}}`, answer: "spec.key", pruned: true, hurts: true,
		},
		"an embedded resource": {
			schema: `spec: {type: object, x-kubernetes-preserve-unknown-fields: true, @}`, after: `x-kubernetes-embedded-resource: true`,
			fields: "spec", keyword: "x-kubernetes-embedded-resource", manifest: `{spec:{}}`, answer: "spec.apiVersion: Required", hurts: true,
		},
		"null": {
			schema: `spec: {type: string, @}`, before: `nullable: true`, fields: "spec", keyword: "nullable",
			manifest: `{spec:null}`, answer: "dropped", pruned: true, hurts: true,
		},
		"int or string": {
			schema: `spec: {@}`, before: `x-kubernetes-int-or-string: true`, after: `type: integer`, fields: "spec", keyword: "type",
			manifest: `{spec:example}`, answer: "must be of type integer",
		},
		"a number's format": {
			schema: `spec: {type: integer, @}`, after: `format: int32`, fields: "spec", keyword: "format",
			manifest: `{spec:2147483648}`, answer: "int32",
		},
		"a map's value": {
			schema: `spec: {type: object, additionalProperties: {type: string, @}}`, after: `minLength: 1`, fields: "spec.[]", keyword: "minLength",
			manifest: `{spec:{key:}}`, answer: "at least 1",
		},
		"list keys": {
			schema: listeners, after: `x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]`, fields: "spec", keyword: "x-kubernetes-list-type",
			manifest: `{spec:[{name:example},{name:example}]}`, answer: "Duplicate",
		},
		"oneOf in the status": {
			schema: `status: {type: object, properties: {a: {type: boolean}}, @}`, after: `oneOf: [{not: {required: [a]}}]`, fields: "status", keyword: "oneOf",
			manifest: `{status:{a:false}}`, answer: "must", status: true,
		},
		"the name": {
			schema: `metadata: {type: object, properties: {name: {type: string, @}}}`, after: `maxLength: 7`, fields: "metadata.name", keyword: "maxLength",
			manifest: `{metadata:{name:example.com}}`, answer: "Too long",
		},
		"a rule on two items": {
			schema: listeners, rule: `self.filter(l, has(l.port) && l.port == 443).size() <= 1`, fields: "spec",
			manifest: `{spec:[{name:example,port:443},{name:example,port:443}]}`, answer: "failed rule",
		},
		"a rule on two items that differ in one field": {
			schema: listeners, rule: `self.all(a, self.all(b, a.name != b.name || has(a.port) == has(b.port)))`, fields: "spec",
			manifest: `{spec:[{name:example},{name:example,port:1}]}`, answer: "failed rule",
		},
		"a rule on the end of a URL": {
			schema: `spec: {type: string, pattern: '^https://[a-z]', @}`, rule: `url(self).getQuery() == {}`, fields: "spec",
			manifest: `{spec:https://example.coma b}`, answer: "evaluating rule", hurts: true, // an error is not ratcheted
		},
		"a rule that adds up sizes": {
			schema: `spec: {type: array, maxItems: 2, items: {type: array, maxItems: 4, items: {type: integer, enum: [1]}}, @}`,
			rule:   `self.map(l, l.size()).sum() < 8`, fields: "spec", manifest: `{spec:[[1,1,1,1],[1,1,1,1]]}`, answer: "failed rule",
		},
		"a rule that nothing fails": {schema: listeners, rule: `self.all(l, l.name.size() < 10)`, fields: "spec"},
		"immutable": {
			schema: `spec: {type: string, enum: [a, b], @}`, rule: `self == oldSelf`, fields: "spec",
			manifest: `{spec:a}`, update: `{spec:b}`, answer: "failed rule",
		},
		"immutable, with nothing optional": {
			schema: `spec: {type: object, required: [a], properties: {a: {type: object, required: [b], properties: {b: {type: boolean}}}}, @}`,
			rule:   `self == oldSelf`, fields: "spec", manifest: `{spec:{a:{b:false}}}`, update: `{spec:{a:{b:true}}}`, answer: "failed rule",
		},
		"immutable already": {
			schema: `spec: {type: integer, @}`, before: `x-kubernetes-validations: [{rule: self == oldSelf}]`, rule: `self >= oldSelf`, fields: "spec",
		},
		"a field that may not go": {
			schema: `status: {type: object, properties: {a: {type: boolean}}, @}`, rule: `!has(oldSelf.a) || has(self.a)`, fields: "status",
			manifest: `{status:{a:false}}`, update: `{status:{}}`, answer: "failed rule", status: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			goal := Goal{Fields: strings.Split(c.fields, "."), Keyword: c.keyword, Missing: c.missing}
			if c.rule != "" {
				goal.Keyword, goal.Rule = "x-kubernetes-validations", &apiextensionsv1.ValidationRule{Rule: c.rule}
				c.after = `x-kubernetes-validations: [{rule: "` + c.rule + `"}]`
			}
			before, after := resource(t, strings.Replace(c.schema, "@", c.before, 1)), resource(t, strings.Replace(c.schema, "@", c.after, 1))
			proof := NewSearcher(before, after).Find(goal)
			if proof == nil {
				proof = &Proof{}
			}
			if body(proof.Manifest) != c.manifest || body(proof.Update) != c.update || !strings.Contains(proof.Answer, c.answer) ||
				proof.Pruned != c.pruned || proof.HurtsStored != c.hurts || proof.ThroughStatus != c.status {
				t.Errorf("got %s", encode(proof))
			}
		})
	}
}

func TestFindALongSet(t *testing.T) {
	const set = `spec: {type: array, x-kubernetes-list-type: set, items: {type: string, pattern: '^[a-z]+$'}, maxItems: `
	proof := NewSearcher(resource(t, set+"1000}"), resource(t, set+"500}")).Find(Goal{Fields: []string{"spec"}, Keyword: "maxItems"})
	if proof == nil {
		t.Fatal("no proof")
	}
	if items, _ := proof.Manifest["spec"].([]any); len(items) != 501 {
		t.Errorf("got %d items", len(items))
	}
}

func TestSmallest(t *testing.T) {
	const want = `{"apiVersion":"example.com/v1","kind":"Vm","metadata":{"name":"vm-a"}}`
	r := resource(t, `spec: {type: string}, metadata: {type: object, properties: {name: {type: string, pattern: '^vm-[a-z]$'}}}`)
	if got := encode(Smallest(r)); got != want {
		t.Errorf("got %s", got)
	}
}
