package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

func (p *project) kubeCodegenSteps(call *calls.Call, function string) (steps []step) {
	f := parseFlags(call.Args)
	var trees []string
	for _, tree := range f.list("", "input-pkg-root") {
		trees = append(trees, path.Join(tree, f.value("one-input-api"), "..."))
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
		addIf(f.value("with-watch") != "", "lister-gen", "informer-gen")
		addIf(f.value("with-applyconfig") != "", "applyconfiguration-gen")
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
			s.out = cmp.Or(call.Path(f.value("output-dir")), p.folderOfImport(f.value("output-pkg", "output-pkg-root")))
			s.nameClientset(f.value("versioned-name"))
			switch folder := f.value(s.part+"-name", strings.TrimSuffix(s.part, "uration")+"-name"); {
			case folder == "" || folder == s.part:
			case s.part == "clientset" && calls.IsKnown(folder):
				s.settings.setText("clientsetDir", folder)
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
		p.keepCall(call, "the arguments of %s cannot be read", call.Program)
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
		packages = append(packages, path.Join(f.value("input-base"), input))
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
		s.nameClientset(cmp.Or(f.value("clientset-name", "n"), "internalclientset"))
		if f.value("fake-clientset") == "false" {
			s.settings.set("without", "[fake]")
		}
	}
	return []step{s}
}
