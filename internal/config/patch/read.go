package patch

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

type reader struct {
	set     Set
	forHelm bool
	diags   diag.List
}

// Read reads the patch files and checks every change. forHelm allows expressions.
func (o *Options) Read(positions *option.Positions, forHelm bool) (*Set, diag.List) {
	r := reader{set: Set{Expressions: Expressions{}}, forHelm: forHelm}
	r.set.labels = r.settings("labels", o.Labels, positions)
	r.set.annotations = r.settings("annotations", o.Annotations, positions)
	r.set.webhook = r.webhook(&o.ConversionOptions, positions)
	for _, e := range o.Patches {
		if e.file == "" {
			r.add(e.inline, e)
			continue
		}
		for _, doc := range r.documents(e) {
			r.add(doc, e)
		}
	}
	return &r.set, r.diags
}

func (r *reader) settings(name string, values map[string]string, positions *option.Positions) (settings []setting) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		pos := positions.Of(name, key)
		settings = append(settings, setting{key, r.withStandIns(values[key], pos), pos})
	}
	return settings
}

func (r *reader) documents(e entry) (docs []yamldoc.Node) {
	data, err := source.ReadFile(e.file)
	if err != nil {
		r.diags.Add(diag.Errorf(cmp.Or(e.pos, diag.File(e.file)), "cannot read the patch %s: %v", diag.Path(e.file), diag.Cause(err)).As("unreadable-patch").
			Fix("check the path, which a config gives relative to itself"))
		return nil
	}
	chunks, diags := yamldoc.Split(diag.Path(e.file), data)
	for _, chunk := range chunks {
		parsed, faults := chunk.Parse()
		docs = append(docs, slices.DeleteFunc(parsed, yamldoc.Node.IsNull)...)
		diags.Add(faults...)
	}
	if len(docs) == 0 && !diags.HasErrors() {
		diags.Add(invalid(diag.File(e.file), "this file holds no patch").Fix("write one, or remove the file from the patches"))
	}
	r.diags.Add(diags...)
	return docs
}

func (r *reader) add(node yamldoc.Node, e entry) {
	p, value := patch{node: node, only: e.only}, r.value(node)
	switch object, isMerge := value.(map[string]any); {
	case isMerge && e.file != "":
		if kind := node.Get("kind").Text(); kind != "" && kind != "CustomResourceDefinition" {
			r.diags.Add(invalid(node.Locate("kind"), "this patch is for a %s, not for a CRD", kind).Fix("remove it from the patches"))
		}
		// As in kustomize, apiVersion and metadata.name only choose the CRD. A selector in the config takes precedence.
		delete(object, "apiVersion")
		if metadata, ok := object["metadata"].(map[string]any); ok {
			delete(metadata, "name")
		}
		if len(e.only) == 0 {
			p.name = node.Get("metadata", "name").Text()
		}
	case node.Kind() == yamldoc.List:
		for _, operation := range node.Items() {
			r.checkOperation(operation)
		}
	case !isMerge:
		r.diags.Add(invalid(node.Pos(), "a patch cannot be %s", node.Kind()).Fix("write a part of a CRD, or a list of operations"))
	}
	p.json, _ = json.Marshal(value) // plain data always encodes
	r.set.patches = append(r.set.patches, p)
}

func (r *reader) checkOperation(operation yamldoc.Node) {
	operands := map[string]string{"add": "value", "replace": "value", "test": "value", "move": "from", "copy": "from", "remove": "path"}
	op := operation.Get("op").Text()
	operand, isKnown := operands[op]
	if !isKnown {
		r.diags.Add(invalid(operation.Locate("op"), "a JSON patch has no op %q", op).Fix("use one of %s", strings.Join(slices.Sorted(maps.Keys(operands)), ", ")))
		return
	}
	for _, key := range slices.Compact([]string{"path", operand}) {
		switch value := operation.Get(key); {
		case value.IsNull():
			r.diags.Add(invalid(operation.Pos(), "this %s has no %s", op, key).Fix("add the key %s", key))
		case key != "value" && strings.Contains(value.Text(), "${{"):
			r.diags.Add(diag.Errorf(value.Pos(), "%s cannot hold an expression", key).As("invalid-expression").Fix("put expressions only in values"))
		case key != "value" && !strings.HasPrefix(value.Text(), "/"):
			r.diags.Add(invalid(value.Pos(), "%s must start with a slash", key).Fix("write it like /spec/versions/0/served, with ~1 for a slash in a key"))
		}
	}
}

// value converts a node for encoding/json, with stand-ins for its expressions.
func (r *reader) value(node yamldoc.Node) any {
	switch node.Kind() {
	case yamldoc.Mapping:
		object := map[string]any{}
		for entry := range node.Entries() {
			object[entry.Name] = r.value(entry.Value)
		}
		return object
	case yamldoc.List:
		items := []any{}
		for _, item := range node.Items() {
			items = append(items, r.value(item))
		}
		return items
	case yamldoc.String:
		return r.withStandIns(node.Text(), node.Pos())
	}
	scalar, diags := node.JSON()
	r.diags.Add(diags...)
	return json.RawMessage(scalar)
}
