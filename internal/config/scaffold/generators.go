package scaffold

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
)

// generator is a program of code-generator, or a generator of controller-gen.
type generator struct {
	// target is "" if crd2x has no counterpart. part is the folder that it writes in a client.
	name, target, part string
}

var generators = []generator{
	{name: "object", target: "deepcopy"},
	{name: "crd", target: "crd"},
	{name: "rbac", target: "rbac"},
	{name: "webhook", target: "webhook"},
	{name: "applyconfiguration", target: "client"},
	{name: "schemapatch"},
	{name: "deepcopy-gen", target: "deepcopy"},
	{name: "register-gen", target: "register"},
	{name: "client-gen", target: "client", part: "clientset"},
	{name: "lister-gen", target: "client", part: "listers"},
	{name: "informer-gen", target: "client", part: "informers"},
	{name: "applyconfiguration-gen", target: "client", part: "applyconfiguration"},
	{name: "conversion-gen", target: "conversion"},
	{name: "defaulter-gen", target: "defaults"},
	{name: "openapi-gen", target: "openapi"},
	{name: "validation-gen"},
}

func generatorNamed(name string) generator {
	if at := slices.IndexFunc(generators, func(g generator) bool { return g.name == name }); at >= 0 {
		return generators[at]
	}
	return generator{name: name}
}

// tools are the programs to look for in scripts.
func tools() []string {
	names := []string{"controller-gen", "generate-groups.sh", "generate-internal-groups.sh", "kustomize", "kubectl", "yq", "sed"}
	for _, g := range generators {
		if strings.HasSuffix(g.name, "-gen") {
			names = append(names, g.name)
		}
	}
	return names
}

// step is one generator's share of a call. Its paths start at the top, and are empty where they are unknown.
type step struct {
	generator
	patterns     []string
	out          string
	header, year string
	settings     settings
	// foreign are the inputs in other modules.
	foreign []string
	// unsupported names the options that crd2x has no counterpart for.
	unsupported []string
}

// stepsOf is empty for a call that generates nothing.
func (p *project) stepsOf(call *calls.Call) []step {
	switch call.Program {
	case "controller-gen":
		return p.controllerGenSteps(call)
	case "generate-groups.sh", "generate-internal-groups.sh":
		return p.groupsSteps(call)
	}
	if function, ok := strings.CutPrefix(call.Program, "kube::codegen::gen_"); ok {
		return p.kubeCodegenSteps(call, function)
	}
	if strings.HasSuffix(call.Program, "-gen") && slices.Contains(tools(), call.Program) {
		return p.singleSteps(call)
	}
	return nil
}

