// Package parallel spreads independent work over the cores while keeping results in input order.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Map returns f of each item, in the items' order. A panic in f is raised again in the caller, who can recover it.
func Map[In, Out any](items []In, f func(In) Out) []Out {
	results := make([]Out, len(items))
	var next atomic.Int64
	var failure atomic.Pointer[string]
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
				results[i] = f(items[i])
			}
		})
	}
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	return results
}
