// Package gosource holds loaded Go packages for the targets that need more of them than the model keeps.
package gosource

import (
	"sync"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// Program is one load of Go packages. controller-tools is not safe for concurrent use and outputs are generated in
// parallel, so hold the lock while using it.
type Program struct {
	sync.Mutex
	// Roots are the packages that the inputs name, sorted by import path.
	Roots     []*loader.Package
	Collector *markers.Collector
	Checker   *loader.TypeChecker
}
