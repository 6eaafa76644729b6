package main

import (
	"context"
	"io"
)

// checkedWriter remembers the first write that failed, since cobra's Print functions drop errors.
type checkedWriter struct {
	out io.Writer
	err error
	// cancel ends a command that would otherwise keep running.
	cancel context.CancelFunc
}

// Write never returns an error, so that the failure is reported only once, when the command has ended.
func (w *checkedWriter) Write(data []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
	if w.err != nil {
		w.cancel()
	}
	return len(data), nil
}
