package main

import (
	"fmt"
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

const referenceIntroduction = `<!-- Made from the commands' own declarations by ` + "`make golden`" + `. -->

# Commands and config keys

Exit status: 0 done or up to date, 1 drift, 2 anything else. Results go to stdout and diagnostics to stderr, as
` + "`file:line:col: error|warning: message`" + `. A flag that takes a list or pairs can be repeated, and a switch that is on by
default is turned off with ` + "`=false`" + `. [The config](config.md) has ` + "`version`, `inputs`, `manifests`, `diff`, `lint` and `outputs`" + `; each output has a
` + "`target`" + `, that target's keys, and optionally its own ` + "`inputs`" + ` and a [` + "`name`" + `](config.md#running-some-outputs).

Every target's command also takes ` + "`--check`" + ` (write nothing; exit with 1 on drift), ` + "`--prune`" + ` (delete the target's stale files),
` + "`--force`" + ` (overwrite files that no generator marked), ` + "`--disable ID`" + ` ([switch a warning off](lint.md#switching-off))
and ` + "`-q, --quiet`" + ` (print no summary and no progress).

## Shared options

These can also stand at the top of the config, for every output that takes them. A target also accepts those for inputs that
it cannot use, though its section and its help leave them out.

`

func TestReferenceIsTrue(t *testing.T) {
	var text strings.Builder
	text.WriteString(referenceIntroduction)
	shared := &cobra.Command{}
	sharedOptions := config.TopLevelOptions(&config.Config{}, &config.Shared{})
	addOptions(shared, sharedOptions)
	writeFlags(&text, shared, sharedOptions, nil)
	for _, command := range rootCommand().Commands() {
		writeCommand(&text, command, sharedOptions)
	}
	writeSection(&text, "diff", option.Of(&config.Diff{}))
	writeSection(&text, "lint", option.Of(&config.Lint{}))
	for path, want := range map[string]string{"../../docs/reference.md": text.String(), "../../docs/crd2x.schema.json": string(config.Schema(generators.Targets)) + "\n"} {
		if *update {
			must(t, os.WriteFile(path, []byte(want), 0o666))
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is out of date: run `make golden`", path)
		}
	}
}

func writeSection(text *strings.Builder, name string, options []*option.Option) {
	fmt.Fprintf(text, "\n## The config's %s section\n\n| Key | Meaning |\n|---|---|\n", name)
	for _, o := range options {
		fmt.Fprintf(text, "| `%s` | %s |\n", o.Key, o.Help)
	}
	text.WriteString("| `waive` | a list of [waivers](config.md#waivers) |\n")
}

func writeCommand(text *strings.Builder, command *cobra.Command, shared []*option.Option) {
	for _, sub := range command.Commands() {
		writeCommand(text, sub, shared)
	}
	if command.HasSubCommands() {
		return
	}
	fmt.Fprintf(text, "\n## %s\n\n%s.\n\n```\n%s\n```\n\n", command.CommandPath(), command.Short, strings.TrimSuffix(command.UseLine(), " [flags]"))
	var options []*option.Option
	if target := generators.Targets.Find(command.Name()); target != nil {
		options = config.NewOutput(target).Options()
	}
	writeFlags(text, command, options, shared)
}

func writeFlags(text *strings.Builder, command *cobra.Command, options, shared []*option.Option) {
	var rows, also []string
	cell := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`).Replace
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		isThis := func(o *option.Option) bool { return o.Flag == flag.Name }
		if slices.Contains([]string{"check", "prune", "force", "disable", "quiet"}, flag.Name) && options != nil {
			return // the introduction has them
		}
		if i := slices.IndexFunc(shared, isThis); i >= 0 && shared[i].Help == flag.Usage {
			also = append(also, "`--"+flag.Name+"`")
			return
		}
		value, help := pflag.UnquoteUsage(flag)
		spelling, key := strings.TrimSpace("--"+flag.Name+" "+strings.ReplaceAll(value, "|", `\|`)), ""
		if flag.Shorthand != "" {
			spelling = "-" + flag.Shorthand + ", " + spelling
		}
		if i := slices.IndexFunc(options, isThis); i >= 0 {
			key = "`" + options[i].Key + "`"
		}
		if flag.DefValue != "" && flag.DefValue != "false" {
			help += " (default " + flag.DefValue + ")"
		}
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |\n", spelling, key, cell(help)))
	})
	if len(rows) > 0 {
		text.WriteString("| Flag | Key | Meaning |\n|---|---|---|\n" + strings.Join(rows, ""))
	}
	if len(also) > 0 {
		text.WriteString("\nShared: " + strings.Join(also, ", ") + ".\n")
	}
}
