package diff_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// crdText has one kind, with more keys for its names and its spec.
func crdText(names, spec string, versions ...string) string {
	return fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: vms.example.com}\n"+
		"spec: {group: example.com, names: {kind: Vm, plural: vms, %s},\n  versions: [%s],\n  %s}\n", names, strings.Join(versions, ",\n  "), cmp.Or(spec, "scope: Namespaced"))
}

func versionText(head, fields string) string {
	return "{" + head + ", schema: {openAPIV3Schema: {type: object, properties: {" + fields + "}}}}"
}

const storedV1 = "name: v1, served: true, storage: true"

func loadText(t *testing.T, text string) *check.API {
	t.Helper()
	snapshot, _, diags := pipeline.LoadAPI(read.Request{Inputs: []source.Input{{Text: "-"}}}, strings.NewReader(text))
	if diags.HasErrors() {
		t.Fatalf("%s\n%v", text, diags)
	}
	return check.NewAPI(snapshot, api.ExportOptions{})
}

func compareTexts(t *testing.T, before, after string) []diff.Change {
	t.Helper()
	changes, diags := diff.Compare(loadText(t, before), loadText(t, after))
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	return changes
}

// expect compares with one phrase a change: its rule, the initials of whom it hurts, and ! if it has an example.
// The verdict must be that of the rule.
func expect(t *testing.T, changes []diff.Change, want string) {
	t.Helper()
	var got []string
	for _, change := range changes {
		phrase := change.Rule + " "
		for _, audience := range change.Hurts {
			phrase += string(audience[:1])
		}
		if change.Example != nil {
			phrase += "!"
		}
		if !slices.ContainsFunc(diff.Rules(), func(rule diff.Rule) bool { return rule.ID == change.Rule && rule.Verdict == change.Verdict }) {
			phrase += " " + string(change.Verdict)
		}
		if change.Pos.Line == 0 {
			t.Errorf("%s has no line", change.Rule)
		}
		got = append(got, strings.TrimSpace(phrase))
	}
	if text := strings.Join(got, ", "); text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}

