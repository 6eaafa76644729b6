// Package client generates clientsets, listers, informers and apply configurations, with the packages and exported
// names that k8s.io/code-generator gives them.
package client

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// The parts of the output. All but the fake have a folder of their name.
const (
	clientsetPart = "clientset"
	fakePart      = "fake"
	listersPart   = "listers"
	informersPart = "informers"
	applyPart     = "applyconfiguration"
)

var partFolders = []string{clientsetPart, listersPart, informersPart, applyPart}

// Target is the row for the table of targets.
var Target = &target.Target{
	Name:        "client",
	AlsoKnownAs: []string{"informer", "lister"},
	Summary:     "A Go clientset, its fake, listers, informers and apply configurations",
	Example: `  crd2x client ./api/... -o pkg/client
  crd2x client third_party/crds -o pkg/certmanager --only cert-manager.io
  crd2x client ./api/... -o pkg/client --without informers,listers
  crd2x client ./api/...   # only apply configurations, beside the packages marked +kubebuilder:ac:generate=true`,
	BesideSources: true,
	Needs:         target.Needs{Model: true, Module: true, TemplatesOf: "go"},
	New:           func() target.Generator { return &options{ClientsetName: "versioned", ClientsetDir: clientsetPart} },
}

type options struct {
	Without          []string          `key:"without" arg:"PART" enum:"clientset,fake,listers,informers,applyconfiguration" help:"leave out these parts, and those that need them (clientset, fake, listers, informers, applyconfiguration)"`
	ClientsetName    string            `key:"clientsetName" arg:"NAME" help:"the name of the clientset's package"`
	ClientsetDir     string            `key:"clientsetDir" arg:"NAME" help:"the folder that holds the clientset's package, or . for the output folder itself"`
	PluralExceptions map[string]string `key:"pluralExceptions" flag:"plural-exception" arg:"KIND=PLURAL" help:"the plural of a kind in the names of methods (Endpoints=Endpoints)"`
	ExternalApply    map[string]string `key:"externalApplyConfigurations" flag:"external-apply-configuration" arg:"TYPE=PACKAGE" help:"the package that has the apply configuration of a type from outside the inputs"`
	ApplyMarkers     bool              `key:"applyMarkers" help:"leave out the apply configuration and Apply methods of a kind marked +kubebuilder:ac:generate=false"`
	PrefersProtobuf  bool              `key:"prefersProtobuf" help:"speak protobuf by default, which only built-in and aggregated APIs can"`
}

// Makes reports whether a part is generated.
func (o *options) Makes(part string) bool {
	switch {
	case slices.Contains(o.Without, part):
		return false
	case part == fakePart:
		return o.Makes(clientsetPart)
	case part == informersPart:
		return o.Makes(clientsetPart) && o.Makes(listersPart)
	}
	return true
}

// NeighbourFolders are those that hold the parts. The clientset's usual one is always among them, so that it is pruned.
func (o *options) NeighbourFolders() []string {
	top, _, _ := strings.Cut(o.clientsetFolder(), "/")
	if slices.Contains(partFolders, top) || !o.hasValidClientsetDir() {
		return partFolders
	}
	return append([]string{top}, partFolders...)
}

func (o *options) clientsetFolder() string { return path.Join(o.ClientsetDir, o.ClientsetName) }

func (o *options) hasValidClientsetDir() bool {
	top := o.ClientsetDir
	if top == "." {
		top = o.ClientsetName
	}
	isTaken := slices.Contains([]string{listersPart, informersPart, applyPart, typesFolder}, top)
	return top != "" && top == schema.SafeSegment(top) && !isSpecialFolder(top) && !isTaken
}

