// Package openapi generates an API's OpenAPI v3 document, or the Go definitions that a server builds one from.
package openapi

import (
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:    "openapi",
	Summary: "An OpenAPI v3 document, or openapi-gen's Go definitions",
	Example: `  crd2x openapi config/crd/bases -o openapi`,
	Needs:   target.Needs{Model: true},
	New: func() target.Generator {
		return &options{Format: "json", goOptions: goOptions{FileName: definitionsFile, ModelNameFile: modelNameFile}}
	},
}

type options struct {
	Format string `key:"format" enum:"json,go" help:"json writes openapi.json; go writes openapi-gen's zz_generated.openapi.go"`
	documentOptions
	goOptions
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	misplaced := func(key, format string) (target.Result, diag.List) {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "%s is only for the format %s", key, format).As("invalid-option").
			Fix("leave it out, or use %s", in.Option("format", format))}
	}
	switch {
	case o.isGo() && o.Kustomize:
		return misplaced("kustomize", "json")
	case o.isGo():
		return o.generateGo(in)
	case o.FileName != definitionsFile:
		return misplaced("fileName", "go")
	case o.Report != "":
		return misplaced("report", "go")
	case o.ModelNameFile != modelNameFile:
		return misplaced("modelNameFile", "go")
	}
	return o.generateDocument(in)
}