func (p *project) controllerGenSteps(call *calls.Call) (steps []step) {
	if !slices.ContainsFunc(call.Args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) {
		return nil // only asks for the version or help
	}
	parsed, diags := toolargs.Parse(withoutRemovedOptions(slices.Clone(call.Args)))
	if diags.HasErrors() && !calls.IsKnown(diags[0].Message) {
		p.keep(call, "an argument of controller-gen is only known when the line runs")
	} else if diags.HasErrors() {
		p.keep(call, "an argument of controller-gen cannot be read: %s", diags[0].Message)
	}
	if len(parsed.Paths) == 0 {
		parsed.Paths = []string{"."}
	}
	for _, called := range parsed.Steps {
		s := step{generator: generatorNamed(called.Name), patterns: p.callPatterns(call, parsed.Paths), header: call.Path(called.Option("headerFile")), year: known(called.Option("year"))}
		if called.Output.None {
			continue
		}
		switch called.Name {
		case "crd":
			s.settings = crdSettings(called)
		case "rbac":
			s.settings.text("roleName", known(called.Option("roleName")))
			s.settings.text("fileName", known(called.Option("fileName")))
		case "applyconfiguration":
			s.settings.pairs("externalApplyConfigurations", splitPairs(called.Options["externalApplyConfigurations"], "@"))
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
	isRemoved := pattern(`^(trivialVersions|preserveUnknownFields)=`).MatchString
	for i, arg := range args {
		if options, ok := strings.CutPrefix(arg, "crd:"); ok {
			args[i] = strings.TrimSuffix("crd:"+strings.Join(slices.DeleteFunc(strings.Split(options, ","), isRemoved), ","), ":")
		}
	}
	return args
}

// known is a value from a script, or "" if part of it is unknown.
func known(value string) string {
	if !calls.IsKnown(value) {
		return ""
	}
	return value
}

func splitPairs(entries []string, separator string) map[string]string {
	pairs := map[string]string{}
	for _, entry := range entries {
		if name, value, ok := strings.Cut(known(entry), separator); ok {
			pairs[name] = value
		}
	}
	return pairs
}

// flags has the values of a call's flags, by their names without dashes. The operands are under "".
type flags map[string][]string

func parseFlags(args []string) flags {
	isSwitch := pattern(`^(with-\w+|prefers-protobuf|update-report|fake-clientset|clientset-only|single-directory|skip-unsafe|verify-only|logtostderr|alsologtostderr)$`).MatchString
	f := flags{}
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case !strings.HasPrefix(args[i], "-"):
			name, value = "", args[i]
		case hasValue:
		case isSwitch(name) || i+1 == len(args):
			value = "true"
		default:
			i++
			value = args[i]
		}
		f[name] = append(f[name], value)
	}
	return f
}

// one is the value of the first of the flags that is given.
func (f flags) one(names ...string) string {
	for _, name := range names {
		if values := f[name]; len(values) > 0 {
			return values[len(values)-1]
		}
	}
	return ""
}

func (f flags) list(names ...string) (items []string) {
	for _, name := range names {
		items = append(items, strings.FieldsFunc(strings.Join(f[name], ","), func(r rune) bool { return r == ',' })...)
	}
	return items
}

// codeGeneratorStep reads the flags that code-generator's programs and scripts share.
func (p *project) codeGeneratorStep(call *calls.Call, name string, f flags) step {
	s := step{generator: generatorNamed(name), header: call.Path(f.one("boilerplate", "go-header-file", "h"))}
	p.noteLintRules(call, f)
	switch s.target {
	case "client":
		readClientFlags(&s, f)
	case "conversion", "defaults":
		readPeers(&s, f)
	case "openapi":
		p.readOpenAPIFlags(&s, call, f)
	}
	return s
}

func readClientFlags(s *step, f flags) {
	s.settings.pairs("pluralExceptions", splitPairs(f.list("plural-exceptions"), ":"))
	s.settings.pairs("externalApplyConfigurations", splitPairs(f.list("external-applyconfigurations", "applyconfig-externals"), ":"))
	s.settings.set("prefersProtobuf", known(f.one("prefers-protobuf")))
	for _, flag := range []string{"single-directory", "clientset-api-path", "clientset-only", "included-types-overrides"} {
		if f.one(flag) != "" {
			s.unsupported = append(s.unsupported, "--"+flag)
		}
	}
}

func (s *step) nameClientset(name string) {
	if name != "versioned" {
		s.settings.text("clientsetName", known(name))
	}
}

