package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
	"github.com/crd2x/crd2x/internal/yamltext"
)

// hasPeers reports whether an output names packages by import path, which only its own module may be able to resolve.
func (o *output) hasPeers() bool { return o.target == "conversion" || o.target == "defaults" }

// versions lists the API packages that are no internal version.
func (s *survey) versions() []string {
	return slices.DeleteFunc(sorted(s.apis), func(folder string) bool {
		return !slices.Contains(s.kubebuilder, folder) && !pattern(`^v\d`).MatchString(path.Base(folder))
	})
}

// readPeers reads the packages in which conversion-gen and defaulter-gen also look for functions.
func readPeers(s *step, f flags) {
	peers := f.list("extra-peer-dirs")
	if s.target == "conversion" { // gen_helpers does not pass its flag on to defaulter-gen
		peers = append(peers, f.list("extra-peer-dir")...)
	}
	if calls.IsKnown(strings.Join(peers, " ")) {
		s.settings.list("extraPeers", peers)
	} else {
		s.unsupported = append(s.unsupported, "a peer package that is only known when the line runs")
	}
	if f.one("base-peer-dirs") != "" {
		s.unsupported = append(s.unsupported, "--base-peer-dirs")
	}
}

func (p *project) readOpenAPIFlags(s *step, call *calls.Call, f flags) {
	s.settings.set("format", "go")
	s.out = cmp.Or(call.Path(f.one("output-dir")), p.folderOfImport(f.one("output-pkg", "output-package", "p")))
	if root := p.folderOfImport(f.one("output-pkg-root")); s.out == "" && root != "" {
		s.out = path.Join(root, "openapi")
	}
	switch report := f.one("report-filename", "r"); {
	case report == "" || report == "-" || report == "/dev/null":
	case call.Path(report) == "":
		p.keep(call, "cannot tell where in the repository the report of violations goes; in the config, that is `report`")
	default:
		s.settings.text("report", call.Path(report))
	}
	switch name := known(f.one("output-model-name-file")); {
	case name == "" && len(p.modelNamed) > 0:
		s.settings.set("modelNameFile", `""`)
	case name != "zz_generated.model_name.go":
		s.settings.text("modelNameFile", name)
	}
}

// generatedOpenAPI lists the committed files of definitions.
func (s *survey) generatedOpenAPI() []string {
	return slices.DeleteFunc(s.generatedBy("openapi"), func(name string) bool { return !strings.Contains(s.read(name), "\nfunc GetOpenAPIDefinitions(") })
}

// splitForeign sets apart the import paths of other modules.
func (s *survey) splitForeign(packages []string) (own, foreign []string) {
	for _, name := range packages {
		host, _, _ := strings.Cut(name, "/")
		if strings.Index(host, ".") > 0 && calls.IsKnown(name) && s.folderOfImport(name) == "" && !s.exists(host) {
			foreign = append(foreign, name)
		} else {
			own = append(own, name)
		}
	}
	return own, foreign
}

// noteLintRules says what becomes of --lint-rules, which changes no output.
func (p *project) noteLintRules(call *calls.Call, f flags) {
	for _, rule := range f.list("lint-rules") {
		switch rule {
		case "known-tags-only":
			addLine(&p.Guessed, "%s: `crd2x lint` does the work of the lint rule %s", call.Lines.File, rule)
		default:
			addLine(&p.Guessed, "%s: the lint rule %s is dropped; it changes no generated file", call.Lines.File, cmp.Or(known(rule), "in a variable"))
		}
	}
}

func (s *settings) list(key string, items []string) {
	var lines string
	for _, item := range items {
		lines += "\n  - " + yamltext.Block(item)
	}
	s.set(key, lines)
}
