package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// showProgress makes the next run show its stage on a terminal, once a second. Call stop before printing anything
// else.
func (f *runFlags) showProgress(command *cobra.Command) (stop func()) {
	stderr, ok := command.ErrOrStderr().(*os.File)
	if f.quiet || !ok || !term.IsTerminal(int(stderr.Fd())) {
		return func() {}
	}
	ticker := time.NewTicker(time.Second)
	p := startProgress(stderr, ticker.C)
	f.Progress = p.setStage
	return func() {
		ticker.Stop()
		p.stop()
	}
}

// progress keeps one line up to date. It uses only carriage returns, which every Windows console understands too.
type progress struct {
	mutex         sync.Mutex
	stage         string
	stopped, done chan struct{}
}

// startProgress redraws the line at each tick, and counts each tick as a second.
func startProgress(out io.Writer, ticks <-chan time.Time) *progress {
	p := &progress{stopped: make(chan struct{}), done: make(chan struct{})}
	go func() {
		defer close(p.done)
		width := 0
		for seconds := 1; ; seconds++ {
			select {
			case <-ticks:
				p.mutex.Lock()
				line := fmt.Sprintf("crd2x: %s (%ds)", p.stage, seconds)
				p.mutex.Unlock()
				width = max(width, len(line))
				_, _ = fmt.Fprintf(out, "\r%-*s", width, line)
			case <-p.stopped:
				if width > 0 {
					_, _ = fmt.Fprintf(out, "\r%s\r", strings.Repeat(" ", width))
				}
				return
			}
		}
	}()
	return p
}

func (p *progress) setStage(stage string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stage = stage
}

func (p *progress) stop() {
	close(p.stopped)
	<-p.done
}
