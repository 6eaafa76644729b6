package parallel

import (
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
)

// Stream is Map for items that need not fit in memory: it calls use with each result, in the items' order, and
// holds only a few for each core at a time.
func Stream[In, Out any](items iter.Seq[In], f func(In) Out, use func(Out)) {
	type task struct {
		item    In
		result  Out
		failure string
		done    chan struct{}
	}
	work := func(t *task) {
		defer close(t.done)
		defer func() {
			if cause := recover(); cause != nil {
				t.failure = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		t.result = f(t.item)
	}
	const aheadPerCore = 32
	cores := runtime.GOMAXPROCS(0)
	waiting, started := make(chan *task, aheadPerCore*cores), make(chan *task, aheadPerCore*cores)
	defer close(waiting)
	for range cores {
		go func() {
			for t := range waiting {
				work(t)
			}
		}()
	}
	finishOldest := func() {
		t := <-started
		<-t.done
		if t.failure != "" {
			panic(t.failure)
		}
		use(t.result)
	}
	for item := range items {
		if len(started) == cap(started) {
			finishOldest()
		}
		t := &task{item: item, done: make(chan struct{})}
		started <- t
		waiting <- t
	}
	for len(started) > 0 {
		finishOldest()
	}
}