func TestSchemaChanges(t *testing.T) {
	short := strings.NewReplacer("STR", "type: string", "INT", "type: integer", "NUM", "type: number", "OBJ", "type: object, properties", "MAP", "type: object, additionalProperties",
		"ARR", "type: array, items", "KEEP", "x-kubernetes-preserve-unknown-fields: true", "CEL", "x-kubernetes-validations", "LIST", "x-kubernetes-list-type",
		"KEYS", "x-kubernetes-list-map-keys", "EITHER", "x-kubernetes-int-or-string: true", "ATOMIC", "x-kubernetes-map-type: atomic", "EMBED", "x-kubernetes-embedded-resource: true")
	const ab, abc = "OBJ: {a: {STR}, b: {STR}}", "OBJ: {a: {STR}, b: {STR}, c: {STR}}"
	const defaulted, nullableA = "OBJ: {a: {STR}, b: {STR}, c: {STR, default: x}}", "OBJ: {a: {STR, nullable: true}, b: {STR}}"
	const setAndList = "OBJ: {a: {ARR: {INT}, maxItems: 3, LIST: set}, b: {ARR: {INT}, maxItems: 3}}"
	const nullSet = "ARR: {STR, nullable: true, allOf: [{enum: [a]}]}, LIST: set"
	const twoEqual = ", maxItems: 2, CEL: [{rule: 'self[0] == self[1]'}]"
	const uniqueA = ", CEL: [{rule: 'self.all(p, self.exists_one(q, p.a == q.a))'}]"
	const lists = "ARR: {OBJ: {m: {ARR: {INT}, maxItems: 8, default: [1]}}}, maxItems: 2"
	const notThree = ", not: {required: [p], properties: {p: {minProperties: 3}}}"
	pair := func(p, q string) string {
		return "OBJ: {p: {" + p + "}, q: {" + q + "}}, CEL: [{rule: dyn(self.p) == dyn(self.q)}]"
	}
	const keyed = "ARR: {" + ab + ", required: [a, b]}"
	for _, c := range []struct{ name, before, after, want string }{
		{"nothing", ab, ab, ""},
		{"descriptions", "OBJ: {a: {STR}, b: {INT}}", "OBJ: {a: {STR, description: x}, b: {INT, title: z}}", "description-changed"},
		{"optional field", ab, "OBJ: {a: {STR}, b: {STR}, c: {OBJ: {d: {STR, maxLength: 1}}, required: [d]}}", "field-added"},
		{"new required field", ab, abc + ", required: [c]", "required-added ns!"},
		{"field made required", ab, ab + ", required: [a]", "required-added ns!"},
		{"required with a default", "OBJ: {a: {STR, default: x}}", "OBJ: {a: {STR, default: x}}, required: [a]", "validation-implied"},
		{"new required field with a default", "OBJ: {a: {STR}}", "OBJ: {a: {STR}, b: {STR, default: x}}, required: [b]", "field-added"},
		{"required removed", ab + ", required: [a]", ab, "required-removed"},
		{"required reordered", ab + ", required: [a, b]", ab + ", required: [b, a]", ""},
		{"field removed", abc, ab, "field-removed nsr!"},
		{"field removed but kept", abc + ", KEEP", ab + ", KEEP", "field-undeclared"},
		{"field added where kept", ab + ", KEEP", abc + ", KEEP", "field-declared nr!"},
		{"open field added where kept", "type: object, KEEP", "OBJ: {a: {KEEP, nullable: true}}, KEEP", "field-added"},
		{"map becomes struct", "MAP: {STR}", "OBJ: {a: {STR}}", "field-added, unknown-fields-pruned nsr!"},
		{"struct becomes map", "OBJ: {a: {STR}}", "MAP: {STR}", "field-undeclared, unknown-fields-kept"},
		{"no longer kept", ab + ", KEEP", ab, "unknown-fields-pruned nsr!"},
		{"now kept", ab, ab + ", KEEP", "unknown-fields-kept"},
		{"map values", "MAP: {STR}", "MAP: {STR, maxLength: 3}", "bound-tightened n!"},
		{"type", "STR", "INT", "type-changed nr!"},
		{"integer to number", "INT", "NUM", "type-widened"},
		{"number to integer", "NUM", "INT", "type-changed nr!"},
		{"string to either", "STR", "EITHER", "type-widened"},
		{"either to string", "EITHER", "STR", "type-changed nr!"},
		{"either spelt out", "EITHER", "EITHER, anyOf: [{INT}, {STR}]", "schema-respelt"},
		{"object to anything", ab, "KEEP", "type-widened"},
		{"nullable", "STR", "STR, nullable: true", "type-widened"},
		{"nullable enum", "STR, enum: [a]", "STR, enum: [a], nullable: true", "enum-narrowed n"},
		{"nullable enum leaves allOf", "STR, nullable: true, allOf: [{enum: [a]}]", "STR, nullable: true, enum: [a]", "enum-narrowed n!"},
		{"not nullable, enum in allOf", "STR, nullable: true, allOf: [{enum: [a]}]", "STR, allOf: [{enum: [a]}]", "nullable-removed ns!"},
		{"not nullable", "STR, nullable: true", "STR", "nullable-removed ns!"},
		{"enum widened", "STR, enum: [a]", "STR, enum: [a, b]", "enum-widened"},
		{"enum narrowed", "STR, enum: [a, b]", "STR, enum: [a, c]", "enum-narrowed n!"},
		{"enum reordered", "STR, enum: [a, b]", "STR, enum: [b, a]", "schema-respelt"},
		{"enum added", "STR", "STR, enum: [a]", "enum-narrowed n!"},
		{"enum removed", "STR, enum: [a]", "STR", "validation-loosened"},
		{"enum from a pattern", "STR, pattern: '^(a|b)$'", "STR, enum: [a, b]", "validation-implied, validation-loosened"},
		{"enum from a range", "INT, minimum: 1, maximum: 2", "INT, minimum: 1, maximum: 2, enum: [1, 2]", "validation-implied"},
		{"maximum lowered", "INT, maximum: 9", "INT, maximum: 8", "bound-tightened n!"},
		{"maximum raised", "INT, maximum: 8", "INT, maximum: 9", "validation-loosened"},
		{"exclusive integer", "INT, minimum: 1", "INT, minimum: 0, exclusiveMinimum: true", "validation-implied"},
		{"exclusive number", "NUM, minimum: 0", "NUM, minimum: 0, exclusiveMinimum: true", "bound-tightened n!"},
		{"bound from a multiple", "INT, multipleOf: 5, maximum: 9", "INT, multipleOf: 5, maximum: 5", "validation-implied"},
		{"bound from a format", "INT, format: int32", "INT, format: int32, maximum: 2147483647", "validation-implied"},
		{"bound beyond its format", "INT, format: int32", "INT, format: int32, maximum: 4294967295", "bound-tightened n unproven"},
		{"bound moved to allOf", "INT, maximum: 5", "INT, allOf: [{maximum: 5}]", "schema-respelt"},
		{"field's bound in allOf", "OBJ: {a: {INT}}", "OBJ: {a: {INT}}, allOf: [{properties: {a: {maximum: 5}}}]", "bound-tightened n!"},
		{"kept field's bound in allOf", "type: object, KEEP", "type: object, KEEP, allOf: [{properties: {a: {maximum: 5}}}]", "bound-tightened ns!"},
		{"default that fails its rule", "type: object", "OBJ: {a: {INT, default: 1, CEL: [{rule: self > oldSelf}]}}", "default-refused ns!"},
		{"divisor", "INT, multipleOf: 4", "INT, multipleOf: 2", "validation-loosened"},
		{"multiple", "INT, multipleOf: 2", "INT, multipleOf: 4", "bound-tightened n!"},
		{"int64 to int32", "INT, format: int64", "INT, format: int32", "format-narrowed n!"},
		{"int32 to int64", "INT, format: int32", "INT, format: int64", "validation-loosened"},
		{"int32 within bounds", "INT, minimum: 0, maximum: 65535", "INT, minimum: 0, maximum: 65535, format: int32", "validation-implied"},
		{"ignored format", "STR", "STR, format: colour", "schema-respelt"},
		{"checked format", "STR", "STR, format: date-time", "format-narrowed n!"},
		{"wider format", "STR, format: uuid4", "STR, format: uuid", "validation-loosened"},
		{"length from an enum", "STR, enum: [ab, c]", "STR, enum: [ab, c], maxLength: 2", "validation-implied"},
		{"length from a pattern", "STR, pattern: '^a{1,3}$'", "STR, pattern: '^a{1,3}$', minLength: 1, maxLength: 3", "validation-implied, validation-implied"},
		{"length from a format", "STR, format: uuid", "STR, format: uuid, maxLength: 36", "validation-implied"},
		{"minLength", "STR", "STR, minLength: 1", "bound-tightened n!"},
		{"minLength zero", "STR", "STR, minLength: 0", "validation-implied"},
		{"length in a plain list", "ARR: {STR}", "ARR: {STR, maxLength: 3}", "bound-tightened ns!"},
		{"pattern widened", "STR, pattern: '^[a-z]+$'", "STR, pattern: '^[a-z0-9]+$'", "validation-loosened"},
		{"pattern respelt", "STR, pattern: '^[0-9]+$'", `STR, pattern: '^\d\d*$'`, "validation-implied"},
		{"pattern narrowed", "STR, pattern: '^[a-z]*$'", "STR, pattern: '^[a-z]+$'", "pattern-narrowed n!"},
		{"maxItems", "ARR: {STR}", "ARR: {STR}, maxItems: 2", "bound-tightened n!"},
		{"maxItems of a set", "ARR: {STR, enum: [a, b]}, LIST: set", "ARR: {STR, enum: [a, b]}, LIST: set, maxItems: 2", "validation-implied"},
		{"maxProperties of a struct", ab, ab + ", maxProperties: 2", "validation-implied"},
		{"minProperties from required", ab + ", required: [a]", ab + ", required: [a], minProperties: 1", "validation-implied"},
		{"minProperties", ab, ab + ", minProperties: 1", "bound-tightened ns!"},
		{"default over maxProperties", "OBJ: {a: {STR}}, maxProperties: 1", "OBJ: {a: {STR}, b: {STR, default: x}}, maxProperties: 1", "bound-tightened ns!, field-added"},
		{"oneOf reordered", ab + ", oneOf: [{required: [a]}, {required: [b]}]", ab + ", oneOf: [{required: [b]}, {required: [a]}]", "schema-respelt"},
		{"oneOf with a new field", ab + ", oneOf: [{required: [a]}, {required: [b]}]", abc + ", oneOf: [{required: [a]}, {required: [b]}, {required: [c]}]", "validation-loosened, field-added"},
		{"oneOf with an old field", abc + ", oneOf: [{required: [a]}, {required: [b]}]", abc + ", oneOf: [{required: [a]}, {required: [b]}, {required: [c]}]", "alternatives-narrowed ns!"},
		{"oneOf to anyOf", ab + ", oneOf: [{required: [a]}, {required: [b]}]", ab + ", anyOf: [{required: [a]}, {required: [b]}]", "validation-implied, validation-loosened"},
		{"anyOf widened", "STR, anyOf: [{format: ipv4}, {format: ipv6}]", "STR, anyOf: [{format: ipv4}, {format: ipv6}, {format: cidr}]", "validation-loosened"},
		{"not", ab, ab + ", not: {required: [a, b]}", "alternatives-narrowed ns!"},
		{"atomic spelt out", "ARR: {STR}", "ARR: {STR}, LIST: atomic", "schema-respelt"},
		{"list to set", "ARR: {STR}", "ARR: {STR}, LIST: set", "list-type-changed ns!"},
		{"set to list", "ARR: {STR}, LIST: set", "ARR: {STR}", "list-type-changed s"},
		{"set to list in a list", "ARR: {ARR: {STR}, LIST: set}", "ARR: {ARR: {STR}}", "validation-implied"},
		{"keys reordered", keyed + ", LIST: map, KEYS: [a, b]", keyed + ", LIST: map, KEYS: [b, a]", "schema-respelt"},
		{"fewer keys", keyed + ", LIST: map, KEYS: [a, b]", keyed + ", LIST: map, KEYS: [a]", "list-type-changed ns!"},
		{"map made atomic", ab, ab + ", ATOMIC", "map-type-changed s"},
		{"embedded", "type: object, KEEP", "type: object, KEEP, EMBED", "embedded-resource-added ns!"},
		{"no longer embedded", "type: object, KEEP, EMBED", "type: object, KEEP", "validation-loosened"},
		{"default added", "STR", "STR, default: a", "default-added nsr"},
		{"default changed", "STR, default: a", "STR, default: b", "default-changed nr"},
		{"default removed", "STR, default: a", "STR", "default-removed nr"},
		{"default of a required field removed", "OBJ: {a: {STR, default: x}}, required: [a]", "OBJ: {a: {STR}}, required: [a]", "default-removed nr!"},
		{"rule added", "INT", "INT, CEL: [{rule: self < 5}]", "rule-added n!"},
		{"rule removed", "INT, CEL: [{rule: self < 5}]", "INT", "validation-loosened"},
		{"rule respelt", "INT, CEL: [{rule: self < 5}]", "INT, CEL: [{rule: (self<5), message: small}]", "schema-respelt"},
		{"rule from a bound", "INT, maximum: 4", "INT, CEL: [{rule: self < 5}]", "validation-loosened, validation-implied"},
		{"bound from a rule", "INT, CEL: [{rule: self < 5}]", "INT, maximum: 4", "validation-implied, validation-loosened"},
		{"required from a rule", ab + ", CEL: [{rule: has(self.a)}]", ab + ", required: [a]", "validation-implied, validation-loosened"},
		{"rule moved down", "OBJ: {a: {INT}}, CEL: [{rule: '!has(self.a) || self.a < 5'}]", "OBJ: {a: {INT, CEL: [{rule: self < 5}]}}", "validation-implied, validation-loosened"},
		{"rule on a new field", ab, abc + ", CEL: [{rule: '!has(self.c) || has(self.a)'}]", "field-added, validation-implied"},
		{"rule on a new default", ab, "OBJ: {a: {STR}, b: {STR}, c: {STR, default: x}}, CEL: [{rule: '!has(self.c) || has(self.a)'}]", "field-added, rule-added ns!"},
		{"immutable", "STR", "STR, CEL: [{rule: self == oldSelf}]", "transition-rule-added s!"},
		{"mirrored rule", ab + ", CEL: [{rule: self == oldSelf}]", ab + ", CEL: [{rule: oldSelf == self}]", "validation-implied, validation-loosened"},
		{"mirrored rule on kept keys", ab + ", KEEP, CEL: [{rule: self == oldSelf}]", ab + ", KEEP, CEL: [{rule: self == oldSelf}, {rule: oldSelf == self}]", "transition-rule-added s unproven"},
		{"mirrored rule on a set", setAndList + ", CEL: [{rule: self.a == self.b}]", setAndList + ", CEL: [{rule: self.b == self.a}]", "rule-added ns unproven, validation-loosened"},
		{"one of two equals gains a default", pair(ab, ab), pair(defaulted, ab), "field-added, rule-affected ns!"},
		{"equal items gain a default", "ARR: {" + ab + "}" + twoEqual, "ARR: {" + defaulted + "}" + twoEqual, "field-added"},
		{"immutable gains a default", ab + ", CEL: [{rule: self == oldSelf}]", defaulted + ", CEL: [{rule: self == oldSelf}]", "field-added"},
		{"default under an outer not", "OBJ: {p: {" + ab + "}}" + notThree, "OBJ: {p: {" + defaulted + "}}" + notThree, "alternatives-narrowed n unproven, field-added"},
		{"null in a set with an enum in allOf", nullSet, nullSet + ", maxItems: 1", "bound-tightened n unproven"},
		{"enum in allOf widened", "STR, nullable: true, allOf: [{enum: [a]}]", "STR, nullable: true, allOf: [{enum: [a, b]}]", "enum-widened"},
		{"wider enum leaves allOf", "STR, nullable: true, allOf: [{enum: [a]}]", "STR, nullable: true, enum: [a, b]", "enum-narrowed n!"},
		{"kept null in oneOf", ab + ", oneOf: [{required: [a]}, {required: [b]}]", nullableA + ", oneOf: [{required: [a]}, {required: [b]}]", "alternatives-narrowed ns unproven, type-widened"},
		{"kept null in anyOf", ab + ", anyOf: [{required: [a]}, {required: [b]}]", nullableA + ", anyOf: [{required: [a]}, {required: [b]}]", "type-widened"},
		{"kept null over maxProperties", ab + ", maxProperties: 1", nullableA + ", maxProperties: 1", "bound-tightened ns unproven, type-widened"},
		{"kept null within maxProperties", ab + ", maxProperties: 2", nullableA + ", maxProperties: 2", "type-widened"},
		{"kept null in a map's rule", "MAP: {STR}, CEL: [{rule: size(self) < 2}]", "MAP: {STR, nullable: true}, CEL: [{rule: size(self) < 2}]", "type-widened, rule-affected n unproven"},
		{"unique by its key", keyed + ", LIST: map, KEYS: [a], maxItems: 2", keyed + ", LIST: map, KEYS: [a], maxItems: 2" + uniqueA, "validation-implied"},
		{"unique by one of its keys", keyed + ", LIST: map, KEYS: [a, b], maxItems: 2", keyed + ", LIST: map, KEYS: [a, b], maxItems: 2" + uniqueA, "rule-added n!"},
		{"sum within old bounds", lists, lists + ", CEL: [{rule: '(size(self) > 0 ? size(self[0].m) : 0) + (size(self) > 1 ? size(self[1].m) : 0) <= 16'}]", "validation-implied"},
		{"bytes are never empty", "STR, format: byte", "STR, format: byte, minLength: 1", "validation-implied"},
		{"old rule on a new default", ab + ", CEL: [{rule: '!has(self.a) || has(self.b)'}]", "OBJ: {a: {STR, default: x}, b: {STR}}, CEL: [{rule: '!has(self.a) || has(self.b)'}]", "default-added nsr, rule-affected ns!"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := func(spec string) string {
				return crdText("", "", versionText(storedV1, "spec: {"+short.Replace(spec)+"}"))
			}
			expect(t, compareTexts(t, text(c.before), text(c.after)), c.want)
		})
	}
}

