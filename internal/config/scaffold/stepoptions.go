package scaffold

import (
	"cmp"
	"path"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// codeGeneratorStep reads the flags that code-generator's programs and scripts share.
func (p *project) codeGeneratorStep(call *calls.Call, name string, f flags) step {
	s := step{generator: generatorNamed(name), header: call.Path(f.value("boilerplate", "go-header-file", "h"))}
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
	s.settings.setMap("pluralExceptions", splitPairs(f.list("plural-exceptions"), ":"))
	s.settings.setMap("externalApplyConfigurations", splitPairs(f.list("external-applyconfigurations", "applyconfig-externals"), ":"))
	s.settings.set("prefersProtobuf", knownOrEmpty(f.value("prefers-protobuf")))
	for _, flag := range []string{"single-directory", "clientset-api-path", "clientset-only", "included-types-overrides"} {
		if f.value(flag) != "" {
			s.unsupported = append(s.unsupported, "--"+flag)
		}
	}
}

func (s *step) nameClientset(name string) {
	if name != "versioned" {
		s.settings.setText("clientsetName", knownOrEmpty(name))
	}
}

// readPeers reads the packages in which conversion-gen and defaulter-gen also look for functions.
func readPeers(s *step, f flags) {
	peers := f.list("extra-peer-dirs")
	if s.target == "conversion" { // gen_helpers does not pass its flag on to defaulter-gen
		peers = append(peers, f.list("extra-peer-dir")...)
	}
	if calls.IsKnown(strings.Join(peers, " ")) {
		s.settings.setList("extraPeers", peers)
	} else {
		s.unsupported = append(s.unsupported, "a peer package that is only known when the line runs")
	}
	if f.value("base-peer-dirs") != "" {
		s.unsupported = append(s.unsupported, "--base-peer-dirs")
	}
}

func (p *project) readOpenAPIFlags(s *step, call *calls.Call, f flags) {
	s.settings.set("format", "go")
	s.out = cmp.Or(call.Path(f.value("output-dir")), p.folderOfImport(f.value("output-pkg", "output-package", "p")))
	if root := p.folderOfImport(f.value("output-pkg-root")); s.out == "" && root != "" {
		s.out = path.Join(root, "openapi")
	}
	switch report := f.value("report-filename", "r"); {
	case report == "" || report == "-" || report == "/dev/null":
	case call.Path(report) == "":
		p.keepCall(call, "cannot tell where in the repository the report of violations goes; in the config, that is `report`")
	default:
		s.settings.setText("report", call.Path(report))
	}
	switch name := knownOrEmpty(f.value("output-model-name-file")); {
	case name == "" && len(p.modelNamed) > 0:
		s.settings.set("modelNameFile", `""`)
	case name != "zz_generated.model_name.go":
		s.settings.setText("modelNameFile", name)
	}
}

// noteLintRules says what becomes of --lint-rules, which changes no output.
func (p *project) noteLintRules(call *calls.Call, f flags) {
	for _, rule := range f.list("lint-rules") {
		switch rule {
		case "known-tags-only":
			addLine(&p.Guessed, "%s: `crd2x lint` does the work of the lint rule %s", call.Lines.File, rule)
		default:
			addLine(&p.Guessed, "%s: the lint rule %s is dropped; it changes no generated file", call.Lines.File, cmp.Or(knownOrEmpty(rule), "in a variable"))
		}
	}
}
