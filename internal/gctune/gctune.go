// Package gctune suits the garbage collector to a short run. Import it for its effect; GOGC overrides it.
//
// Go's default collects each time the heap doubles. That is a dozen needless collections while a run is small,
// and twice the memory it needs once it is large. Here the heap may grow by a fixed room, or by a part of a large one.
package gctune

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	usualRoom    = 56 << 20
	leastPercent = 40
	// smallestHeap is what the runtime takes the live heap to be at least.
	smallestHeap = 4 << 20
)

var extraRoom atomic.Uint64

// Widen triples the room from the next collection on. It is for a run that keeps two APIs and their judges to its end,
// where each collection is long and frees little.
func Widen() { extraRoom.Store(2 * usualRoom) }

// Being a package of its own, this runs before the larger libraries' initialisers, which would already collect twice.
func init() {
	if os.Getenv("GOGC") == "" {
		retune(struct{}{})
	}
}

// retune sets the pace, and arranges to run again after the next collection.
func retune(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastPercent, int(100*(usualRoom+extraRoom.Load())/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new([32]byte), retune, struct{}{})
}
