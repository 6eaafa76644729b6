package evolution

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// trial is one CRD before and after a change, with all that is learnt about it.
type trial struct {
	group string
	// edits names what was done. The first one is at path, which is nil outside the schema.
	edits []string
	path  []string
	// old or new is nil if the kind is added or removed.
	old, new object

	changes []*change
	probes  []*probe
	// screened counts the valid writes from which the probes were chosen.
	screened int
	// commands are the addresses that could be read under the old CRD.
	commands []string
	// broken lists what stopped working, other than writes.
	broken []string
}

func (tr *trial) String() string {
	return fmt.Sprintf("%s: %q at %q\n old: %s\n new: %s", tr.group, tr.edits, tr.path, harness.JSONOf(tr.old["spec"]), harness.JSONOf(tr.new["spec"]))
}

func versions(crd object) []object {
	var all []object
	for _, version := range list(at(crd, "spec")["versions"]) {
		all = append(all, at(version))
	}
	return all
}

func findVersion(crd object, name string) object {
	for _, version := range versions(crd) {
		if version["name"] == name {
			return version
		}
	}
	return nil
}

func schemaOf(version object) object { return at(version, "schema", "openAPIV3Schema") }

func (g generator) crd(number int, root object) object {
	crd := parseObject(strings.ReplaceAll(`{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"things.t#.example.com"},
		"spec":{"group":"t#.example.com","scope":"Namespaced","names":{"kind":"Thing#","plural":"things"},
		"versions":[{"name":"v1","served":true,"storage":true,"subresources":{}}]}}`, "#", fmt.Sprint(number)))
	version := versions(crd)[0]
	version["schema"] = object{"openAPIV3Schema": root}
	if at(root, "properties", "status") != nil && g.chance(70) {
		at(version, "subresources")["status"] = object{}
	}
	return crd
}

var allSchemaEdits = slices.Concat(schemaEdits, ruleEdits)

// schemaTrial makes an edit at a place that it fits, or returns nil. The server may yet refuse the result.
func (g generator) schemaTrial(number int, e edit, sources [][]object) *trial {
	root := g.root(sources)
	// Earlier edits give the old schema something to move, or something that implies the new constraint.
	for range g.IntN(3) {
		g.editSomewhere(root, pick(g, allSchemaEdits...))
	}
	place, ok := g.place(root, e)
	if !ok {
		return nil
	}
	for _, earlier := range []edit{e, pick(g, allSchemaEdits...), pick(g, allSchemaEdits...)} {
		if g.chance(50) && earlier.fits(place.schema) {
			earlier.apply(g, place.schema)
		}
	}
	if !e.fits(place.schema) {
		return nil
	}
	tr := &trial{edits: []string{e.name}, path: place.path, new: g.crd(number, root)}
	tr.old = runtime.DeepCopyJSON(tr.new)
	e.apply(g, place.schema)
	for g.chance(20) {
		if other := pick(g, allSchemaEdits...); g.editSomewhere(root, other) {
			tr.edits = append(tr.edits, other.name)
		}
	}
	return tr
}

func (g generator) place(root object, e edit) (node, bool) {
	places := slices.DeleteFunc(nodes(root)[1:], func(n node) bool { return !e.fits(n.schema) })
	if len(places) == 0 {
		return node{}, false
	}
	return pick(g, places...), true
}

func (g generator) editSomewhere(root object, e edit) bool {
	place, ok := g.place(root, e)
	if ok {
		e.apply(g, place.schema)
	}
	return ok
}

// crdEdit changes what is outside the schema.
type crdEdit struct {
	name  string
	apply func(g generator, tr *trial)
}

