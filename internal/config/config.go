// Package config describes outputs, and reads them from crd2x.yaml.
package config

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// FileName is the config file that generate and check look for.
const FileName = "crd2x.yaml"

// Version is the newest format of the config that this release reads.
const Version = 1

// Config is a parsed crd2x.yaml.
type Config struct {
	Strict  bool `key:"strict" help:"treat warnings as errors"`
	Outputs []*Output
	// Skipped are the outputs that Select has left out.
	Skipped []*Output
	// Manifests are the samples that check validates.
	Manifests []source.Input
	Diff      Diff
	Lint      Lint
	// defaults has what the top of the config gives every output.
	defaults Output
}

// Read reads a config file, and reports all that is wrong with it.
func Read(path string, targets target.Table) (*Config, diag.List) {
	data, err := source.ReadFile(path)
	if err != nil {
		remedy := "check the path and its permissions"
		if errors.Is(err, fs.ErrNotExist) {
			remedy = "run `crd2x init` to write one, or name another with -c"
			if above := configAbove(filepath.Dir(path)); above != "" {
				remedy = "there is one further up: pass -c " + diag.Path(above)
			}
		}
		return nil, diag.List{diag.Errorf(diag.File(path), "cannot read the config: %v", diag.Cause(err)).As("unreadable-config").Fix("%s", remedy)}
	}
	return Parse(path, data, targets)
}

// Parse reads the text of a config as if it were saved at path.
func Parse(path string, data []byte, targets target.Table) (*Config, diag.List) {
	root, diags := parseConfig(diag.Path(path), data)
	if diags.HasErrors() {
		return nil, diags
	}
	r := configReader{targets: targets, dir: filepath.Dir(path)}
	config := r.config(root)
	return config, append(diags, r.diags...)
}

// configAbove returns the path of the nearest config above dir, or "".
func configAbove(dir string) string {
	for absolute, _ := filepath.Abs(dir); absolute != filepath.Dir(absolute); absolute = filepath.Dir(absolute) {
		dir = filepath.Join(dir, "..")
		if source.Exists(filepath.Join(dir, FileName)) {
			return filepath.Join(dir, FileName)
		}
	}
	return ""
}

func parseConfig(name string, data []byte) (yamldoc.Node, diag.List) {
	chunks, diags := yamldoc.Split(name, data)
	var docs []yamldoc.Node
	for _, chunk := range chunks {
		parsed, faults := chunk.Parse()
		docs = append(docs, parsed...)
		diags.Add(faults...)
	}
	switch {
	case diags.HasErrors():
	case len(docs) > 1:
		diags.Add(diag.Errorf(docs[1].Pos(), "the config has a second document").As("invalid-config").Fix("list all outputs in the first"))
	case len(docs) == 0 || docs[0].Kind() != yamldoc.Mapping:
		diags.Add(diag.Errorf(diag.Pos{File: name, Line: 1}, "the config is not a mapping").As("invalid-config").Fix("it needs the keys version, inputs and outputs; `crd2x init` writes one"))
	default:
		return docs[0], diags
	}
	return yamldoc.Node{}, diags
}

type configReader struct {
	targets target.Table
	dir     string
	diags   diag.List
}

func (r *configReader) config(root yamldoc.Node) *Config {
	switch version := root.Get("version"); {
	case version.IsNull():
		r.diags.Add(diag.Errorf(root.Pos(), "the config has no version").As("config-version").Fix("add the line `version: %d`", Version))
	case version.Text() != strconv.Itoa(Version):
		r.diags.Add(diag.Errorf(version.Pos(), "this crd2x reads version %d of the config, not %q", Version, version.Text()).As("config-version").
			Fix("write `version: %d`, or upgrade crd2x", Version))
		return nil
	}
	config := &Config{Manifests: r.inputs(root.Get("manifests")), Diff: r.diff(root.Get("diff")), Lint: r.lint(root.Get("lint"))}
	defaults := Output{Dir: r.dir, Inputs: r.inputs(root.Get("inputs")), positions: rulePositions(root, nil)}
	r.decode(root, TopLevelOptions(config, &defaults.Shared), "the config", "version", "inputs", "outputs", "manifests", "diff", "lint")
	config.defaults = defaults
	outputs := root.Get("outputs")
	hasChecks := len(config.Manifests) > 0 || !root.Get("diff").IsNull() || !root.Get("lint").IsNull()
	if len(outputs.Items()) == 0 && (!hasChecks || !outputs.IsNull() && outputs.Kind() != yamldoc.List) {
		r.diags.Add(diag.Errorf(root.Locate("outputs"), "the config has no list of outputs").As("no-outputs").Fix("add one, such as `outputs: [{target: ts, out: src/k8s}]`"))
	}
	for _, node := range outputs.Items() {
		if output := r.output(node, defaults); output != nil {
			config.Outputs = append(config.Outputs, output)
		}
	}
	return config
}

