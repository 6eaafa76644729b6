//go:build unix

// Command bench times crd2x beside its peers, as whole processes with no earlier output. `make bench` runs it.
package main

import (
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
	crd2x, peers, crds, corpus string
	// work is a scratch Go module. Every command runs there, and writes under out.
	work string
	runs int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.crd2x, "crd2x", "", "the crd2x binary")
	flag.StringVar(&b.peers, "peers", "", "the folder that keeps the peers' programs")
	flag.StringVar(&b.crds, "crds", "", "a folder of CRDs (default: made from the Prometheus operator's Go types)")
	flag.StringVar(&b.corpus, "corpus", "", "a folder with a crds/ folder for each project, to copy ten times (default: the CRDs)")
	flag.IntVar(&b.runs, "runs", 5, "how many runs each median is taken over")
	only := flag.String("only", "", "a pattern for the rows to measure")
	flag.Parse()

	b.work = value(os.MkdirTemp("", "crd2x-bench"))
	check(os.Setenv("GOWORK", "off")) // Gateway API has a go.work in the module cache, where crd-ref-docs runs
	b.prepareInputs()
	fmt.Printf("%s/%s, %d cores, medians of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.runs)
	fmt.Println("| Work | crd2x | Beside | Its time and peak | Speed | Memory | Processor time |\n|---|---|---|---|---|---|---|")
	for _, c := range b.comparisons() {
		if value(regexp.MatchString(*only, c.work)) {
			b.installPeers(c.theirs)
			ours, theirs := b.compare(c)
			fmt.Printf("| %s | %s | %s | %s | %.2f× | %.2f× | %.2f s and %.2f s |\n",
				c.work, ours, c.peer, theirs, theirs.seconds/ours.seconds, ours.mebibytes/theirs.mebibytes, ours.processor, theirs.processor)
		}
	}
	check(os.RemoveAll(b.work))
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
