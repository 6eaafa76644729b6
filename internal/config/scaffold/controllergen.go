package scaffold

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
)

func (p *project) controllerGenSteps(call *calls.Call) (steps []step) {
	if !slices.ContainsFunc(call.Args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		return nil // only asks for the version or help
	}
	parsed, diags := toolargs.Parse(withoutRemovedOptions(slices.Clone(call.Args)))
	if diags.HasErrors() && !calls.IsKnown(diags[0].Message) {
		p.keepCall(call, "an argument of controller-gen is only known when the line runs")
	} else if diags.HasErrors() {
		p.keepCall(call, "an argument of controller-gen cannot be read: %s", diags[0].Message)
	}
	if len(parsed.Paths) == 0 {
		parsed.Paths = []string{"."}
	}
	for _, called := range parsed.Steps {
		s := step{generator: generatorNamed(called.Name), patterns: p.callPatterns(call, parsed.Paths), header: call.Path(called.Option("headerFile")), year: knownOrEmpty(called.Option("year"))}
		if called.Output.None {
			continue
		}
		switch called.Name {
		case "crd":
			s.settings = crdSettings(called)
		case "rbac":
			s.settings.setText("roleName", knownOrEmpty(called.Option("roleName")))
			s.settings.setText("fileName", knownOrEmpty(called.Option("fileName")))
		case "applyconfiguration":
			s.settings.setMap("externalApplyConfigurations", splitPairs(called.Options["externalApplyConfigurations"], "@"))
		}
		if s.target == "crd" || s.target == "rbac" || s.target == "webhook" {
			s.out = call.Path(filepath.ToSlash(called.Output.Config))
		}
		steps = append(steps, s)
	}
	return steps
}

func crdSettings(called toolargs.Step) (s settings) {
	if length := called.Option("maxDescLen"); !strings.HasPrefix(length, "-") {
		s.set("maxDescLen", length)
	}
	for _, key := range []string{"allowDangerousTypes", "ignoreUnexportedFields"} {
		s.set(key, called.Option(key))
	}
	s.set("preserveUnknownFields", called.Option("deprecatedV1beta1CompatibilityPreserveUnknownFields"))
	if called.Option("generateEmbeddedObjectMeta") == "false" {
		s.set("generateEmbeddedObjectMeta", "false")
	}
	return s
}

// withoutRemovedOptions drops the options of crd that old kubebuilder Makefiles still have.
func withoutRemovedOptions(args []string) []string {
	isRemoved := regex(`^(trivialVersions|preserveUnknownFields)=`).MatchString
	for i, arg := range args {
		if options, ok := strings.CutPrefix(arg, "crd:"); ok {
			args[i] = strings.TrimSuffix("crd:"+strings.Join(slices.DeleteFunc(strings.Split(options, ","), isRemoved), ","), ":")
		}
	}
	return args
}

func asksForEmbeddedMetadata(call *calls.Call) bool {
	return strings.Contains(strings.Join(call.Args, " "), "generateEmbeddedObjectMeta=true")
}
