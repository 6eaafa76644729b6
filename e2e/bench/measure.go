//go:build unix

package main

import (
	"fmt"
	"io/fs"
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

// cost is what a list of commands takes: their wall time and processor time together, the peak memory of the largest,
// and the mebibytes that they leave under out.
type cost struct{ seconds, processor, mebibytes, output float64 }

func (c cost) String() string { return fmt.Sprintf("%s, %.0f MiB", duration(c.seconds), c.mebibytes) }

func duration(seconds float64) string {
	if seconds < 0.1 {
		return fmt.Sprintf("%.1f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.2f s", seconds)
}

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
		total = cost{seconds: total.seconds + time.Since(start).Seconds(), processor: total.processor + processor.Seconds(), mebibytes: max(total.mebibytes, peak)}
	}
	return total
}

// compare lets the two sides take turns, so that a change in the machine's speed hits both. The first turn only warms
// the file cache.
func (b *bench) compare(c comparison, runs int) (ours, theirs cost) {
	var costs [2][]cost
	for range runs + 1 {
		for side, commands := range [][]command{c.ours, c.theirs} {
			b.removeOutputs()
			check(os.Mkdir(filepath.Join(b.work, "out"), 0o777))
			taken := run(b.work, commands...)
			taken.output = mebibytesUnder(filepath.Join(b.work, "out"))
			costs[side] = append(costs[side], taken)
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
	return cost{seconds[len(costs)/2], processor[len(costs)/2], mebibytes[len(costs)/2], costs[0].output}
}

func mebibytesUnder(dir string) float64 {
	var size int64
	check(filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			size += value(entry.Info()).Size()
		}
		return err
	}))
	return float64(size) / (1 << 20)
}
