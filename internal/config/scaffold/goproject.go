package scaffold

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// project is a config in the making.
type project struct {
	*survey
	Config
	file    string
	targets target.Table
	calls   []calls.Call
	// replaced says of each call of a generator whether the config does all that it did.
	replaced map[*calls.Call]bool
	// callOf has a call for each target that has one, even if it could not be carried over.
	callOf map[string]*calls.Call
	// calledLicence has the header that a target's call names, also where the call could not be carried over.
	calledLicence map[string]settings
}

// goProject builds the config for a repository with Go API types. The config generates what the old generators did, in
// the same places.
func (p *project) goProject() {
	p.Found = "a kubebuilder project"
	if len(p.genclient) > 0 && !p.exists("PROJECT") {
		p.Found = "a code-generator project"
	}
	p.readCalls()
	for i := range p.calls {
		for _, s := range p.stepsOf(&p.calls[i]) {
			p.addOutputFor(&p.calls[i], s)
		}
	}
	p.addUncalled()
	p.complete()
	p.offers = append(p.offers, typeScriptOutput("web/src/k8s"), &output{target: "docs", out: "docs/api"})
	results := p.try()
	for range 2 { // one setting can reveal the need for another
		changed := p.matchCommitted(results)
		if !changed {
			break
		}
		results = p.try()
	}
	p.Trial = p.compare(results)
	p.reportPostProcessing()
	p.reportDeletable()
}

func (p *project) readCalls() {
	reader := calls.Reader{Files: os.DirFS(p.root), Tools: tools()}
	reader.Makefile(".")
	namesGenerator := regex(`(?i)(?:controller|deepcopy|client|register|conversion|defaulter|openapi)[-_]gen|kube::codegen|generate-(?:internal-)?groups`).MatchString
	for _, name := range p.goGenerate {
		if text := p.read(name); namesGenerator(text) || regex(`^//go:generate .*\.sh\b`).MatchString(text) {
			reader.GoGenerate(name)
		}
	}
	for _, name := range p.scripts {
		if namesGenerator(p.read(name)) && !strings.HasPrefix(path.Base(name), "verify") && !slices.Contains(tools(), path.Base(name)) {
			reader.Script(name)
		}
	}
	p.calls, p.Read, p.NotCarried = reader.Calls, reader.Read, reader.Unread
}

// keepCall records why a call is still needed.
func (p *project) keepCall(call *calls.Call, format string, args ...any) {
	p.replaced[call] = false
	addLine(&p.NotCarried, "%s: "+format, append([]any{call.Lines}, args...)...)
}

// noteGuess tells the user of a setting that was inferred, and why.
func (p *project) noteGuess(o *output, format string, args ...any) {
	addLine(&p.Guessed, "%s: "+format, append([]any{strings.TrimSpace(o.target + " " + o.out)}, args...)...)
}
