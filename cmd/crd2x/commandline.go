package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/source"
)

func commandLineInputs(args []string) []source.Input {
	return lists.Map(args, func(arg string) source.Input { return source.Input{Text: arg} })
}

// generateCommandLine is the command that generates the named outputs of a config, or all of them if none is named.
func generateCommandLine(path string, names ...string) string {
	words := append([]string{"crd2x", "generate"}, names...)
	if path != config.FileName {
		words = append(words, "-c", shellWord(path))
	}
	return strings.Join(words, " ")
}

// commandLineWithoutCheck is the running command without --check, which is the one that removes the drift.
func commandLineWithoutCheck(command *cobra.Command) string {
	words := []string{"crd2x"}
	if slices.Contains(command.Flags().Args(), "-") {
		words = []string{"(the same input)", "|", "crd2x"}
	}
	for _, arg := range argumentsOf(command) {
		words = append(words, shellWord(arg))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "--check" || word == "--check=true" }), " ")
}

// shellWord quotes an argument in the way that sh, PowerShell, cmd and go:generate share.
func shellWord(arg string) string {
	if arg == "" || strings.ContainsAny(arg, " *?[]{}()&;|<>#'") {
		return `"` + arg + `"`
	}
	return arg
}
