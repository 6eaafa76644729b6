//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// command is a program and its arguments.
type command []string

// cost is what a list of commands takes: their wall time and processor time together, and the peak memory of the largest.
type cost struct{ seconds, processor, mebibytes float64 }

func (c cost) String() string { return fmt.Sprintf("%.2f s, %.0f MiB", c.seconds, c.mebibytes) }

func run(dir string, commands ...command) cost {
	var total cost
	for _, c := range commands {
		process := exec.Command(c[0], c[1:]...)
		process.Dir = dir
		start := time.Now()
		if out, err := process.CombinedOutput(); err != nil {
			log.Fatalf("%q in %s: %v\n%s", c, dir, err, out)
		}
		peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
		if runtime.GOOS == "darwin" { // which counts bytes, not kibibytes
			peak /= 1024
		}
		processor := process.ProcessState.UserTime() + process.ProcessState.SystemTime()
		total = cost{total.seconds + time.Since(start).Seconds(), total.processor + processor.Seconds(), max(total.mebibytes, peak)}
	}
	return total
}

// compare lets the two sides take turns, so that a change in the machine's speed hits both. The first turn only warms
// the file cache.
func (b *bench) compare(c comparison) (ours, theirs cost) {
	var costs [2][]cost
	for range b.runs + 1 {
		for side, commands := range [][]command{c.ours, c.theirs} {
			b.removeOutputs()
			check(os.Mkdir(filepath.Join(b.work, "out"), 0o777))
			costs[side] = append(costs[side], run(b.work, commands...))
		}
	}
	return median(costs[0][1:]), median(costs[1][1:])
}

func median(costs []cost) cost {
	var seconds, processor, mebibytes []float64
	for _, c := range costs {
		seconds, processor, mebibytes = append(seconds, c.seconds), append(processor, c.processor), append(mebibytes, c.mebibytes)
	}
	slices.Sort(seconds)
	slices.Sort(processor)
	slices.Sort(mebibytes)
	return cost{seconds[len(costs)/2], processor[len(costs)/2], mebibytes[len(costs)/2]}
}
