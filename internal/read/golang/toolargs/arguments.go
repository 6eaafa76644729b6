// Package toolargs parses controller-gen's command line, which is written as markers are, and prints its help.
package toolargs

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/deepcopy"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/rbac"
	"sigs.k8s.io/controller-tools/pkg/schemapatcher"
	"sigs.k8s.io/controller-tools/pkg/webhook"

	"github.com/crd2x/crd2x/internal/diag"
)

// Version is the release of controller-gen that crd2x is built on, and that its CRDs therefore name.
const Version = "v0.23.0"

// generator is a struct with the options of one of controller-gen's generators.
type generator interface {
	RegisterMarkers(into *markers.Registry) error
}

var generators = map[string]generator{
	"crd": crd.Generator{}, "object": deepcopy.Generator{}, "rbac": rbac.Generator{},
	"webhook": webhook.Generator{}, "schemapatch": schemapatcher.Generator{}, "applyconfiguration": ApplyConfiguration{},
}

var outputRules = map[string]genall.OutputRule{
	"dir": genall.OutputToDirectory(""), "artifacts": genall.OutputArtifacts{}, "stdout": genall.OutputToStdout, "none": genall.OutputToNothing,
}

// registry defines the arguments, which are written as markers are.
var registry = sync.OnceValue(func() *markers.Registry {
	all := &markers.Registry{}
	define := func(name string, value any) {
		definition := markers.Must(markers.MakeDefinition(name, markers.DescribesPackage, value))
		_ = all.Register(definition) // it fails only for an unknown target
		if described, ok := value.(genall.HasHelp); ok {
			all.AddHelp(definition, described.Help())
		}
	}
	define("paths", genall.InputPaths(nil))
	for name, generator := range generators {
		define(name, generator)
	}
	for ruleName, rule := range outputRules {
		define("output:"+ruleName, rule)
		for name := range generators {
			define("output:"+name+":"+ruleName, rule)
		}
	}
	return all
})

// Arguments are a parsed command line.
type Arguments struct {
	Paths []string
	// Steps are the generators, in the order given.
	Steps []Step
}

// Step is one generator with its options, and where its files go.
type Step struct {
	Name string
	// Options has those that were given, by their names. Only a list has several values.
	Options map[string][]string
	Output  Output
}

// Option is the first value of an option, or "".
func (s Step) Option(name string) string {
	if len(s.Options[name]) == 0 {
		return ""
	}
	return s.Options[name][0]
}

// Output is an output rule.
type Output struct {
	Stdout, None bool
	// Config is the folder for manifests. Code is that for Go files, or "" if they go beside their sources.
	Config, Code string
}

func outputOf(rule genall.OutputRule) Output {
	switch rule := rule.(type) {
	case genall.OutputToDirectory:
		return Output{Config: filepath.Clean(string(rule)), Code: filepath.Clean(string(rule))}
	case genall.OutputArtifacts:
		return Output{Config: filepath.Clean(string(rule.Config)), Code: string(rule.Code)}
	}
	return Output{Stdout: rule == genall.OutputToStdout, None: rule != genall.OutputToStdout}
}

func optionsOf(name string, given generator) map[string][]string {
	options := map[string][]string{}
	for option, field := range registry().Lookup("+"+name, markers.DescribesPackage).FieldNames {
		switch value := reflect.ValueOf(given).FieldByName(field); {
		case value.IsZero():
		case value.Kind() == reflect.Slice:
			options[option] = value.Interface().([]string)
		default:
			options[option] = []string{fmt.Sprint(reflect.Indirect(value))}
		}
	}
	return options
}

// Parse reads controller-gen's arguments. Beside any errors it returns all that it understood.
func Parse(args []string) (Arguments, diag.List) {
	var parsed Arguments
	var diags diag.List
	has := func(name string) bool {
		return slices.ContainsFunc(parsed.Steps, func(s Step) bool { return s.Name == name })
	}
	rules := map[string]genall.OutputRule{} // by generator, and the default under ""
	for _, arg := range args {
		name, value, faults := parseArgument(strings.TrimPrefix(arg, "+"))
		diags.Add(faults...)
		switch value := value.(type) {
		case genall.InputPaths:
			parsed.Paths = append(parsed.Paths, value...)
		case generator:
			if has(name) {
				diags.Add(diag.Errorf(diag.Pos{}, "the %s generator is named twice", name).Fix("join its options with commas").As("controller-gen-argument"))
			}
			parsed.Steps = append(parsed.Steps, Step{Name: name, Options: optionsOf(name, value)})
		case genall.OutputRule:
			rules[strings.Trim(name[len("output"):strings.LastIndex(name, ":")], ":")] = value
		}
	}
	for i, step := range parsed.Steps {
		parsed.Steps[i].Output = Output{Config: filepath.Join("config", step.Name)}
		for _, owner := range []string{"", step.Name} {
			if rule, ok := rules[owner]; ok {
				parsed.Steps[i].Output = outputOf(rule)
			}
		}
	}
	for name := range rules {
		if name != "" && !has(name) && !diags.HasErrors() {
			diags.Add(diag.Errorf(diag.Pos{}, "there is an output rule for %s, but that generator is not named", name).Fix("add the argument %s", name).As("controller-gen-argument"))
		}
	}
	return parsed, diags
}

func parseArgument(arg string) (name string, value any, diags diag.List) {
	fail := func(err error, remedy string) (string, any, diag.List) {
		return "", nil, diag.List{diag.Errorf(diag.Pos{}, "%v", err).Fix("%s", remedy).As("controller-gen-argument")}
	}
	word := arg[:strings.IndexAny(arg+":", ":=")]
	definition := registry().Lookup("+"+arg, markers.DescribesPackage)
	if definition == nil {
		names := slices.Sorted(maps.Keys(generators))
		remedy := "the arguments are " + strings.Join(names, ", ") + ", paths=PATTERN and output:[GENERATOR:]dir|artifacts|stdout|none"
		if word != "output" {
			remedy = diag.DidYouMean(word, append(names, "paths"), remedy)
		}
		return fail(fmt.Errorf("controller-gen has no argument %q", arg), remedy)
	}
	value, err := definition.Parse("+" + arg)
	if err != nil {
		remedy := "quote a value that has a colon, a comma or a backslash: paths='\"C:/api\"'"
		if options := slices.Sorted(maps.Keys(definition.Fields)); !definition.AnonymousField() {
			remedy = "the options of " + definition.Name + " are " + strings.Join(options, ", ")
		}
		return fail(fmt.Errorf("cannot read %q: %w", arg, err), remedy)
	}
	return definition.Name, value, nil
}
