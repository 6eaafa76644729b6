package openapi

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/openapi/definitions"
	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// goOptions are the options of the format go.
type goOptions struct {
	FileName      string `key:"fileName" arg:"NAME" help:"with the format go, the file of GetOpenAPIDefinitions"`
	Report        string `key:"report" path:"true" arg:"FILE" help:"with the format go, write openapi-gen's list of API rule violations to this file"`
	ModelNameFile string `key:"modelNameFile" arg:"NAME" help:"with the format go, the file of OpenAPIModelName methods in each package with +k8s:openapi-model-package; \"\" writes none"`
}

const (
	definitionsFile = definitions.FileName
	modelNameFile   = definitions.ModelNameFile
)

func (o *options) isGo() bool { return o.Format == "go" }

// Needs skips the model for the format go, which works from the Go types.
func (o *options) Needs(bool) target.Needs {
	if o.isGo() {
		return target.Needs{Module: true}
	}
	return Target.Needs
}

func (o *options) generateGo(in *target.Input) (target.Result, diag.List) {
	if in.Snapshot.OpenAPI == nil {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "the format go needs Go packages as its input").As("needs-go-input").
			Fix("name them, as in ./api/...; for CRDs, leave the format out to get openapi.json")}
	}
	badName := func(name, key, example string) (target.Result, diag.List) {
		return target.Result{}, diag.List{diag.Errorf(in.Pos, "%q is not the name of a Go file", name).As("invalid-option").
			Fix("give a name without a folder, as in %s", in.Option(key, example))}
	}
	switch {
	case !isGoFileName(o.FileName):
		return badName(o.FileName, "fileName", definitionsFile)
	case o.ModelNameFile != "" && !isGoFileName(o.ModelNameFile):
		return badName(o.ModelNameFile, "modelNameFile", modelNameFile)
	}
	source := definitions.NewSource(in.Snapshot, in.Filter)
	file, diags := source.Definitions(in, o.FileName)
	result, faults := source.ModelNames(in, o.ModelNameFile)
	result.Files = append(result.Files, file)
	if o.Report != "" {
		result.Files = append(result.Files, target.File{
			Dir: filepath.Dir(o.Report), Path: filepath.Base(o.Report), Data: source.Report(), Unmarked: true, Replaces: definitions.IsReport,
		})
	}
	return result, slices.Concat(source.Misplaced(), diags, faults)
}

func isGoFileName(name string) bool {
	return path.Ext(name) == ".go" && !strings.ContainsAny(name, `/\`)
}

// Wants asks for the comments that the format go is made from.
func (o *options) Wants() api.Wants { return api.Wants{OpenAPI: o.isGo()} }
