// Command crd2x generates TypeScript, Go, CRDs, docs and JSON Schema from Go API types, CRDs or OpenAPI.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	_ "github.com/crd2x/crd2x/internal/gctune"
)

// exitStatus ends a command whose reasons have already been printed.
type exitStatus int

const (
	exitDrift   exitStatus = 1
	exitFailure exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			_, _ = fmt.Fprintf(stderr, "crd2x: error: internal fault: %v\n%s  fix: this is a bug in crd2x; please report it with the input\n", cause, debug.Stack())
			status = int(exitFailure)
		}
	}()
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(context.WithValue(context.Background(), argumentsKey{}, args))
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	_, _ = fmt.Fprintf(stderr, "crd2x: error: %v\n  fix: see `%s --help`\n", err, command.CommandPath())
	return int(exitFailure)
}

type argumentsKey struct{}

// argumentsOf returns the whole command line, which cobra keeps to itself.
func argumentsOf(command *cobra.Command) []string {
	args, _ := command.Context().Value(argumentsKey{}).([]string)
	return args
}

const targetGroup, projectGroup = "targets", "project"

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:   "crd2x",
		Short: "Generate code, CRDs and docs from a Kubernetes API",
		Long: `crd2x reads Go API types, CRDs or OpenAPI once, and generates from them.

An input is a file, a folder, a glob, a Go package pattern, or - for standard input.
Exit status: 0 done or up to date, 1 drift, 2 anything else.`,
		Example: `  crd2x ts config/crd/bases -o web/src/k8s     one output, no config
  crd2x generate                               every output of crd2x.yaml
  crd2x check                                  fail if any of them is out of date`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("crd2x {{.Version}}\n")
	root.SetFlagErrorFunc(suggestFlag)
	root.AddGroup(&cobra.Group{ID: targetGroup, Title: "Targets:"}, &cobra.Group{ID: projectGroup, Title: "Projects:"})
	for _, t := range generators.Targets {
		root.AddCommand(targetCommand(t))
	}
	root.AddCommand(
		generateCommand(),
		checkCommand(),
		initCommand(),
		controllerGenCommand(),
		modelCommand(),
		templatesCommand(),
		configSchemaCommand(),
		versionCommand(),
	)
	return root
}
