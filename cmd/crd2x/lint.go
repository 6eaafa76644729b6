package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/read"
)

// linting is one run of lint.
type linting struct {
	enable []string
}

func lintCommand() *cobra.Command {
	var l linting
	command := &cobra.Command{
		Use: "lint [INPUT...]", Short: "Find what the API server accepts in an API, and fails in production", GroupID: projectGroup,
		RunE: l.run,
	}
	command.Flags().StringSliceVar(&l.enable, "enable", nil, "switch on a set or `RULE`")
	return command
}

func (l *linting) run(command *cobra.Command, args []string) error {
	served, session, err := loadAPI(command, config.API{Request: read.Request{Dir: ".", Inputs: commandLineInputs(args)}, Export: config.LenientExport})
	if err != nil {
		return err
	}
	rules := slices.DeleteFunc(lint.Rules(), func(rule lint.Rule) bool {
		return rule.Set != lint.Production && !slices.Contains(l.enable, rule.ID) && !slices.Contains(l.enable, string(rule.Set))
	})
	findings := lint.Run(lint.NewSubject(served, 0), rules)
	sources := sourceLines{session: session}
	for _, finding := range findings {
		finding.Message += " [" + finding.Rule + "]"
		command.Print(diagnosticText(finding.Diagnostic, sources.excerpt(finding.Pos)))
	}
	if len(findings) > 0 {
		return exitFound
	}
	return nil
}
