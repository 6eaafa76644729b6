package output

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// held receives the signals that arrive once writing has begun.
var held = make(chan os.Signal, 1)

// StopSignals lists the signals that ask the process to end, but for those it was told to ignore, as by nohup.
func StopSignals() []os.Signal {
	return slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP, syscall.SIGTERM}, func(s os.Signal) bool {
		return s != syscall.SIGTERM && signal.Ignored(s)
	})
}

// holdSignals keeps the process alive until ReleaseSignals, so that it finishes writing and can say what it did.
func holdSignals() { signal.Notify(held, StopSignals()...) }

// ReleaseSignals lets signals end the process again after Write. It returns the one that arrived meanwhile, or nil.
func ReleaseSignals() os.Signal {
	signal.Stop(held)
	select {
	case received := <-held:
		return received
	default:
		return nil
	}
}
