package main

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/check/lint/servers"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// lintFlags are the flags of lint.
type lintFlags struct {
	Against     string   `key:"against" arg:"REF|INPUT" help:"count only the findings that this old API lacks: a git ref, an input, or cluster:"`
	KubeVersion string   `key:"kubeVersion" arg:"VERSION" help:"the oldest Kubernetes to support, such as 1.30"`
	Cost        bool     `key:"cost" help:"also print each CEL rule's share of its budget"`
	Enable      []string `key:"enable" arg:"RULE" help:"switch on these sets or rules"`
	Disable     []string `key:"disable" arg:"RULE" help:"switch off these sets, rules or warnings"`
	Config      string   `key:"config" short:"c" arg:"FILE" help:"the config that names the API, the rules and the waivers"`
	Format      string   `key:"format" enum:"text,json,github" help:"how to print the findings"`
	read.Options
}

func lintCommand() *cobra.Command {
	flags := lintFlags{Config: config.FileName, Format: "text"}
	command := &cobra.Command{
		Use: "lint [INPUT...]", Short: "Find what the API server accepts in an API, and fails in production", GroupID: projectGroup,
		Long: `Find what the API server accepts in an API, and fails in production.

Without inputs, those of the config are judged. The set production is on by default, and conventions is off.
To accept a finding, write crd2x:ignore RULE and a reason in a comment above its line, or waive it in the config.
Exit status: 0 nothing found, 1 something found, 2 it could not judge.`,
		Example: "  crd2x lint\n  crd2x lint ./api/... ./internal/controller/...\n  crd2x lint config/crd/bases --enable conventions --against main",
		RunE:    flags.run,
	}
	addOptions(command, option.Of(&flags))
	return command
}

func (f *lintFlags) run(command *cobra.Command, args []string) error {
	s, err := chooseSubject(command, args, f.Config, f.Options)
	if err != nil {
		return err
	}
	switches := s.settings.Lint.Switches().With(f.Enable, f.Disable)
	kubeMinor, diags := f.kubeMinor(s.settings.Lint)
	if err := printDiagnostics(command, append(diags, switches.Validate(nil)...), nil); err != nil {
		return err
	}
	before, after, err := f.load(command, s)
	if err != nil {
		return err
	}
	if len(after.Kinds) == 0 {
		return printDiagnostics(command, append(after.Snapshot.Warnings, diag.Errorf(diag.Pos{}, "the inputs hold no kind to lint").As("nothing-judged").
			Fix("name CRD files, or Go packages with +groupName and a struct that embeds metav1.TypeMeta and metav1.ObjectMeta")), after.session)
	}
	var old *lint.Subject
	if before != nil {
		old = lint.NewSubject(before.API, kubeMinor)
	}
	current := lint.NewSubject(after.API, kubeMinor)
	report := lint.Judge(current, old, switches)
	// Inputs other than the config's may be only a part of the API.
	if !s.fromConfig || slices.Contains(switches.Disable, "stale-waiver") {
		report.Unused = nil
	}
	return f.print(command, report, newLintReports(current, f.Cost), after)
}

// load reads the API, and the old one if --against is given. It adds the inputs of the config's rbac and webhook
// outputs, since their markers may lie outside the API's packages.
func (f *lintFlags) load(command *cobra.Command, s *subject) (before, after *side, err error) {
	s.wanted.Wants.Lint, s.wanted.Wants.RoleName = true, "role"
	for _, o := range s.settings.Outputs {
		if s.fromConfig && (o.Target.Name == "rbac" || o.Target.Name == "webhook") {
			s.wanted.Inputs = append(s.wanted.Inputs, slices.DeleteFunc(slices.Clone(o.Inputs), func(input source.Input) bool {
				return slices.ContainsFunc(s.wanted.Inputs, func(known source.Input) bool { return known.Text == input.Text })
			})...)
		}
	}
	if command.Flags().Changed("against") {
		return loadAgainst(command, s, f.Against)
	}
	after = &side{}
	after.API, after.session, err = loadAPI(command, s.wanted)
	return nil, after, err
}

// kubeMinor is 30 for 1.30, and 0 if no version is named.
func (f *lintFlags) kubeMinor(settings config.Lint) (int, diag.List) {
	text := cmp.Or(f.KubeVersion, settings.KubeVersion)
	if text == "" {
		return 0, nil
	}
	match := regexp.MustCompile(`^v?1\.([1-9][0-9])(\.[0-9]+)?$`).FindStringSubmatch(text)
	if match == nil {
		return 0, diag.List{diag.Errorf(settings.Positions[text], "%q is no version of Kubernetes with CRDs", text).As("invalid-option").Fix(`write it as 1.30, and in a config in quotes`)}
	}
	minor, _ := strconv.Atoi(match[1]) // two digits
	if release := servers.Release(minor); release < servers.Oldest || release > servers.Newest {
		return 0, diag.List{diag.Errorf(settings.Positions[text], "crd2x knows the servers of Kubernetes %s to %s, not %s", servers.Oldest, servers.Newest, release).
			As("invalid-option").Fix("name %s, the nearest that it knows", min(max(release, servers.Oldest), servers.Newest))}
	}
	return minor, nil
}
