package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
)

// `make golden` adds lines to the list and never removes one, so a rename cannot pass as an update.
func TestReleasedFlagsAndKeysRemain(t *testing.T) {
	const path = "../../testdata/released-interface.txt"
	data, err := os.ReadFile(path)
	must(t, err)
	released := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	offered := slices.Concat(commandsAndFlags(rootCommand()), configKeys())
	for _, line := range released {
		if !slices.Contains(offered, line) {
			t.Errorf("%q was released and is gone: keep it working", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(released, offered))))
	if *update {
		must(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666))
	} else if len(all) > len(released) {
		t.Errorf("%s lacks new flags or keys: run `make golden`", path)
	}
}

func commandsAndFlags(command *cobra.Command) []string {
	lines := []string{command.CommandPath()}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		lines = append(lines, command.CommandPath()+" --"+flag.Name)
		if flag.Shorthand != "" {
			lines = append(lines, command.CommandPath()+" -"+flag.Shorthand)
		}
	})
	for _, sub := range command.Commands() {
		lines = append(lines, commandsAndFlags(sub)...)
	}
	return lines
}

func configKeys() (lines []string) {
	sections := map[string][]*option.Option{
		"":      config.TopLevelOptions(&config.Config{}, &config.Shared{}),
		"diff.": option.Of(&config.Diff{}),
		"lint.": option.Of(&config.Lint{}),
	}
	for _, target := range generators.Targets {
		sections["outputs["+target.Name+"]."] = config.NewOutput(target).Options()
	}
	for prefix, options := range sections {
		for _, o := range options {
			lines = append(lines, config.FileName+": "+prefix+o.Key)
		}
	}
	return lines
}
