package suite

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// The keys at each level. openshift/api's suites carry apiVersion and featureGate, which its runner ignores too.
var (
	suiteKeys  = []string{"name", "crdName", "version", "featureGates", "tests", "apiVersion", "featureGate"}
	testsKeys  = []string{"onCreate", "onUpdate"}
	createKeys = []string{"name", "initial", "expected", "expectedError"}
	updateKeys = slices.Concat(createKeys, []string{"updated", "expectedStatusError", "initialCRDPatches"})
	patchKeys  = []string{"op", "path", "value", "from"}
	patchOps   = []string{"add", "remove", "replace", "move", "copy", "test"}
)

type parser struct {
	// lines are those of the whole file.
	lines []string
	diags diag.List
}

func (p *parser) invalid(pos diag.Pos, message, remedy string) {
	p.diags.Add(diag.Errorf(pos, "%s", message).As("invalid-suite").Fix("%s", remedy))
}

func (p *parser) suite(root yamldoc.Node) *Suite {
	s := &Suite{}
	if !p.mapping(root, "a suite", suiteKeys, "crdName", "tests") {
		return s
	}
	s.CRDName, s.Version = p.text(root, "crdName"), p.text(root, "version")
	for _, gate := range p.list(root, "featureGates") {
		if gate.Text() == "" {
			p.invalid(gate.Pos(), "a feature gate must be a name", "write its name, with - before it if it must be off")
		}
		s.FeatureGates = append(s.FeatureGates, gate.Text())
	}
	if tests := root.Get("tests"); !tests.IsNull() && p.mapping(tests, "tests", testsKeys) {
		for entry := range tests.Entries() {
			switch asWritten(entry.Name) {
			case "onCreate":
				s.Cases = append(s.Cases, p.cases(tests, entry.Name, createKeys, "name", "initial")...)
			case "onUpdate":
				s.Cases = append(s.Cases, p.cases(tests, entry.Name, updateKeys, "name", "initial", "updated")...)
			}
		}
	}
	return s
}

func (p *parser) cases(tests yamldoc.Node, key string, known []string, required ...string) (cases []Case) {
	for _, node := range p.list(tests, key) {
		if p.mapping(node, "a case under "+asWritten(key), known, required...) {
			cases = append(cases, p.testCase(node))
		}
	}
	return cases
}

func (p *parser) testCase(node yamldoc.Node) Case {
	c := Case{
		Name: p.text(node, "name"), Initial: p.object(node, "initial"), Updated: p.object(node, "updated"),
		ExpectedError: p.text(node, "expectedError"), ExpectedStatusError: p.text(node, "expectedStatusError"),
		Expected: p.object(node, "expected"),
	}
	for _, item := range p.list(node, "initialCRDPatches") {
		if p.mapping(item, "a patch", patchKeys, "op", "path") {
			c.Patches = append(c.Patches, p.patch(item))
		}
	}
	return c
}

func (p *parser) patch(node yamldoc.Node) patch {
	operation, diags := node.JSON()
	p.diags.Add(diags...)
	result, op := patch{JSON: string(operation), Pos: node.Locate("path")}, p.text(node, "op")
	if op.Value != "" && !slices.Contains(patchOps, op.Value) {
		p.invalid(op.Pos, "a JSON patch has no operation "+op.Value, diag.DidYouMean(op.Value, patchOps, "use one of "+strings.Join(patchOps, ", ")))
	}
	if slices.Contains([]string{"add", "replace", "test"}, op.Value) && node.Get("value") == (yamldoc.Node{}) {
		p.invalid(op.Pos, op.Value+" needs a value", "add the key value")
	}
	switch op.Value {
	case "remove", "replace":
		result.Source = node.Get("path").Text()
	case "move", "copy":
		result.Source = node.Get("from").Text()
	}
	return result
}

