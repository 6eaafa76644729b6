// Package parallel spreads independent work over the cores while keeping results in input order.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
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

// MapLargestFirst is Map for items of uneven size. It starts with the largest, so that no core is left with one at the end.
func MapLargestFirst[In, Out any](items []In, size func(In) int64, f func(In) Out) []Out {
	order, sizes := make([]int, len(items)), make([]int64, len(items))
	for i, item := range items {
		order[i], sizes[i] = i, size(item)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	results := make([]Out, len(items))
	for turn, result := range Map(order, func(i int) Out { return f(items[i]) }) {
		results[order[turn]] = result
	}
	return results
}
