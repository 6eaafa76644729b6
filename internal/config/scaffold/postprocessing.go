package scaffold

import (
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// replacingOption names the option that does what a program does to generated manifests, or "" for any other program.
func replacingOption(call *calls.Call) string {
	line := strings.Join(call.Args, " ")
	switch call.Program {
	case "yq", "sed", "perl", "awk", "jq":
		switch {
		case strings.Contains(line, "{{"):
			return "`helm: true`"
		case strings.Contains(line, ".metadata.labels"):
			return "`labels`"
		case regex(`(?:^|[ '"(])\.metadata\.annotations`).MatchString(line):
			return "`annotations`"
		}
		return "`patches`"
	case "mv":
		return "`fileName` or `out`"
	case "cp", "rsync":
		return "a second output with its own `out`"
	case "cat":
		if regex(`(?i)notice|licen[cs]e|header|boilerplate`).MatchString(line) {
			return "`header`"
		}
		return "a second output whose `fileName` has no placeholder"
	case "rm":
		if strings.HasSuffix(line, ".yaml") && !strings.Contains(line, "*") {
			return "`exclude`"
		}
	case "kustomize", "kubectl":
		if strings.HasPrefix(line, "build ") || strings.HasPrefix(line, "kustomize ") {
			return "`patches` with a `fileName`, or the kustomization.yaml as an input"
		}
	}
	return ""
}

// removerOf finds the call that deletes a file by its name, or nil.
func (p *project) removerOf(file string) *calls.Call {
	for i, call := range p.calls {
		if call.Program == "rm" && slices.ContainsFunc(call.Args, func(arg string) bool { return call.Path(arg) == file }) {
			return &p.calls[i]
		}
	}
	return nil
}

func afterFlags(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

// reportPostProcessing finds the calls that change or copy generated files, and those that work on such copies.
func (p *project) reportPostProcessing() {
	var manifests []string
	for _, o := range slices.Concat(p.outputs, p.offers) {
		if o.target == "crd" && len(o.packages) > 0 {
			manifests = append(manifests, o.out)
		}
	}
	for i := range p.calls {
		if call := &p.calls[i]; call.Program == "controller-gen" {
			for _, arg := range call.Args {
				if found := regex(`^output:crd:[\w:]+=(.*)`).FindStringSubmatch(arg); found != nil {
					manifests = append(manifests, call.Path(found[1]))
				}
			}
		}
	}
	for i := range p.calls {
		call := &p.calls[i]
		option := replacingOption(call)
		if option == "" || p.replaced[call] {
			continue
		}
		if copied := p.outputThatCopies(call); copied != nil {
			copied.from = append(copied.from, call)
			p.replaced[call] = true
			manifests = append(manifests, copied.out)
			continue
		}
		isBuild := call.Program == "kustomize" || call.Program == "kubectl"
		if touched := touchedBy(call, manifests, isBuild); touched != "" && (!isBuild || call.Stdout != "" || slices.Contains(call.Args, "-o")) {
			if !p.keepsCommittedFiles(call, touched) {
				p.reportEdit(call, call.Program+" works on "+touched+"; in the config, that is "+option)
			}
			manifests = append(manifests, call.Path(destination(call)))
		} else if touched := p.otherOutputTouchedBy(call); touched != "" && !isBuild && call.Program != "cat" && call.Program != "cp" {
			addLine(&p.NotCarried, "%s: %s works on %s; `crd2x check` fails if it changes a generated file, which `templates` can do instead", call.Lines, call.Program, touched)
		}
	}
}

// destination is the file or folder that a call writes, or "" if it edits in place or prints.
func destination(call *calls.Call) string {
	operands := afterFlags(call.Args)
	switch at := slices.Index(call.Args, "-o"); {
	case slices.Contains([]string{"cp", "mv", "rsync"}, call.Program) && len(operands) > 1:
		return operands[len(operands)-1]
	case (call.Program == "kustomize" || call.Program == "kubectl") && at >= 0 && at+1 < len(call.Args):
		return call.Args[at+1]
	}
	return call.Stdout
}

// outputThatCopies finds the output that does all that a cp of another output's CRDs does, or nil.
func (p *project) outputThatCopies(call *calls.Call) *output {
	operands := afterFlags(call.Args)
	if call.Program != "cp" || len(operands) < 2 {
		return nil
	}
	for _, o := range p.outputs {
		isOther := func(source string) bool {
			name := call.Path(source)
			return path.Dir(name) != o.copyOf || !slices.Contains(p.crdFiles, name) && !strings.Contains(path.Base(name), "*")
		}
		if o.copyOf != "" && call.Path(destination(call)) == o.out && !slices.ContainsFunc(operands[:len(operands)-1], isOther) {
			return o
		}
	}
	return nil
}

// keepsCommittedFiles reports whether a call leaves the committed files alone, as the steps of a test, release or
// clean-up do. Such a call goes on working, so the config need not replace it.
func (p *project) keepsCommittedFiles(call *calls.Call, touched string) bool {
	if len(p.generatedCRDs) == 0 || call.Program == "mv" {
		return false
	}
	if call.Program == "rm" {
		return !p.exists(touched)
	}
	written := call.Path(destination(call))
	return written != "" && !p.exists(written)
}

// reportEdit reports a call that edits generated files. If the last entry has the same text and file, it only adds the
// call's lines to that entry.
func (p *project) reportEdit(call *calls.Call, text string) {
	if last := len(p.NotCarried) - 1; last >= 0 && strings.HasPrefix(p.NotCarried[last], call.Lines.File+":") {
		if places, isSame := strings.CutSuffix(p.NotCarried[last], ": "+text); isSame {
			if lines := strings.TrimPrefix(call.Lines.String(), call.Lines.File+":"); !strings.HasSuffix(places, lines) {
				p.NotCarried[last] = places + ", " + lines + ": " + text
			}
			return
		}
	}
	addLine(&p.NotCarried, "%s: %s", call.Lines, text)
}

// touchedBy is the first of some files and folders that a call names. A kustomization may lie beside or above them.
func touchedBy(call *calls.Call, places []string, isBuild bool) string {
	for _, arg := range call.Args {
		name := call.Path(calls.KnownStart(arg))
		for _, place := range places {
			if name != "" && place != "" && place != "." && (strings.HasPrefix(name+"/", place+"/") || isBuild && strings.HasPrefix(name+"/", path.Dir(place)+"/")) {
				return place
			}
		}
	}
	return ""
}

func (p *project) otherOutputTouchedBy(call *calls.Call) string {
	var places []string
	for _, o := range p.outputs {
		switch o.target {
		case "rbac":
			places = append(places, path.Join(o.out, "role.yaml"))
		case "webhook":
			places = append(places, path.Join(o.out, "manifests.yaml"))
		case "client", "openapi":
			places = append(places, o.out)
		}
	}
	return touchedBy(call, slices.Concat(places, p.generated["controller-gen"], p.generatedBy("deepcopy"), p.generatedBy("conversion"), p.generatedBy("defaults")), false)
}
