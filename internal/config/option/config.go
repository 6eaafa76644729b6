package option

import (
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// Decode takes the option's value from a config file that stands in dir.
func (o *Option) Decode(node yamldoc.Node, dir string) diag.List {
	var diags diag.List
	scalar := func(node yamldoc.Node, set func(string) error) {
		if kind := node.Kind(); kind == yamldoc.List || kind == yamldoc.Mapping || kind == yamldoc.Null {
			diags.Add(diag.Errorf(node.Pos(), "%s takes a single value here, not %s", o.Key, kind).As("invalid-option").Fix("give it one, or remove the key (%s)", o.Help))
			return
		}
		text := node.Text()
		if o.Kind == Bool && node.Kind() == yamldoc.Bool {
			text = strconv.FormatBool(node.IsTrue())
		}
		if o.IsPath {
			text = source.Resolve(dir, text)
		}
		if err := set(text); err != nil {
			diags.Add(diag.Errorf(node.Pos(), "%s cannot be %q", o.Key, node.Text()).As("invalid-option").Fix("%v", err))
		}
	}
	if o.positions != nil {
		o.positions.remember(o.Key, node)
	}
	switch {
	case node.IsNull(): // a key whose entries are all commented out
	case o.Custom() != nil:
		return o.Custom().Decode(node, dir)
	case o.Kind == Map && node.Kind() != yamldoc.Mapping:
		diags.Add(diag.Errorf(node.Pos(), "%s must be a mapping, not %s", o.Key, node.Kind()).As("invalid-option").Fix("write lines of %s", strings.Replace(o.Type(), "=", ": ", 1)))
	case o.Kind == Map:
		for entry := range node.Entries() {
			scalar(entry.Value, func(text string) error { o.put(entry.Key.Text(), text); return nil })
		}
	case o.Kind == List && node.Kind() == yamldoc.List:
		o.field.SetZero()
		for _, item := range node.Items() {
			scalar(item, o.add)
		}
	case o.Kind == List:
		scalar(node, o.add)
	default:
		scalar(node, o.setScalar)
	}
	return diags
}
