package scaffold

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// reportDeletable lists the scripts and statements in which every call is replaced by an output that passed the trial.
func (p *project) reportDeletable() {
	for _, o := range p.outputs {
		for _, call := range o.from {
			if o.hasFailed || o.isMoved {
				p.replaced[call] = false
			}
		}
	}
	isNeeded, isCarried := map[calls.Lines]bool{}, map[calls.Lines]bool{}
	for i := range p.calls {
		call := &p.calls[i]
		isQuery := call.Stdout == "" && slices.Contains([]string{"dirname", "basename", "pwd", "realpath", "readlink", "source"}, call.Program)
		isNeeded[call.Lines] = isNeeded[call.Lines] || !p.replaced[call] && !isQuery
		isCarried[call.Lines] = isCarried[call.Lines] || slices.ContainsFunc(p.outputs, func(o *output) bool { return slices.Contains(o.from, call) })
	}
	for _, call := range p.calls {
		switch {
		case !isCarried[call.Lines] || isNeeded[call.Lines]:
		case p.isWhollyReplaced(call.Lines.File):
			addLine(&p.Deletable, "%s (the whole script; run `crd2x generate` in its place)", call.Lines.File)
		default:
			addLine(&p.Deletable, "%s (%s)", call.Lines, call.Program)
		}
	}
}

// isWhollyReplaced reports whether a script was read to its end, and does nothing but prepare for calls that are replaced.
func (p *project) isWhollyReplaced(file string) bool {
	if path.Ext(file) != ".sh" || slices.ContainsFunc(p.NotCarried, func(line string) bool { return strings.HasPrefix(line, file+":") }) {
		return false
	}
	for i := range p.calls {
		if call := &p.calls[i]; call.Lines.File == file && !p.replaced[call] && !isPreparation(call) {
			return false
		}
	}
	return true
}

// isPreparation reports whether a call only works out paths, prints progress or installs the generators.
func isPreparation(call *calls.Call) bool {
	harmless := regex(`\A(?:(?:set|echo|printf|ls|test|\[|true|exit|dirname|basename|pwd|realpath|readlink|git rev-parse|go env|go list|go mod download) ` +
		`|go install(?: \S*k8s\.io/(?:code-generator|kube-openapi)/\S+)+\z)`)
	return (call.Stdout == "" || call.Stdout == "/dev/null") && harmless.MatchString(call.Program+" "+strings.Join(call.Args, " "))
}
