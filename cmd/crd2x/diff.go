package main

import (
	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/read"
)

// diffFlags are the flags of diff.
type diffFlags struct {
	Against string `key:"against" arg:"REF|INPUT" help:"the old API: a git ref, an input, or cluster: (default: that of the config)"`
	Config  string `key:"config" short:"c" arg:"FILE" help:"the config that names the API and the waivers"`
	Format  string `key:"format" enum:"text,json,github,markdown" help:"how to print the changes"`
	read.Options
}

func diffCommand() *cobra.Command {
	flags := diffFlags{Config: config.FileName, Format: "text"}
	command := &cobra.Command{
		Use: "diff [INPUT...] --against REF|INPUT", Short: "Find the changes to an API that break someone", GroupID: projectGroup,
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
	before, after, err := loadAgainst(command, s, f.Against)
	if err != nil {
		return err
	}
	changes, diags := diff.Compare(before.API, after.API)
	if err := printDiagnostics(command, diags, after.session); err != nil {
		return err
	}
	var found error
	for i, change := range changes {
		changes[i].Pos = before.place(change.Pos)
		if change.Verdict != diff.Safe {
			found = exitFound
		}
	}
	command.Println(changesAsJSON(changes))
	return found
}
