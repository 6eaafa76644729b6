package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gctune"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/read"
)

// diffFlags are the flags of diff.
type diffFlags struct {
	Against     string `key:"against" arg:"REF|INPUT" help:"the old API: a git ref, an input, or cluster:[CONTEXT] (default: that of the config)"`
	ExemptAlpha bool   `key:"exemptAlpha" help:"let alpha versions change freely (default: as in the config)"`
	Config      string `key:"config" short:"c" arg:"FILE" help:"the config that names the API and the waivers"`
	Format      string `key:"format" enum:"text,json,github,markdown" help:"how to print the changes"`
	read.Options
}

func diffCommand() *cobra.Command {
	flags := diffFlags{Config: config.FileName, Format: "text"}
	command := &cobra.Command{
		Use: "diff [INPUT...] --against REF|INPUT", Short: "Find the changes to an API that break someone", GroupID: projectGroup,
		Long: `Find the changes to an API that break someone.

Without inputs, the API is that of the config. The old API is a git ref, any input, or cluster: for the cluster that
kubectl would use. A name that is both a ref and a path is the ref; write ./NAME for the path.
Exit status: 0 every change is safe or waived, 1 one is breaking or unproven, 2 it could not judge.`,
		Example: `  crd2x diff --against origin/main
  crd2x diff ./api/... --against v1.4.0 --format markdown
  crd2x diff config/crd/bases --against cluster:production`,
		RunE: flags.run,
	}
	addOptions(command, option.Of(&flags))
	return command
}

func (f *diffFlags) run(command *cobra.Command, args []string) error {
	s, err := chooseSubject(command, args, f.Config, f.Options)
	if err != nil {
		return err
	}
	section := s.settings.Diff
	waivers := &check.Waivers{All: section.Waive}
	diags := waivers.UnknownRules(diffRuleIDs(), "docs/diff-rules.md")
	if f.Against == "" && section.Against == "" {
		diags.Add(diag.Errorf(diag.Pos{}, "there is no old API to compare with").As("no-against").
			Fix("name it, as in --against main, or add `diff: {against: main}` to the config"))
	}
	if err := printDiagnostics(command, diags, nil); err != nil {
		return err
	}
	gctune.Widen()
	s.withModels = true
	before, after, err := loadAgainst(command, s, f.Against)
	if err != nil {
		return err
	}
	report := diffReport{against: cmp.Or(f.Against, section.Against), sources: excerpts{before: before, after: after}}
	changes, diags := compareSides(before, after)
	diags.Add(skippedOutputs(s.configFile, before, "the old API")...)
	diags.Add(skippedOutputs(s.configFile, after, "the new API")...)
	filter := s.wanted.Switches.Filter(after.Snapshot)
	if err := report.sources.print(command, filter(diags)); err != nil {
		return err
	}
	if command.Flags().Changed("exempt-alpha") {
		section.ExemptAlpha = f.ExemptAlpha
	}
	report.changes, report.waived = diff.Policy{Waivers: waivers, ExemptAlpha: section.ExemptAlpha, Before: before.API}.Apply(changes)
	for _, waiver := range waivers.Unused() {
		isMerged := slices.ContainsFunc(before.loaded.Waivers, func(old check.Waiver) bool { return old.String() == waiver.String() })
		stale := staleWaiver{Waiver: waiver, isMerged: isMerged}
		if isSwitchedOn := len(filter(diag.List{stale.warning(report.against)})) > 0; isSwitchedOn {
			report.stale = append(report.stale, stale)
		}
	}
	return report.print(command, f.Format)
}

// skippedOutputs warns of the outputs whose generated names are not known on one side.
func skippedOutputs(configFile string, s *side, name string) diag.List {
	if s.loaded.FaultyOutputs == 0 {
		return nil
	}
	return diag.List{diag.Warnf(diag.File(configFile), "the generated names of %s are not compared, since generating from %s fails",
		counted(s.loaded.FaultyOutputs, "output", "outputs"), name).As("names-not-compared").Fix("run `crd2x check` on %s to see why", name)}
}

func diffRuleIDs() []string {
	return lists.Map(diff.Rules(), func(rule diff.Rule) string { return rule.ID })
}

// compareSides lists the changes on the wire and in code, the breaking ones first.
func compareSides(before, after *side) ([]diff.Change, diag.List) {
	if len(before.GroupKinds())+len(after.GroupKinds()) == 0 {
		return nil, diag.List{diag.Errorf(diag.Pos{}, "neither API has a kind to compare").As("nothing-judged").
			Fix("name CRD files, or Go packages with +groupName and a struct that embeds metav1.TypeMeta and metav1.ObjectMeta")}
	}
	changes, diags := diff.Compare(before.API, after.API)
	changes = slices.Concat(changes, diff.CompareGoNames(before.Snapshot, after.Snapshot), diff.CompareGeneratedNames(before.loaded.Models, after.loaded.Models))
	for i := range changes {
		changes[i].Pos = before.place(changes[i].Pos)
	}
	order := []diff.Verdict{diff.Breaking, diff.Unproven, diff.Safe}
	slices.SortStableFunc(changes, func(a, b diff.Change) int { return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict) })
	return changes, diags
}