var crdEdits = []crdEdit{
	{"kind", func(_ generator, tr *trial) { tr.new = nil }},
	{"version", func(_ generator, tr *trial) { addVersion(tr.new) }},
	{"served version", func(_ generator, tr *trial) {
		addVersion(tr.old)
		addVersion(tr.new)["served"] = false
	}},
	{"storage version", func(g generator, tr *trial) {
		before, after := addVersion(tr.old), addVersion(tr.new)
		versions(tr.new)[0]["storage"], after["storage"] = false, true
		if g.chance(50) {
			delete(at(schemaOf(before), "properties", "spec", "properties"), "mode")
			delete(at(schemaOf(after), "properties", "spec", "properties"), "mode")
		}
	}},
	{"scope", func(_ generator, tr *trial) { at(tr.new, "spec")["scope"] = "Cluster" }},
	{"names", func(g generator, tr *trial) {
		names := at(tr.new, "spec", "names")
		key := pick(g, "kind", "singular", "listKind")
		names[key] = "other" + strings.ToLower(text(names["kind"]))
	}},
	{"short names", func(g generator, tr *trial) {
		at(tr.new, "spec", "names")[pick(g, "shortNames", "categories")] = []any{"th"}
	}},
	{"status subresource", func(_ generator, tr *trial) { at(versions(tr.new)[0], "subresources")["status"] = object{} }},
	{"scale subresource", func(g generator, tr *trial) {
		if g.chance(50) { // the subresource has bounds of its own
			for _, crd := range []object{tr.old, tr.new} {
				delete(at(schemaOf(versions(crd)[0]), "properties", "spec", "properties", "replicas"), "minimum")
			}
		}
		at(versions(tr.new)[0], "subresources")["scale"] = object{"specReplicasPath": ".spec.replicas", "statusReplicasPath": ".status.replicas"}
	}},
	{"selectable fields", func(_ generator, tr *trial) {
		versions(tr.new)[0]["selectableFields"] = parse(`[{"jsonPath":".spec.mode"}]`)
	}},
	{"printer columns", func(_ generator, tr *trial) {
		versions(tr.new)[0]["additionalPrinterColumns"] = parse(`[{"name":"Mode","type":"string","jsonPath":".spec.mode"}]`)
	}},
	// With one version, the server never calls the webhook.
	{"conversion", func(_ generator, tr *trial) {
		at(tr.new, "spec")["conversion"] = parse(`{"strategy":"Webhook","webhook":{"conversionReviewVersions":["v1"],"clientConfig":{"service":{"namespace":"default","name":"unused"}}}}`)
	}},
}

func addVersion(crd object) object {
	version := runtime.DeepCopyJSON(versions(crd)[0])
	version["name"], version["storage"] = "v2", false
	at(crd, "spec")["versions"] = append(list(at(crd, "spec")["versions"]), version)
	return version
}

func (g generator) crdTrial(number int, e crdEdit) *trial {
	crd := g.crd(number, parseObject(`{"type":"object","properties":{"spec":{"type":"object","properties":{"mode":{"type":"string"},"replicas":{"type":"integer","minimum":0,"maximum":9}}}}}`))
	at(schemaOf(versions(crd)[0]), "properties")["status"] = parse(`{"type":"object","properties":{"replicas":{"type":"integer","minimum":0,"maximum":9}}}`)
	tr := &trial{edits: []string{e.name}, old: crd, new: runtime.DeepCopyJSON(crd)}
	e.apply(g, tr)
	return tr
}

// randomTrial makes the trial with a number, or returns nil. The edits take turns, and each round runs them the other way.
func (g generator) randomTrial(number int, sources [][]object) *trial {
	turn, round := number%editCount, number/editCount
	var tr *trial
	if turn < len(crdEdits) {
		tr = g.crdTrial(number, crdEdits[turn])
	} else {
		tr = g.schemaTrial(number, allSchemaEdits[turn-len(crdEdits)], sources)
	}
	if tr == nil || harness.JSONOf(tr.old) == harness.JSONOf(tr.new) {
		return nil
	}
	tr.group = text(at(tr.old, "spec")["group"])
	if round%2 == 1 {
		tr.edits[0] += ", undone"
		tr.old, tr.new = tr.new, tr.old
	}
	return tr
}

var editCount = len(crdEdits) + len(allSchemaEdits)
