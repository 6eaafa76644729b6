package config

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// Identity is what a config calls an output.
type Identity struct {
	Name string `key:"name" flag:"-" help:"a name to choose this output by, as in crd2x generate NAME"`
}

// outputName matches the names that can be typed in any shell without quotes. It also matches the empty name.
var outputName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([\pL\pN][\pL\pN_.:/-]*)?$`) })

// selectableNames lists the words that choose the output.
func (o *Output) selectableNames() []string {
	if o.Name == "" {
		return []string{o.Target.Name}
	}
	return []string{o.Name, o.Target.Name}
}

// OutputNames lists the words that choose an output, in the config's order.
func (c *Config) OutputNames() []string {
	var names []string
	for _, o := range c.Outputs {
		names = append(names, o.selectableNames()...)
	}
	return lists.Distinct(names)
}

// Select moves the outputs that match none of the names from Outputs to Skipped. Without names, all stay. path is the
// OS path of the config.
func (c *Config) Select(path string, names []string) diag.List {
	if len(names) == 0 {
		return nil
	}
	var diags diag.List
	known := c.OutputNames()
	for _, name := range names {
		if !slices.Contains(known, name) {
			diags.Add(diag.Errorf(diag.File(path), "no output has the name or target %q", name).As("unknown-output").Fix("%s", c.remedyForName(name)))
		}
	}
	all := c.Outputs
	c.Outputs = nil
	for _, o := range all {
		if slices.ContainsFunc(o.selectableNames(), func(name string) bool { return slices.Contains(names, name) }) {
			c.Outputs = append(c.Outputs, o)
		} else {
			c.Skipped = append(c.Skipped, o)
		}
	}
	return diags
}

func (c *Config) remedyForName(name string) string {
	known := c.OutputNames()
	if len(known) == 0 {
		return "the config has no outputs, so leave the name out"
	}
	for _, o := range c.Outputs {
		if slices.Contains(o.Target.AlsoKnownAs, name) {
			name = o.Target.Name
		}
	}
	return strings.TrimSpace(diag.DidYouMean(name, known, "") + " the outputs are " + strings.Join(known, ", "))
}
