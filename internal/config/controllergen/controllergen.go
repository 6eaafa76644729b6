// Package controllergen translates controller-gen's command line into outputs.
package controllergen

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
	"github.com/crd2x/crd2x/internal/source"
)

// Flags are the flags beside the arguments.
type Flags struct {
	NoValidate, Fit bool
	Tags            []string
}

const (
	applyGenerator   = "applyconfiguration"
	externalApplyKey = "externalApplyConfigurations"
)

// targetNames has the target of each generator whose name differs.
var targetNames = map[string]string{"object": "deepcopy", applyGenerator: "client"}

// optionKeys has the config key of each option whose name differs.
var optionKeys = map[string]string{"headerFile": "header", "deprecatedV1beta1CompatibilityPreserveUnknownFields": "preserveUnknownFields"}

// optionHints say how to give an option on this command line, for the remedies that name it by its config key.
var optionHints = map[string]string{
	"allowDangerousTypes": "crd:allowDangerousTypes=true", "maxDescLen": "crd:maxDescLen=N", "cutRecursion": "`crd2x crd --cut-recursion`",
}

// Outputs makes an output of each generator.
func Outputs(arguments toolargs.Arguments, flags Flags, targets target.Table) ([]*config.Output, diag.List) {
	if len(arguments.Steps) == 0 {
		return nil, diag.List{diag.Errorf(diag.Pos{}, "no generator is named").Fix("name some of crd, object, rbac, webhook, applyconfiguration and schemapatch").As("controller-gen-argument")}
	}
	var inputs []source.Input
	for _, pattern := range patterns(arguments.Paths) {
		inputs = append(inputs, source.Input{Text: pattern})
	}
	var outputs []*config.Output
	var diags diag.List
	for _, step := range arguments.Steps {
		o := config.NewOutput(targets.Find(cmp.Or(targetNames[step.Name], step.Name)))
		o.Inputs, o.Tags, o.ControllerGen = inputs, flags.Tags, &target.ControllerGen{Spellings: optionHints}
		if step.Option("omitToolVersion") != "true" {
			o.ControllerGen.Version = toolargs.Version
		}
		if step.Name == applyGenerator {
			diags.Add(prepareApply(o, step)...)
		} else {
			setDestination(o, step.Output)
		}
		diags.Add(setOptions(o, step, flags)...)
		outputs = append(outputs, o)
	}
	return outputs, diags
}

// prepareApply sets up the output for applyconfiguration. It sets no folder: as in controller-gen, markers decide where
// these files go, and output rules do not.
func prepareApply(o *config.Output, step toolargs.Step) (diags diag.List) {
	// Every kubebuilder Makefile names this generator, even if the project has no kinds. So the target does not ask for
	// the model up front, and builds it only if a package needs it.
	lazy := *o.Target
	lazy.Needs = target.Needs{Module: true}
	o.Target = &lazy
	o.Year = strconv.Itoa(time.Now().UTC().Year()) // this generator has no option for it
	options := o.Options()
	external := options[slices.IndexFunc(options, func(o *option.Option) bool { return o.Key == externalApplyKey })]
	for _, entry := range step.Options[externalApplyKey] {
		if !strings.Contains(entry, "@") || external.Set(strings.Replace(entry, "@", "=", 1)) != nil {
			diags.Add(diag.Errorf(diag.Pos{}, "%s:%s cannot be %q", step.Name, externalApplyKey, entry).
				Fix("write k8s.io/api/core/v1.PodSpec@k8s.io/client-go/applyconfigurations/core/v1").As("controller-gen-argument"))
		}
	}
	return diags
}

func setDestination(o *config.Output, rule toolargs.Output) {
	switch {
	case rule.Stdout:
		o.Out, o.Sink = ".", config.Stdout
	case rule.None:
		o.Out, o.Sink = ".", config.Nowhere
	case o.Target.BesideSources:
		o.Out = source.Resolve(".", rule.Code)
	default:
		o.Out = source.Resolve(".", rule.Config)
	}
}

func setOptions(o *config.Output, step toolargs.Step, flags Flags) (diags diag.List) {
	if slices.ContainsFunc(step.Options["crdVersions"], func(version string) bool { return version != "v1" }) {
		diags.Add(diag.Errorf(diag.Pos{}, "crdVersions can only be v1").Fix("remove it: no API server since Kubernetes 1.22 takes another").As("controller-gen-argument"))
	}
	values := map[string]string{"noValidate": strconv.FormatBool(flags.NoValidate), "fit": strconv.FormatBool(flags.Fit), "generateEmbeddedObjectMeta": "false"}
	for name := range step.Options {
		values[cmp.Or(optionKeys[name], name)] = step.Option(name)
	}
	delete(values, externalApplyKey)                  // a list, which prepareApply has set
	if strings.HasPrefix(values["maxDescLen"], "-") { // controller-gen then cuts nothing
		delete(values, "maxDescLen")
	}
	for _, option := range o.Options() {
		value, isGiven := values[option.Key]
		if !isGiven {
			continue
		}
		if option.IsPath {
			value = source.Resolve(".", value)
		}
		if err := option.Set(value); err != nil {
			diags.Add(diag.Errorf(diag.Pos{}, "%s:%s cannot be %q", step.Name, option.Key, value).Fix("%v", err).As("controller-gen-argument"))
		}
	}
	return diags
}

// patterns gives paths the meaning that they have to controller-gen: a file stands for its package, and ... after a
// folder enters the modules below it.
func patterns(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	var all []string
	for _, pattern := range paths {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
		if info, err := os.Stat(pattern); err == nil && !info.IsDir() && path.Ext(pattern) == ".go" {
			pattern = asFolder(path.Dir(pattern))
		}
		all = append(all, pattern)
		if folder, ok := strings.CutSuffix(pattern, "/..."); ok && (pattern[0] == '.' || filepath.IsAbs(pattern)) {
			all = append(all, nestedModules(folder)...)
		}
	}
	return all
}

func asFolder(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return "./" + name
}

func nestedModules(folder string) (patterns []string) {
	top := filepath.Clean(folder)
	for _, module := range source.Modules(top, false) {
		if module != top {
			patterns = append(patterns, asFolder(filepath.ToSlash(module)+"/..."))
		}
	}
	return patterns
}