// mapping checks the keys of a node, and reports whether it is a mapping at all.
func (p *parser) mapping(node yamldoc.Node, what string, known []string, required ...string) bool {
	if node.Kind() != yamldoc.Mapping {
		p.invalid(node.Pos(), what+" must be a mapping, not "+string(node.Kind()), "give it the keys "+strings.Join(known, ", "))
		return false
	}
	var misspelt []string
	for entry := range node.Entries() {
		if slices.Contains(known, asWritten(entry.Name)) {
			continue
		}
		remedy := diag.DidYouMean(entry.Name, known, "its keys are "+strings.Join(known, ", "))
		switch {
		case slices.Contains(testsKeys, entry.Name):
			remedy = "indent it by one level under tests"
		case slices.Contains(updateKeys, entry.Name):
			remedy = "it belongs to a case under onUpdate"
		}
		misspelt = append(misspelt, diag.Nearest(entry.Name, known))
		p.diags.Add(diag.Errorf(entry.Key.Pos(), "%s has no key %q", what, entry.Name).As("unknown-suite-key").Fix("%s", remedy))
	}
	for _, key := range required {
		if isEmpty(node.Get(key)) && !slices.Contains(misspelt, key) {
			p.invalid(node.Locate(key), what+" needs "+key, "add it; `crd2x test --init KIND` writes a suite to start from")
		}
	}
	return true
}

func isEmpty(node yamldoc.Node) bool {
	return node.IsNull() || node.Kind() == yamldoc.String && strings.TrimSpace(node.Text()) == ""
}

func (p *parser) text(holder yamldoc.Node, key string) text {
	node := holder.Get(key)
	if kind := node.Kind(); kind == yamldoc.List || kind == yamldoc.Mapping {
		p.invalid(node.Pos(), key+" must be a string, not "+string(kind), "put it in quotes")
	}
	return text{strings.TrimRight(node.Text(), "\n"), holder.Locate(key)} // a block scalar ends in a line break
}

func (p *parser) list(holder yamldoc.Node, key string) []yamldoc.Node {
	node := holder.Get(key)
	if !node.IsNull() && node.Kind() != yamldoc.List {
		p.invalid(node.Pos(), asWritten(key)+" must be a list, not "+string(node.Kind()), `start each item with "- "`)
	}
	return node.Items()
}

// object reads a manifest that is written as a mapping, or as YAML in a string. It is nil if there is none.
func (p *parser) object(holder yamldoc.Node, key string) *object {
	node := holder.Get(key)
	if isEmpty(node) {
		return nil
	}
	o := &object{Pos: holder.Locate(key), Locate: node.Locate}
	if node.Kind() == yamldoc.String {
		chunk, keepsLines := p.embedded(node)
		docs, diags := chunk.Parse()
		for _, fault := range diags {
			if !keepsLines {
				fault.Pos = node.Pos()
			}
			p.diags.Add(fault)
		}
		if diags.HasErrors() {
			return nil
		}
		if len(docs) != 1 {
			p.invalid(o.Pos, key+" must hold exactly one object", "give each object a case of its own")
			return nil
		}
		node = docs[0]
		if keepsLines {
			o.Locate = node.Locate
		}
	}
	if node.Kind() != yamldoc.Mapping {
		p.invalid(o.Pos, key+" must be an object, not "+string(node.Kind()), "write a manifest, with apiVersion and kind")
		return nil
	}
	data, diags := node.JSON()
	p.diags.Add(diags...)
	if err := json.Unmarshal([]byte(data), &o.Value); err != nil {
		p.invalid(o.Pos, "cannot read "+key+": "+err.Error(), "write a manifest, with apiVersion and kind")
	}
	return o
}

// embedded returns the YAML that a string holds. For a literal block it restores the indentation, so that lines and
// columns are those of the file, and keepsLines is true.
func (p *parser) embedded(node yamldoc.Node) (chunk yamldoc.Chunk, keepsLines bool) {
	pos := node.Pos()
	chunk = yamldoc.Chunk{File: pos.File, Text: []byte(node.Text()), LinesBefore: pos.Line}
	var indented strings.Builder
	for i, line := range strings.Split(strings.TrimRight(node.Text(), "\n"), "\n") {
		if pos.Line+i >= len(p.lines) || !strings.HasSuffix(p.lines[pos.Line+i], line) {
			return chunk, false
		}
		if strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...") { // once indented, this would no longer be a document marker
			return chunk, false
		}
		indented.WriteString(p.lines[pos.Line+i] + "\n")
	}
	chunk.Text = []byte(indented.String())
	return chunk, true
}
