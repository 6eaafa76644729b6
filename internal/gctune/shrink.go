package gctune

import (
	"runtime/debug"
	"runtime/metrics"
)

// Shrink gives a large heap's garbage back to the system. It is for the point where a run drops many small objects and
// goes on to make large ones, which would not fit in the gaps.
func Shrink() {
	const largeHeap = 128 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() > largeHeap {
		debug.FreeOSMemory()
	}
}
