// Command crd2x generates TypeScript, Go, CRDs, docs and JSON Schema from Go API types, CRDs or OpenAPI.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/diag"
	_ "github.com/crd2x/crd2x/internal/gctune"
	"github.com/crd2x/crd2x/internal/output"
)

// exitStatus ends a command whose reasons have already been printed.
type exitStatus int

const (
	exitDrift   exitStatus = 1 // generated files are out of date
	exitFound   exitStatus = 1 // a check has found something
	exitFailure exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe is a failed write like any other
	status := run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	if received := output.ReleaseSignals(); received != nil {
		raise(received)
		status = int(exitFailure)
	}
	os.Exit(status)
}

// raise sends a signal to this process, so that a shell sees it die by that signal and stops its loop too. On Windows
// it does nothing.
func raise(received os.Signal) {
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return
	}
	if err := self.Signal(received); err == nil {
		time.Sleep(time.Second) // another thread may be the one to receive it
	}
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			_, _ = fmt.Fprintf(stderr, "crd2x: error: internal fault: %s\n%s  fix: this is a bug in crd2x; please report it with the input\n", printable(fmt.Sprint(cause)), debug.Stack())
			status = int(exitFailure)
		}
	}()
	ctx, cancel := context.WithCancel(context.WithValue(context.Background(), argumentsKey{}, args))
	defer cancel()
	out := &checkedWriter{out: stdout, cancel: cancel}
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if errors.Is(out.err, syscall.EPIPE) { // the reader, such as head, has seen enough
		return int(exitFailure)
	}
	if out.err != nil {
		fault := diag.Errorf(diag.Pos{}, "cannot write to standard output: %v", diag.Cause(out.err)).As("write-failed")
		err = printDiagnostics(root, diag.List{fault.Fix("free some disk space, or redirect it elsewhere")}, nil)
	}
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	_, _ = fmt.Fprintf(stderr, "crd2x: error: %s\n  fix: see `%s --help`\n", printable(err.Error()), command.CommandPath())
	return int(exitFailure)
}

type argumentsKey struct{}

// argumentsOf returns the whole command line, which cobra does not expose.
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
		validateCommand(),
		testCommand(),
		diffCommand(),
		lintCommand(),
		initCommand(),
		controllerGenCommand(),
		modelCommand(),
		templatesCommand(),
		configSchemaCommand(),
		versionCommand(),
	)
	return root
}
