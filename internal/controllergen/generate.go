package controllergen

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/rbac"
	"sigs.k8s.io/controller-tools/pkg/schemapatcher"
	"sigs.k8s.io/controller-tools/pkg/webhook"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/crdfile"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	methods "github.com/crd2x/crd2x/internal/gosource/deepcopy"
	"github.com/crd2x/crd2x/internal/kubeyaml"
	"github.com/crd2x/crd2x/internal/markerfile"
	"github.com/crd2x/crd2x/internal/option"
	"github.com/crd2x/crd2x/internal/target"
	"github.com/crd2x/crd2x/internal/yamldoc"
)

func (r Run) generate(program *gosource.Program, step Step) (files []target.File, diags diag.List) {
	var headerFile, year string
	switch generator := step.Generator.(type) {
	case crd.Generator:
		headerFile, year = generator.HeaderFile, generator.Year
		files, diags = r.crds(program, generator)
	case rbac.Generator:
		headerFile, year = generator.HeaderFile, generator.Year
		files, diags = markerfile.Roles(program, generator.RoleName, generator.FileName)
	case webhook.Generator:
		headerFile, year = generator.HeaderFile, generator.Year
		files, diags = markerfile.Webhooks(program)
	case deepcopy.Generator:
		return objects(program, generator, step.Output)
	case schemapatcher.Generator:
		return r.patchSchemas(program, generator)
	}
	if len(files) == 0 { // controller-gen then reads no header
		return nil, diags
	}
	header, faults := readHeader(headerFile, year)
	for i := range files {
		files[i].Data = append([]byte(header), files[i].Data...)
	}
	return files, append(diags, faults...)
}

func readHeader(name, year string) (string, diag.List) {
	if name == "" {
		return "", nil
	}
	text, err := os.ReadFile(option.Resolve(".", name))
	if err != nil {
		return "", diag.List{diag.Errorf(diag.File(name), "cannot read the header: %v", diag.Cause(err)).Fix("name a file that holds the licence text")}
	}
	return strings.ReplaceAll(string(yamldoc.Text(text)), " YEAR", " "+year), nil
}

func isSet(option *bool) bool { return option != nil && *option }

func (r Run) crds(program *gosource.Program, options crd.Generator) ([]target.File, diag.List) {
	if slices.ContainsFunc(options.CRDVersions, func(version string) bool { return version != "v1" }) {
		return nil, diag.List{diag.Errorf(diag.Pos{}, "crdVersions can only be v1").Fix("remove it: no API server since Kubernetes 1.22 takes another")}
	}
	crds, diags := crdfile.FromGo(program, gosource.CRDOptions{
		IgnoreUnexportedFields: isSet(options.IgnoreUnexportedFields), AllowDangerousTypes: isSet(options.AllowDangerousTypes),
		GenerateEmbeddedObjectMeta: isSet(options.GenerateEmbeddedObjectMeta), MaxDescLen: options.MaxDescLen,
	})
	if diags.HasErrors() {
		return nil, diags
	}
	if len(crds) == 0 {
		diags.Add(diag.Warnf(diag.Pos{}, "the packages hold no kind to make a CRD of").Fix("check paths=, and that each API package has +groupName"))
	}
	for i := range crds {
		if !isSet(options.OmitToolVersion) {
			crds[i].Object = withVersion(*crds[i].Object)
		}
	}
	files, faults := crdfile.Render(crds, crdfile.Options{
		Validate: !r.NoValidate, Fit: r.Fit, Style: kubeyaml.ControllerGen,
		PreserveUnknownFields: options.DeprecatedV1beta1CompatibilityPreserveUnknownFields,
		SizeRemedy:            "pass --fit to drop only as many descriptions as needed, or crd:maxDescLen=N to shorten all",
	})
	return files, append(diags, faults...)
}

func withVersion(object apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.CustomResourceDefinition {
	annotations := map[string]string{}
	maps.Copy(annotations, object.Annotations)
	annotations["controller-gen.kubebuilder.io/version"] = Version
	object.Annotations = annotations
	return &object
}

func objects(program *gosource.Program, generator deepcopy.Generator, rule genall.OutputRule) ([]target.File, diag.List) {
	if _, diags := readHeader(generator.HeaderFile, ""); diags.HasErrors() {
		return nil, diags
	}
	generator.HeaderFile = option.Resolve(".", generator.HeaderFile)
	made, diags := methods.Generate(program, program.Roots, generator)
	artifacts, isArtifacts := rule.(genall.OutputArtifacts)
	for _, file := range made {
		if isArtifacts && artifacts.Code == "" && !gosource.IsWritable(file.Package) {
			diags.Add(diag.Errorf(diag.Pos{}, "%s is a dependency, so nothing can be written beside its sources", file.Package.PkgPath).
				Fix("leave it out of paths, or add output:object:dir=DIR"))
		}
	}
	return asFiles(made), diags
}

func (r Run) patchSchemas(program *gosource.Program, generator schemapatcher.Generator) ([]target.File, diag.List) {
	generator.ManifestsPath = option.Resolve(".", generator.ManifestsPath)
	if _, err := os.ReadDir(generator.ManifestsPath); err != nil {
		return nil, diag.List{diag.Errorf(diag.File(generator.ManifestsPath), "cannot read the manifests: %v", diag.Cause(err)).Fix("name the folder of the CRDs to patch")}
	}
	made, diags := program.Run(generator)
	files := asFiles(made)
	if diags.HasErrors() || r.NoValidate {
		return files, diags
	}
	for _, file := range files {
		pos := diag.File(filepath.Join(generator.ManifestsPath, file.Path))
		patched := crdfile.CRD{Object: &apiextensionsv1.CustomResourceDefinition{}, Locate: func(crdfile.Place) diag.Pos { return pos }, FromGo: true}
		if err := yaml.Unmarshal(file.Data, patched.Object); err != nil {
			diags.Add(diag.Errorf(pos, "the API server cannot read this CRD: %v", err).Fix("mend it; --no-validate patches it regardless"))
		} else {
			diags.Add(patched.Validate()...)
		}
	}
	return files, diags
}

func asFiles(made []gosource.File) []target.File {
	files := make([]target.File, len(made))
	for i, file := range made {
		files[i] = target.File{Path: file.Name, Data: file.Data}
		if file.Package != nil {
			files[i].Dir = file.Package.Dir
		}
	}
	return files
}
