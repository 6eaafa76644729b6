package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
)

// readConfig reads the config, and chooses the outputs that the command line names.
func (f *runFlags) readConfig(names []string) (*config.Config, diag.List) {
	settings, diags := config.Read(f.Config, generators.Targets)
	if !diags.HasErrors() {
		diags.Add(settings.Select(f.Config, names)...)
	}
	return settings, diags
}

// completeOutputNames offers the names and targets of the config that are not on the command line yet.
func (f *runFlags) completeOutputNames(_ *cobra.Command, given []string, start string) ([]cobra.Completion, cobra.ShellCompDirective) {
	settings, _ := config.Read(f.Config, generators.Targets) // a faulty config may still have names
	if settings == nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	names := slices.DeleteFunc(settings.OutputNames(), func(name string) bool { return slices.Contains(given, name) || !strings.HasPrefix(name, start) })
	return names, cobra.ShellCompDirectiveNoFileComp
}