func (o *options) Generate(in *target.Input) (target.Result, diag.List) {
	if diags := o.check(in); diags.HasErrors() {
		return target.Result{}, diags
	}
	if in.BesideSources {
		return o.generateBeside(in)
	}
	a := &api{options: o, root: in.Module.ImportPath, pos: in.Pos, in: in}
	a.ClientGo = clientGoMinor(in.Module, &a.diags)
	a.readGo()
	typeFiles := a.readSchemas()
	if !a.diags.HasErrors() {
		a.arrange()
	}
	if !a.diags.HasErrors() && o.Makes(applyPart) {
		a.planBuilders()
	}
	if a.diags.HasErrors() {
		return target.Result{}, a.diags
	}
	files := a.render()
	a.diags.Add(staleFiles(in.Neighbours, files)...)
	files = append(files, typeFiles...)
	a.diags.Add(gowriter.MissingModules(in.Module, files)...)
	return target.Result{Files: files}, a.diags
}

func (o *options) check(in *target.Input) (diags diag.List) {
	if in.BesideSources && !o.Makes(applyPart) {
		diags.Add(diag.Errorf(in.Pos, "without an output folder the client is only apply configurations, and those are left out").
			Fix("give %s", in.Option("out", "DIR")).As("no-output-folder"))
	}
	if in.Module == nil && !in.BesideSources {
		diags.Add(diag.Errorf(in.Pos, "the output folder is in no Go module, so its import path is unknown").
			Fix("run `go mod init MODULE` in it or above it").As("no-go-module"))
	}
	if name := o.ClientsetName; name != gowriter.PackageName(name) || name != schema.SafeSegment(name) || isSpecialFolder(name) {
		diags.Add(diag.Errorf(in.Pos, "%q cannot name the clientset's package", name).Fix("use lower-case letters and digits, as in %s", in.Option("clientsetName", "versioned")).As("client-option"))
	}
	if !o.hasValidClientsetDir() {
		diags.Add(diag.Errorf(in.Pos, "the clientset cannot lie in %q", o.clientsetFolder()).
			Fix("name one folder that no other part uses, as in %s", in.Option("clientsetDir", clientsetPart)).As("client-option"))
	}
	if !o.Makes(clientsetPart) && !o.Makes(listersPart) && !o.Makes(applyPart) {
		diags.Add(diag.Errorf(in.Pos, "every part of the client is left out").Fix("keep clientset, listers or applyconfiguration, as with %s", in.Option("without", listValue(in, informersPart))).As("client-option"))
	}
	for kind, plural := range o.PluralExceptions {
		if !token.IsIdentifier(plural) {
			diags.Add(diag.Errorf(in.Pos, "the plural %q of %s is no Go identifier", plural, kind).
				Fix("write it as in a method's name: %s", mapOption(in, "pluralExceptions", "plural-exception", "Endpoints", "Endpoints")).As("client-option"))
		}
	}
	for name, importPath := range o.ExternalApply {
		if t, ok := parseTypeName(name, ""); !ok || t.path == "" || !isImportPath(importPath) {
			diags.Add(diag.Errorf(in.Pos, "%q and %q are not a type and a package", name, importPath).
				Fix("write %s", externalApplyOption(in, "k8s.io/api/core/v1.PodSpec", clientGoConfigurations+"core/v1")).As("client-option"))
		}
	}
	return diags
}

// listValue spells a list of one item for a remedy.
func listValue(in *target.Input, item string) string {
	if in.Pos.File != "" {
		return "[" + item + "]"
	}
	return item
}

// mapOption spells one entry of an option for a remedy. The flag of such an option is in the singular.
func mapOption(in *target.Input, key, flag, name, value string) string {
	if in.Pos.File != "" {
		return in.Option(key, "{"+name+": "+value+"}")
	}
	return "--" + flag + " " + name + "=" + value
}

func externalApplyOption(in *target.Input, name, importPath string) string {
	if in.ControllerGen != nil {
		return "applyconfiguration:externalApplyConfigurations=" + name + "@" + importPath
	}
	return mapOption(in, "externalApplyConfigurations", "external-apply-configuration", name, importPath)
}
