package main

import (
	"os"
	"os/signal"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline/against"
)

// loadRef reads a subject from a temporary copy of a commit. The copy is removed before it returns, and before a signal
// ends the process.
func loadRef(old against.Old, now against.Subject) (loaded *against.Side, diags diag.List) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, output.StopSignals()...)
	files, err := old.Repository.NewCopy(old.Commit)
	removed := make(chan error)
	go func() {
		received := <-signals // nil once the load has ended
		var removeErr error
		if err == nil {
			removeErr = files.Remove()
		}
		if received != nil {
			signal.Stop(signals)
			raise(received)
			os.Exit(int(exitFailure))
		}
		removed <- removeErr
	}()
	defer func() {
		select {
		case signals <- nil:
		default: // a signal is there already
		}
		if removeErr := <-removed; removeErr != nil {
			diags.Add(diag.Warnf(diag.Pos{}, "cannot remove the copy of %s: %v", old.Name, removeErr).As("temporary-files").Fix("delete it yourself"))
		}
		signal.Stop(signals)
		if len(signals) > 0 { // it came during the removal
			raise(<-signals)
			os.Exit(int(exitFailure))
		}
	}()
	if err != nil {
		return &against.Side{}, diag.List{old.CopyFault(err)}
	}
	return old.LoadRef(files, now, generators.Targets)
}
