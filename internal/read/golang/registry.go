package golang

import (
	"errors"
	"go/ast"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/rbac"
	"sigs.k8s.io/controller-tools/pkg/webhook"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
)

// Tag is the value of one of code-generator's tags: all that follows the first equals sign, if there is one.
type Tag string

// ParseMarker takes the arguments as they stand.
func (t *Tag) ParseMarker(_, _, arguments string) error {
	*t = Tag(arguments)
	return nil
}

// codeGeneratorTags are the tags of k8s.io/code-generator that controller-tools lacks.
var codeGeneratorTags = map[markers.TargetType][]string{
	markers.DescribesPackage: {"groupGoName"},
	markers.DescribesType: {
		"genclient", "genclient:nonNamespaced", "genclient:noStatus", "genclient:noVerbs", "genclient:onlyVerbs",
		"genclient:skipVerbs", "genclient:readonly", "genclient:method", "resourceName",
		"k8s:deepcopy-gen:nonpointer-interfaces",
		"k8s:deepcopy-gen:interfaces", // controller-tools has it, but fails on a list
	},
}

// newCollector returns a collector that knows the markers of controller-gen, the tags of code-generator, and our own.
func newCollector(asControllerGen bool) (*markers.Collector, error) {
	registry := &markers.Registry{}
	errs := []error{
		crd.Generator{}.RegisterMarkers(registry), deepcopy.Generator{}.RegisterMarkers(registry),
		rbac.Generator{}.RegisterMarkers(registry), webhook.Generator{}.RegisterMarkers(registry),
		toolargs.ApplyConfiguration{}.RegisterMarkers(registry),
	}
	for target, names := range codeGeneratorTags {
		for _, name := range names {
			errs = append(errs, registry.Define(name, target, Tag("")))
		}
	}
	errs = append(errs, registry.Define(goapi.ConversionFieldMarker, markers.DescribesField, Tag("")))
	if !asControllerGen {
		errs = append(errs, registry.Define("default", markers.DescribesField, exactDefault{}))
	}
	return &markers.Collector{Registry: registry}, errors.Join(errs...)
}

// newChecker returns a checker that follows no references, since loading has checked all that the roots' types reach.
func newChecker() *loader.TypeChecker {
	return &loader.TypeChecker{NodeFilters: []loader.NodeFilter{func(ast.Node) bool { return false }}}
}

// lookUpMarker finds the definition of a marker for a field, a type or a package, or returns nil. text starts with "+".
func (p *Program) lookUpMarker(text string) *markers.Definition {
	for _, target := range []markers.TargetType{markers.DescribesField, markers.DescribesType, markers.DescribesPackage} {
		if definition := p.collector.Lookup(text, target); definition != nil {
			return definition
		}
	}
	return nil
}
