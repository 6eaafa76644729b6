// Command probe converts seeded random values with each of functions, and prints the results.
package main

import (
	"fmt"
	"net/url"
	"reflect"

	"github.com/davecgh/go-spew/spew"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/randfill"
)

const seeds = 40

// printer tells nil from empty.
var printer = spew.ConfigState{DisablePointerAddresses: true, DisableCapacities: true, SortKeys: true, SpewKeys: true, DisableMethods: true}

type function struct {
	name  string
	value any
}

func main() {
	scheme := runtime.NewScheme()
	for _, add := range addToScheme {
		if err := add(scheme); err != nil {
			panic(err)
		}
	}
	for _, f := range functions {
		signature := reflect.TypeOf(f.value)
		for seed := range int64(seeds) {
			in, out := reflect.New(signature.In(0).Elem()).Interface(), reflect.New(signature.In(1).Elem()).Interface()
			filler := newFiller(seed)
			filler.Fill(in)
			if seed%4 == 0 { // what the destination held must be overwritten, or kept, alike
				filler.Fill(out)
			}
			// Going through the scheme also shows that each function is registered.
			err := scheme.Converter().Convert(in, out, nil)
			fmt.Printf("=== %s, seed %d: %v\n%s", f.name, seed, err, printer.Sdump(out))
		}
	}
}

func newFiller(seed int64) *randfill.Filler {
	return randfill.NewWithSeed(seed).NilChance(0.2).NumElements(0, 2).MaxDepth(maxDepth).Funcs(append(fillers,
		func(*runtime.Object, randfill.Continue) {},
		func(query *url.Values, c randfill.Continue) {
			*query = url.Values{}
			for _, pair := range [][2]string{{"name", "a"}, {"name", "b"}, {"follow", "true"}, {"lines", "7"}, {"command", "ls"}, {"command", "-l"}, {"since", "2020-01-02T03:04:05Z"}} {
				if c.Bool() {
					query.Add(pair[0], pair[1])
				}
			}
		},
	)...)
}