func TestKindChanges(t *testing.T) {
	const fields = "spec: {type: object, properties: {size: {type: integer}}}, status: {type: object}"
	const scale = ", subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}"
	const webhook = "scope: Namespaced, conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com'}}}"
	v1, v2 := versionText(storedV1, fields), versionText("name: v2, served: true, storage: false", fields)
	oldV1, bareV2 := versionText("name: v1, served: true, storage: false", fields), versionText("name: v2, served: true, storage: true", "spec: {type: object}, status: {type: object}")
	with := func(more string) string { return crdText("", "", versionText(storedV1+more, fields)) }
	named := func(limit string) string {
		return crdText("", "", versionText(storedV1, "metadata: {type: object, properties: {name: {type: string, "+limit+"}}}, "+fields))
	}
	plain := with("")
	defaultingV2 := versionText("name: v2, served: true, storage: true", strings.Replace(fields, "integer", "integer, default: 1", 1))
	root := func(more string) string {
		return strings.Replace(plain, "openAPIV3Schema: {type: object", "openAPIV3Schema: {type: object, minProperties: 1"+more, 1)
	}
	for _, c := range []struct{ name, before, after, want string }{
		{"kind renamed", plain, strings.ReplaceAll(plain, "kind: Vm", "kind: Wm"), "kind-removed nsr!, kind-added"},
		{"scope", plain, crdText("", "scope: Cluster", v1), "scope-changed nsr"},
		{"plural", plain, strings.ReplaceAll(plain, "vms", "machines"), "name-changed sr"},
		{"names spelt out", plain, crdText("singular: vm, listKind: VmList", "", v1), ""},
		{"short name", crdText("shortNames: [a]", "", v1), crdText("shortNames: [b]", "", v1), "alias-removed r, alias-added"},
		{"version added", plain, crdText("", "", v1, v2), "version-added"},
		{"version removed", crdText("", "", v1, v2), plain, "version-removed nr!"},
		{"version unserved", crdText("", "", v1, v2), crdText("", "", v1, strings.Replace(v2, "true", "false", 1)), "version-removed nr!"},
		{"unserved version removed", crdText("", "", v1, strings.Replace(v2, "true", "false", 1)), plain, "unserved-version-removed"},
		{"stored version removed", plain, crdText("", "", bareV2), "stored-version-removed nsr!, version-added, storage-changed"},
		{"storage that prunes", plain, crdText("", "", oldV1, bareV2), "version-added, storage-changed, storage-prunes nsr!"},
		{"storage with a default", plain, crdText("", "", oldV1, defaultingV2), "version-added, storage-changed, default-added nsr"},
		{"storage without its default", crdText("", "", oldV1, defaultingV2), crdText("", "", v1, strings.Replace(defaultingV2, "storage: true", "storage: false", 1)), "storage-changed, default-removed nr"},
		{"root's implicit fields", root(""), root(", x-kubernetes-validations: [{rule: has(self.spec) || has(self.status)}]"), "rule-added ns!"},
		{"storage with a webhook", plain, crdText("", webhook, oldV1, bareV2), "version-added, storage-changed, conversion-changed"},
		{"webhook removed", crdText("", webhook, oldV1, bareV2), crdText("", "", oldV1, bareV2), "conversion-removed sr"},
		{"idle webhook removed", crdText("", webhook, v1, v2), crdText("", "", v1, v2), "conversion-changed"},
		{"deprecated", plain, with(", deprecated: true"), "version-deprecated"},
		{"status added", plain, with(", subresources: {status: {}}"), "status-subresource-added ns"},
		{"status removed", with(", subresources: {status: {}}"), plain, "subresource-removed sr"},
		{"scale on any integer", plain, with(scale), "scale-changed ns!"},
		{"scale removed", with(scale), plain, "subresource-removed sr"},
		{"selectable added", plain, with(", selectableFields: [{jsonPath: .spec.size}]"), "selectable-field-added"},
		{"selectable removed", with(", selectableFields: [{jsonPath: .spec.size}]"), plain, "selectable-field-removed r"},
		{"column", plain, with(", additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]"), "columns-changed"},
		{"name as long as any", plain, named("minLength: 1"), "validation-implied"},
		{"shorter name", plain, named("maxLength: 20"), "bound-tightened n!"},
		{"metadata declared", plain, crdText("", "", versionText(storedV1, "kind: {type: string}, metadata: {type: object}, "+fields)), ""},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, compareTexts(t, c.before, c.after), c.want) })
	}
}

func TestLikeChangesAreFolded(t *testing.T) {
	text := func(name string) string {
		ref := "{type: object, properties: {name: {" + name + "}}}"
		return crdText("", "", versionText(storedV1, "a: "+ref+", b: "+ref+", c: {"+name+"}"))
	}
	changes := compareTexts(t, text("type: string"), text("type: string, maxLength: 3"))
	expect(t, changes, "bound-tightened n!, bound-tightened n!")
	if first := changes[0]; first.Path != "a.name" || len(first.Also) != 1 || first.Also[0].Path != "b.name" {
		t.Errorf("got %s and %v", first.Path, first.Also)
	}
}