func (p *project) kubeCodegenSteps(call *calls.Call, function string) (steps []step) {
	f := parseFlags(call.Args)
	var trees []string
	for _, tree := range f.list("", "input-pkg-root") {
		trees = append(trees, path.Join(tree, f.one("one-input-api"), "..."))
	}
	patterns := p.callPatterns(call, trees)
	names := []string{function + "-gen"}
	addIf := func(isRun bool, more ...string) {
		if isRun {
			names = append(names, more...)
		}
	}
	switch function {
	case "helpers":
		names = []string{"deepcopy-gen"}
		addIf(len(matching(p.converted, patterns)) > 0, "conversion-gen")
		addIf(len(matching(p.defaulted, patterns)) > 0, "defaulter-gen")
		addIf(len(matching(p.validated, patterns)) > 0, "validation-gen")
	case "client":
		addIf(f.one("with-watch") != "", "lister-gen", "informer-gen")
		addIf(f.one("with-applyconfig") != "", "applyconfiguration-gen")
	}
	for _, name := range names {
		s := p.codeGeneratorStep(call, name, f)
		s.patterns = patterns
		if s.target == "openapi" {
			own, foreign := p.splitForeign(f.list("extra-pkgs"))
			s.foreign = foreign
			if extra := p.callPatterns(call, own); len(extra) == len(own) && patterns != nil {
				s.patterns = slices.Concat(patterns, extra)
			} else {
				s.patterns = nil
			}
		}
		if s.target == "client" {
			s.out = cmp.Or(call.Path(f.one("output-dir")), p.folderOfImport(f.one("output-pkg", "output-pkg-root")))
			s.nameClientset(f.one("versioned-name"))
			switch folder := f.one(s.part+"-name", strings.TrimSuffix(s.part, "uration")+"-name"); {
			case folder == "" || folder == s.part:
			case s.part == "clientset" && calls.IsKnown(folder):
				s.settings.text("clientsetDir", folder)
			default:
				s.unsupported = append(s.unsupported, "the folder name "+folder)
			}
		}
		steps = append(steps, s)
	}
	return steps
}

// groupsSteps reads `generate-groups.sh GENERATORS OUTPUT_PACKAGE APIS_PACKAGE "GROUP:VERSION,..."`.
func (p *project) groupsSteps(call *calls.Call) (steps []step) {
	f := parseFlags(call.Args)
	operands := f[""]
	if len(operands) < 4 {
		p.keep(call, "the arguments of %s cannot be read", call.Program)
		return nil
	}
	names, apis := operands[0], operands[2]
	if names == "all" {
		names = "deepcopy,client,lister,informer"
	}
	groups := operands[3]
	if call.Program == "generate-internal-groups.sh" && len(operands) > 4 {
		apis, groups = operands[3], operands[4]
	}
	var packages []string
	for _, entry := range strings.Fields(groups) {
		group, versions, _ := strings.Cut(entry, ":")
		for version := range strings.SplitSeq(versions, ",") {
			packages = append(packages, path.Join(apis, group, version))
		}
	}
	for name := range strings.SplitSeq(names, ",") {
		s := p.codeGeneratorStep(call, name+"-gen", f)
		s.patterns = p.callPatterns(call, packages)
		if s.target == "client" {
			s.out = p.folderOfImport(operands[1])
		}
		steps = append(steps, s)
	}
	return steps
}

func (p *project) singleSteps(call *calls.Call) []step {
	f := parseFlags(call.Args)
	packages := f.list("", "input-dirs", "i")
	for _, input := range f.list("input") {
		packages = append(packages, path.Join(f.one("input-base"), input))
	}
	if len(packages) == 0 {
		return nil
	}
	s := p.codeGeneratorStep(call, call.Program, f)
	if s.target == "openapi" {
		packages, s.foreign = p.splitForeign(packages)
	}
	s.patterns = p.callPatterns(call, packages)
	if folder := p.partFolder(call); folder != "" && s.part != "" {
		s.out = path.Dir(folder)
		switch {
		case path.Base(folder) == s.part:
		case s.part == "clientset":
			p.placeClientset(&s, folder)
		default:
			s.unsupported = append(s.unsupported, "the folder "+folder)
		}
	}
	if s.part == "clientset" {
		s.nameClientset(cmp.Or(f.one("clientset-name", "n"), "internalclientset"))
		if f.one("fake-clientset") == "false" {
			s.settings.set("without", "[fake]")
		}
	}
	return []step{s}
}

func asksForEmbeddedMetadata(call *calls.Call) bool {
	return strings.Contains(strings.Join(call.Args, " "), "generateEmbeddedObjectMeta=true")
}
