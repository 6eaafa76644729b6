package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model/namelock"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/pipeline"
)

// reportLock prints what became of a lock, and reports whether it has drifted. A lost name is printed as plain text.
// If it were a warning, a strict run would never write the lock, and so would keep failing.
func (f *runFlags) reportLock(command *cobra.Command, lock pipeline.LockOutcome, remedy string) (drifted bool) {
	for _, loss := range lock.Losses { // even when quiet
		command.Println(printableLine("%s", describeLoss(loss)))
	}
	drifted = f.Check && lock.State != output.Current
	state := string(lock.State)
	if drifted {
		printDrift(command, lock.Change, remedy, true)
	} else if lock.State != output.Current {
		state = "written"
	}
	if !f.quiet {
		command.Println(printableLine("lock: %s in %s, %s", counted(lock.Names, "name", "names"), diag.Path(lock.Path), state))
	}
	return drifted
}

func describeLoss(loss namelock.Loss) string {
	name := loss.Name + " of " + loss.Package
	if len(loss.Outputs) > 0 {
		name += " in " + strings.Join(loss.Outputs, ", ")
	}
	switch {
	case loss.Cause == namelock.Claimed:
		return fmt.Sprintf("name moved: %s, from %s to the kind or type of that name", name, loss.Path)
	case loss.Cause == namelock.Gone && loss.Now != "":
		return fmt.Sprintf("name moved: %s, from %s, which is gone, to %s", name, loss.Path, loss.Now)
	case loss.Now != "":
		return fmt.Sprintf("name moved: %s, from %s to %s, which the lock also gives it to", name, loss.Path, loss.Now)
	case loss.Cause != namelock.Gone:
		return fmt.Sprintf("name removed: %s, from %s, since a type that is left out has it", name, loss.Path)
	}
	return fmt.Sprintf("name removed: %s, since there is no object or enum at %s any more", name, loss.Path)
}
