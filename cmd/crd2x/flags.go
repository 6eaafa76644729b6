package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
)

// addOptions gives a command a flag, with completion, for each option.
func addOptions(command *cobra.Command, options []*option.Option) {
	command.Flags().SortFlags = false
	for _, o := range options {
		if o.Flag == "-" {
			continue
		}
		flag := command.Flags().VarPF(o, o.Flag, o.Short, o.Help)
		switch {
		case o.Kind == option.Bool:
			flag.NoOptDefVal = "true"
		case len(o.Enum) > 0:
			_ = command.RegisterFlagCompletionFunc(o.Flag, cobra.FixedCompletions(o.Enum, cobra.ShellCompDirectiveNoFileComp))
		case o.Arg == "DIR":
			_ = command.MarkFlagDirname(o.Flag)
		}
	}
}

// hideOptions keeps flags out of help and completion.
func hideOptions(command *cobra.Command, options []*option.Option) {
	for _, o := range options {
		_ = command.Flags().MarkHidden(o.Flag) // an option may have no flag
	}
}

func suggestFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	if nearest := diag.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
	return err
}
