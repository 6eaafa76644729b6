package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/watch"
)

// addWatch gives generate its --watch flag.
func addWatch(command *cobra.Command, flags *runFlags) {
	once := command.RunE
	watches := command.Flags().BoolP("watch", "w", false, "keep running, and generate again when an input, a template, the header, the lock or the config changes")
	command.RunE = func(command *cobra.Command, args []string) error {
		if _, err := os.Stat(flags.Config); !*watches || err != nil { // report a missing config at once, and do not wait for it
			return once(command, args)
		}
		return watchConfig(command, *flags, args)
	}
}

func watchConfig(command *cobra.Command, flags runFlags, names []string) error {
	var outputs []*config.Output
	if settings, diags := config.Read(flags.Config, generators.Targets); !diags.HasErrors() {
		if err := printDiagnostics(command, settings.Select(flags.Config, names), nil); err != nil { // a typo in an output's name ends the command
			return err
		}
		outputs = settings.Outputs
	}
	ctx, stop := signal.NotifyContext(command.Context(), output.StopSignals()...)
	defer stop()
	context.AfterFunc(ctx, stop) // the first interrupt lets a run finish, and a second does not
	printStatus := func(format string, args ...any) {
		if !flags.quiet && ctx.Err() == nil {
			command.Println(printableLine(format, args...))
		}
	}
	sources := pipeline.ConfigSources(flags.Config, outputs)
	err := watch.Run(ctx, sources, func(changed []string) watch.Sources {
		if len(changed) == 1 {
			printStatus("%s changed", diag.Path(changed[0]))
		} else if len(changed) > 1 {
			printStatus("%s and %s changed", diag.Path(changed[0]), counted(len(changed)-1, "other file", "other files"))
		}
		sources = flags.regenerate(ctx, command, names, sources)
		output.ReleaseSignals() // ctx has had the signal too
		printStatus("Watching for changes. Press Ctrl+C to stop.")
		return sources
	})
	if err != nil {
		fault := diag.Errorf(diag.Pos{}, "cannot watch for changes: %v", err).As("watch-failed").Fix("check the permissions")
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
			fault = fault.Fix("name narrower inputs, or raise the limit on watches (on Linux, fs.inotify.max_user_watches and max_user_instances)")
		}
		return printDiagnostics(command, diag.List{fault}, nil)
	}
	return nil
}

// regenerate makes one run from a fresh config, reports on it, and returns what to watch from now on.
func (f *runFlags) regenerate(ctx context.Context, command *cobra.Command, names []string, before watch.Sources) watch.Sources {
	settings, diags := f.readConfig(names)
	if !diags.HasErrors() {
		diags.Add(pipeline.CheckWatchable(settings)...)
	}
	if err := printDiagnostics(command, diags, nil); err != nil {
		return before
	}
	current := *f // the config's strict holds for this run only
	current.use(settings)
	outcome := current.run(command)
	if !outcome.Diagnostics.HasErrors() {
		f.HadContent, f.LastLocks = outcome.WithContent, outcome.Locks
	}
	// An interrupt from the terminal also ends the go command, and that is no fault to report.
	if ctx.Err() == nil || !outcome.Diagnostics.HasErrors() {
		_ = current.report(command, outcome, "") // the next save may fix it
	}
	return current.Sources(outcome, before)
}
