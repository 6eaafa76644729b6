//go:build unix

// Command bench times crd2x beside its peers or an older release, as whole processes with no earlier output. `make bench` runs it.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
)

// bench has the absolute paths that the comparisons need.
type bench struct {
	crd2x, peers, crds, corpus, large string
	// release is an older crd2x, or "". releaseName is how the user named it.
	release, releaseName string
	// work is a scratch Go module. Every command runs there, and writes under out.
	work string
}

const usualRuns = 5

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.crd2x, "crd2x", "", "the crd2x binary")
	flag.StringVar(&b.peers, "peers", "", "the folder that keeps the peers' programs")
	flag.StringVar(&b.crds, "crds", "", "a folder of CRDs (default: made from the Prometheus operator's Go types)")
	flag.StringVar(&b.corpus, "corpus", "", "a folder with a crds/ folder for each project, to copy ten times (default: the CRDs)")
	flag.StringVar(&b.releaseName, "release", "", "an older crd2x to compare with: a git ref, or the absolute path of a binary")
	flag.StringVar(&b.large, "large", "", "a large folder of CRDs, for the rows on memory beside the release")
	runs := flag.Int("runs", 0, "how many runs each median is taken over (default: each row's own number)")
	only := flag.String("only", "", "a pattern for the rows to measure")
	flag.Parse()

	b.work = value(os.MkdirTemp("", "crd2x-bench"))
	check(os.Setenv("GOWORK", "off")) // Gateway API has a go.work in the module cache, where crd-ref-docs runs
	check(os.MkdirAll(b.peers, 0o777))
	if b.releaseName != "" {
		b.release = b.buildRelease(b.releaseName)
	} else if b.large != "" {
		log.Fatal("the rows of a large folder compare with a release: give RELEASE too")
	}
	b.prepareInputs()
	fmt.Printf("%s/%s, %d cores\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Println("| Work | crd2x | Beside | Its time and peak | Speed | Memory | Runs | Processor time | Output |\n|---|---|---|---|---|---|---|---|---|")
	for _, c := range b.comparisons() {
		if value(regexp.MatchString(*only, c.work)) {
			b.printRow(c, cmp.Or(*runs, c.runs, usualRuns))
		}
	}
	check(os.RemoveAll(b.work))
}

func (b *bench) printRow(c comparison, runs int) {
	if c.prepare != nil {
		c.prepare()
	}
	b.installPeers(c.theirs)
	ours, theirs := b.compare(c, runs)
	fmt.Printf("| %s | %s | %s | %s | %.2f× | %.2f× | %d | %s and %s | %.2f and %.2f MiB |\n",
		c.work, ours, c.peer, theirs, theirs.seconds/ours.seconds, ours.mebibytes/theirs.mebibytes,
		runs, duration(ours.processor), duration(theirs.processor), ours.output, theirs.output)
}

func (b *bench) write(name string, data []byte) {
	path := filepath.Join(b.work, name)
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, data, 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func value[T any](result T, err error) T {
	check(err)
	return result
}