func (r *configReader) output(node yamldoc.Node, output Output) *Output {
	name := node.Get("target").Text()
	all := "the targets are " + strings.Join(r.targets.Names(), ", ")
	output.Target = r.targets.Find(name)
	if name == "" {
		r.diags.Add(diag.Errorf(node.Pos(), "the output has no target").As("unknown-target").Fix("write it as `- target: NAME`; %s", all))
		return nil
	} else if output.Target == nil {
		meant := name
		if i := slices.IndexFunc(r.targets, func(t *target.Target) bool { return slices.Contains(t.AlsoKnownAs, name) }); i >= 0 {
			meant = r.targets[i].Name
		}
		r.diags.Add(diag.Errorf(node.Get("target").Pos(), "there is no target %q", name).As("unknown-target").Fix("%s", diag.DidYouMean(meant, r.targets.Names(), all)))
		return nil
	}
	output.Generator, output.Pos, output.positions = output.Target.New(), node.Pos(), rulePositions(node, output.positions)
	known := r.decode(node, output.Options(), "the "+name+" target", "target", "inputs")
	if inputs := node.Get("inputs"); !inputs.IsNull() {
		output.Inputs = r.inputs(inputs)
	}
	if !outputName().MatchString(output.Name) {
		r.diags.Add(diag.Errorf(node.Get("name").Pos(), "name cannot be %q", output.Name).As("invalid-option").Fix("start with a letter or digit, and go on with those and - _ . : /"))
	}
	if known { // after a misspelt key, errors about missing keys would only be noise
		r.diags.Add(output.Validate()...)
	}
	return &output
}

// decode sets options from a mapping, and reports whether it knew every key.
func (r *configReader) decode(node yamldoc.Node, options []*option.Option, owner string, otherKeys ...string) bool {
	keys, known := slices.Clone(otherKeys), true
	for _, o := range options {
		keys = append(keys, o.Key)
	}
	for entry := range node.Entries() {
		switch i := slices.Index(keys, entry.Name); {
		case i < 0:
			known = false
			r.diags.Add(diag.Errorf(entry.Key.Pos(), "%s has no key %q", owner, entry.Key.Text()).As("unknown-config-key").
				Fix("%s", diag.DidYouMean(entry.Name, keys, "its keys are "+strings.Join(keys, ", "))))
		case i >= len(otherKeys):
			r.diags.Add(options[i-len(otherKeys)].Decode(entry.Value, r.dir)...)
		}
	}
	return known
}

func (r *configReader) inputs(node yamldoc.Node) []source.Input {
	items := node.Items()
	if node.Kind() != yamldoc.List && !node.IsNull() {
		items = []yamldoc.Node{node}
	}
	var inputs []source.Input
	for _, item := range items {
		if item.Text() == "" {
			r.diags.Add(diag.Errorf(item.Pos(), "an input must be a path or pattern").As("invalid-option").Fix(`write one such as ./api/... or crds; quote "-" for standard input`))
		}
		inputs = append(inputs, source.Input{Text: item.Text(), Pos: item.Pos()})
	}
	return inputs
}

// rulePositions adds to inherited where each selector and path rule stands, for the message when one matches nothing.
func rulePositions(node yamldoc.Node, inherited map[string]diag.Pos) map[string]diag.Pos {
	positions := map[string]diag.Pos{}
	maps.Copy(positions, inherited)
	for _, key := range []string{"only", "exclude", "hide", "names", "types"} {
		rules := node.Get(key)
		for _, item := range append(rules.Items(), rules) {
			positions[item.Text()] = item.Pos()
		}
		for entry := range rules.Entries() {
			positions[entry.Key.Text()] = entry.Key.Pos()
		}
	}
	return positions
}
