package diff_test

import (
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
)

const unionDocument = `{openapi: 3.0.0, info: {title: Notes, version: v1}, paths: {"/api/v1/notes/{name}": {
get: {x-kubernetes-action: get, x-kubernetes-group-version-kind: {group: "", version: v1, kind: Note}}}}, components: {schemas: {
Note: {type: object, x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Note}], properties: {
  apiVersion: {type: string}, kind: {type: string}, metadata: {type: object},
  pet: {oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}, {type: boolean}]},
  sizes: {type: array, items: {anyOf: [{type: string, enum: [s, m]}, {type: number}]}},
  plain: {type: string, maxLength: 3},
  mixed: {allOf: [{oneOf: [{type: object, properties: {a: {type: string}}}, {type: object, properties: {b: {type: string}}}]}, {properties: {c: {type: string}}}]},
  twice: {allOf: [{properties: {d: {type: string, maxLength: 7}}}, {properties: {d: {type: string}}}]},
  extra: {type: object, properties: {e: {type: string}}, additionalProperties: {type: integer}},
  keyed: {type: object, patternProperties: {"^x": {type: number, description: Old.}}},
  linked: {type: object, patternProperties: {"^y": {$ref: "#/components/schemas/Chain"}}},
  tree: {$ref: "#/components/schemas/Tree"}}},
Cat: {type: object, description: Old., properties: {lives: {type: integer}, friend: {$ref: "#/components/schemas/Cat"}}},
Chain: {type: array, description: Old., items: {$ref: "#/components/schemas/Link"}},
Link: {type: object, maxProperties: 9, properties: {rest: {$ref: "#/components/schemas/Chain"}}},
Dog: {type: object, properties: {bark: {type: string}}},
Tree: {type: object, properties: {limb: {$ref: "#/components/schemas/Limb"}}},
Limb: {type: object, properties: {leaf: {type: string}, next: {$ref: "#/components/schemas/Limb", maxProperties: 5}}}}}}`

// failing names the changes that are not safe.
func failing(changes []diff.Change) string {
	var found []string
	for _, change := range changes {
		if change.Verdict != diff.Safe {
			found = append(found, change.Rule+" "+change.Path)
		}
	}
	return strings.Join(found, ", ")
}

func TestChangesThatNoCRDHolds(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"variant removed", `, {type: boolean}`, "", "alternatives-narrowed pet"},
		{"variant repeated", `{type: boolean}`, `{type: boolean}, {type: boolean}`, "alternatives-narrowed pet"},
		{"field of a variant retyped", "lives: {type: integer}", "lives: {type: string}", "alternatives-narrowed pet"},
		{"variant of an item narrowed", "[s, m]", "[s]", "alternatives-narrowed sizes[]"},
		{"anyOf to oneOf", "anyOf", "oneOf", "alternatives-narrowed sizes[]"},
		{"new union", "{type: string, maxLength: 3}", "{oneOf: [{type: integer}, {type: boolean}]}", "alternatives-narrowed plain"},
		{"union in allOf", "b: {type: string}", "b: {type: integer}", "alternatives-narrowed mixed"},
		{"field declared twice", "maxLength: 7", "maxLength: 6", "type-changed twice"},
		{"extra properties", "additionalProperties: {type: integer}", "additionalProperties: {type: boolean}", "type-changed extra[]"},
		{"patternProperties", `"^x": {type: number`, `"^x": {type: string`, "type-changed keyed"},
		{"type behind patternProperties", "maxProperties: 9", "maxProperties: 8", "type-changed linked"},
		{"recursion to another type", `Limb", maxP`, `Tree", maxP`, "type-changed tree.limb.next"},
		{"bound on a recursion", "maxProperties: 5", "maxProperties: 1", "type-changed tree.limb.next"},
		{"identical", "", "", ""},
		{"reworded", "Old.", "New.", ""},
		{"description removed", ", description: Old.", "", ""},
		{"type renamed", "Cat", "Lion", ""},
		{"reordered", "{type: string, enum: [s, m]}, {type: number}", "{type: number, title: Size}, {type: string, enum: [m, s]}", ""},
		{"new field in a recursive type", "leaf: {type: string}", "leaf: {type: string}, bud: {type: string}", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			changes, _ := diff.Compare(loadText(t, unionDocument), loadText(t, strings.ReplaceAll(unionDocument, c.old, c.new)))
			if got := failing(changes); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			for _, change := range changes {
				if change.Pos.Line == 0 || c.want != "" && change.Verdict == diff.Safe {
					t.Errorf("%s is %s at %v", change.Rule, change.Verdict, change.Pos)
				}
			}
		})
	}
}

func TestCutGoRecursionIsCompared(t *testing.T) {
	load := func(bound string) *check.API {
		field := "// +kubebuilder:validation:MaxProperties=" + bound + "\nParent *Disk 'json:\"parent,omitempty\"'\nLegacy"
		return check.NewAPI(loadGo(t, strings.Replace(goTypes, "Legacy", field, 1)).Snapshot, api.ExportOptions{CutRecursion: true})
	}
	before := load("3")
	if changes, _ := diff.Compare(before, before); len(changes) > 0 {
		t.Errorf("the same types give %v", changes)
	}
	changes, _ := diff.Compare(before, load("1"))
	if got, want := failing(changes), "type-changed boot.parent, type-changed disks[].parent"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
