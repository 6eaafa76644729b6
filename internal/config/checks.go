package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Diff is the config's section for diff.
type Diff struct {
	Against     string `key:"against" arg:"REF|INPUT" help:"the old API, where --against names none: a git ref, an input, or cluster:"`
	ExemptAlpha bool   `key:"exemptAlpha" help:"let alpha versions change freely"`
	Waive       []check.Waiver
}

// Lint is the config's section for lint.
type Lint struct {
	Enable      []string `key:"enable" arg:"RULE" help:"switch on these sets or rules"`
	Disable     []string `key:"disable" arg:"RULE" help:"switch off these sets, rules, or warnings of generate and check"`
	KubeVersion string   `key:"kubeVersion" arg:"VERSION" help:"the oldest Kubernetes to support, such as 1.30"`
	Waive       []check.Waiver
	// Positions has where each value of enable, disable and kubeVersion stands.
	Positions map[string]diag.Pos
}

func (r *configReader) diff(node yamldoc.Node) (section Diff) {
	if r.isMapping(node, "diff", "diff: {against: main}") {
		r.decode(node, option.Of(&section), "the diff section", "waive")
		section.Waive = r.waivers(node.Get("waive"), diffWaiverOptions)
	}
	return section
}

func (r *configReader) lint(node yamldoc.Node) (section Lint) {
	if r.isMapping(node, "lint", "lint: {enable: [conventions]}") {
		r.decode(node, option.Of(&section), "the lint section", "waive")
		section.Waive, section.Positions = r.waivers(node.Get("waive"), option.Of), map[string]diag.Pos{}
		for _, key := range []string{"enable", "disable", "kubeVersion"} {
			for _, item := range append(node.Get(key).Items(), node.Get(key)) {
				section.Positions[item.Text()] = item.Pos()
			}
		}
		r.diags.Add(section.Switches().Validate(section.Positions)...)
	}
	return section
}

// Switches says which rules and warnings count.
func (l Lint) Switches() lint.Switches {
	return lint.Switches{Enable: l.Enable, Disable: l.Disable, Waive: l.Waive}
}

// isMapping reports whether a node is a mapping. It adds an error if the node is present and is something else.
func (r *configReader) isMapping(node yamldoc.Node, name, example string) bool {
	if !node.IsNull() && node.Kind() != yamldoc.Mapping {
		r.diags.Add(diag.Errorf(node.Pos(), "%s must be a mapping", name).As("invalid-option").Fix("write it as `%s`", example))
	}
	return node.Kind() == yamldoc.Mapping
}

// diffWaiverOptions leaves out the key file, since a field that a change removes is no longer in any file.
func diffWaiverOptions(w *check.Waiver) []*option.Option {
	return slices.DeleteFunc(option.Of(w), func(o *option.Option) bool { return o.Key == "file" })
}

func (r *configReader) waivers(list yamldoc.Node, optionsOf func(*check.Waiver) []*option.Option) (waivers []check.Waiver) {
	const example = "- {rule: RULE, path: Vm.spec.size, reason: Why it is accepted.}"
	if !list.IsNull() && list.Kind() != yamldoc.List {
		r.diags.Add(diag.Errorf(list.Pos(), "waive must be a list").As("invalid-option").Fix("write each waiver as `%s`", example))
	}
	for _, node := range list.Items() {
		w := check.Waiver{Pos: cmp.Or(node.Get("rule").Pos(), node.Pos()), Dir: r.dir}
		faultsBefore := len(r.diags)
		if node.Kind() != yamldoc.Mapping {
			r.diags.Add(diag.Errorf(node.Pos(), "a waiver must be a mapping").As("invalid-waiver").Fix("write it as `%s`", example))
		} else {
			r.decode(node, optionsOf(&w), "a waiver")
		}
		switch {
		case len(r.diags) > faultsBefore: // after a misspelt key, errors about missing keys would only be noise
		case w.Rule == "":
			r.diags.Add(diag.Errorf(node.Pos(), "the waiver has no rule").As("invalid-waiver").Fix("add `rule:` with the id that the report shows in brackets"))
		case strings.TrimSpace(w.Reason) == "":
			r.diags.Add(diag.Errorf(node.Pos(), "the waiver of %s has no reason", w.Rule).As("invalid-waiver").Fix("add `reason:` with why it is accepted, for the next reader"))
		case !doublestar.ValidatePattern(strings.ReplaceAll(w.File, `\`, "/")):
			r.diags.Add(diag.Errorf(node.Get("file").Pos(), "%q is no valid glob", w.File).As("invalid-waiver").Fix("close each [ and {"))
		default:
			waivers = append(waivers, w)
		}
	}
	return waivers
}
