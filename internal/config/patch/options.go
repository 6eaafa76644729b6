package patch

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// Options are the changes as a config or flags give them.
type Options struct {
	Labels      map[string]string `key:"labels" flag:"label" help:"a label for every CRD"`
	Annotations map[string]string `key:"annotations" flag:"annotation" help:"an annotation for every CRD"`
	Patches     List              `key:"patches" flag:"patch" arg:"FILE" help:"a merge patch or JSON patch for the CRDs; a config can also hold the patch itself"`
	ConversionOptions
}

// List is the value of the key patches.
type List []entry

// entry has a patch, or the OS path of a file of patches.
type entry struct {
	only   []yamldoc.Node
	inline yamldoc.Node
	file   string
	pos    diag.Pos
}

// Set takes the value of a flag.
func (l *List) Set(file string) error {
	*l = append(*l, entry{file: file})
	return nil
}

// Files are the OS paths of the patch files and the CA bundle.
func (o *Options) Files() (files []string) {
	if o.ConversionCABundle != "" {
		files = append(files, o.ConversionCABundle)
	}
	for _, e := range o.Patches {
		if e.file != "" {
			files = append(files, e.file)
		}
	}
	return files
}

// Decode takes the value from a config that stands in dir.
func (l *List) Decode(node yamldoc.Node, dir string) (diags diag.List) {
	if node.Kind() != yamldoc.List {
		return diag.List{invalid(node.Pos(), "patches must be a list, not %s", node.Kind()).Fix("start each patch with a dash")}
	}
	for _, item := range node.Items() {
		e, faults := decodeEntry(item, dir)
		*l = append(*l, e)
		diags.Add(faults...)
	}
	return diags
}

func invalid(pos diag.Pos, format string, args ...any) diag.Diagnostic {
	return diag.Errorf(pos, format, args...).As("invalid-patch")
}

func decodeEntry(item yamldoc.Node, dir string) (e entry, diags diag.List) {
	keys := []string{"only", "merge", "json", "file"}
	kinds := map[string]yamldoc.Kind{"merge": yamldoc.Mapping, "json": yamldoc.List, "file": yamldoc.String}
	bodies := 0
	for field := range item.Entries() {
		switch value := field.Value; {
		case !slices.Contains(keys, field.Name):
			diags.Add(diag.Errorf(field.Key.Pos(), "a patch has no key %q", field.Name).As("unknown-config-key").
				Fix("%s", diag.DidYouMean(field.Name, keys, "its keys are "+strings.Join(keys, ", "))))
		case field.Name == "only":
			e.only = value.Items()
			if len(e.only) == 0 {
				e.only = []yamldoc.Node{value}
			}
			if slices.ContainsFunc(e.only, func(selector yamldoc.Node) bool { return selector.Text() == "" }) {
				diags.Add(invalid(field.Key.Pos(), "only must be a selector or a list of them").Fix("write a kind, a group or the name of a CRD"))
			}
		case value.Kind() != kinds[field.Name]:
			diags.Add(invalid(field.Key.Pos(), "%s must be %s, not %s", field.Name, kinds[field.Name], value.Kind()).
				Fix("merge takes a part of a CRD, json a list of operations, and file a path"))
		case field.Name == "file":
			e.file, e.pos = source.Resolve(dir, value.Text()), value.Pos()
			bodies++
		default:
			e.inline = value
			bodies++
		}
	}
	if bodies != 1 && len(diags) == 0 {
		diags.Add(invalid(item.Pos(), "a patch needs exactly one of merge, json and file").Fix("write one such as `- {only: Vm, file: patch.yaml}`"))
	}
	return e, diags
}

// Schema is the JSON Schema of one item.
func (*List) Schema() json.RawMessage {
	return json.RawMessage(`{
  "type": "object",
  "additionalProperties": false,
  "oneOf": [{"required": ["merge"]}, {"required": ["json"]}, {"required": ["file"]}],
  "properties": {
    "only": {"description": "the CRDs to patch, by selector or name", "type": ["array", "string"], "items": {"type": "string"}},
    "merge": {"description": "a JSON merge patch: a part of a CRD, where null removes a key", "type": "object"},
    "json": {"description": "the operations of a JSON patch", "type": "array", "items": {
      "type": "object",
      "required": ["op", "path"],
      "properties": {"op": {"enum": ["add", "remove", "replace", "move", "copy", "test"]}, "path": {"type": "string"}, "from": {"type": "string"}, "value": {}}
    }},
    "file": {"description": "a file of merge patches or JSON patches, as kustomize takes it", "type": "string"}
  }
}`)
}
