package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// addOutputFor turns a step into an output. Steps that write the same files in the same way share one.
func (p *project) addOutputFor(call *calls.Call, s step) {
	if _, isSeen := p.replaced[call]; !isSeen {
		p.replaced[call] = true
	}
	if s.target == "" {
		p.keepCall(call, "crd2x has no target for %s", s.name)
		return
	}
	p.callOf[s.target] = call
	o := &output{target: s.target, out: s.out, inputs: s.patterns, foreign: s.foreign, from: []*calls.Call{call}, packages: matching(p.packagesFor(s.target), s.patterns)}
	licence := p.licence(s.header, s.year)
	if licence != nil {
		p.calledLicence[s.target], p.licences = licence, append(p.licences, s.header)
	}
	o.settings = slices.Concat(licence, s.settings)
	if s.part != "" {
		o.parts = []string{s.part}
	}
	if len(s.unsupported) > 0 {
		o.obstacle = "crd2x has no counterpart for " + strconv.Quote(strings.Join(s.unsupported, ", ")) + "."
	}
	if s.patterns == nil {
		p.keepCall(call, "cannot tell which packages %s reads", s.name)
		return
	}
	if len(o.packages) == 0 {
		if !slices.ContainsFunc(s.patterns, p.mayMatch) {
			p.keepCall(call, "it reads %s, which the repository does not have", strings.Join(s.patterns, ", "))
			return
		}
		if len(p.packagesFor(s.target)) == 0 && !slices.ContainsFunc(p.offers, func(other *output) bool { return other.target == o.target }) {
			p.offers = append(p.offers, &output{target: o.target, out: o.out, inputs: o.inputs, settings: o.settings}) // it would fail without markers
		}
		return
	}
	hasFolder := p.findFolder(o)
	if !hasFolder {
		p.keepCall(call, "cannot tell where in the repository %s writes", s.name)
		return
	}
	p.merge(o)
}

// findFolder reports whether an output has a folder. If its call writes to an unknown or temporary one, it sets the
// folder of the committed files instead.
func (p *project) findFolder(o *output) bool {
	committed := ""
	switch {
	case o.target == "crd" && (o.out == "" || !p.holdsCRDs(o.out)):
		committed = p.committedCRDFolder(o.packages)
	case len(o.parts) > 0 && (o.out == "" || !p.exists(o.out)):
		if clientsets := p.clientsets(); len(clientsets) == 1 {
			committed = clientRoot(clientsets[0])
		}
	case o.target == "openapi" && o.out == "":
		if files := p.generatedOpenAPI(); len(files) == 1 {
			committed = path.Dir(files[0])
		}
	case !slices.Contains([]string{"rbac", "webhook", "openapi"}, o.target):
		return true
	}
	if committed != "" && committed != o.out {
		o.out, o.isMoved = committed, true
		p.noteGuess(o, "the committed files are there, and not where %s writes", o.from[0].Lines)
	}
	return o.out != ""
}

// merge adds an output to the config, or folds it into an existing one that has the same target and folder.
func (p *project) merge(o *output) {
	for _, other := range p.outputs {
		if other.target != o.target || other.out != o.out || o.hasPeers() && p.moduleOf(o.packages[0]) != p.moduleOf(other.packages[0]) {
			continue
		}
		overlaps := slices.ContainsFunc(o.packages, func(folder string) bool { return slices.Contains(other.packages, folder) })
		isAlike := slices.Equal(other.settings, o.settings) && (o.target != "crd" || asksForEmbeddedMetadata(other.from[0]) == asksForEmbeddedMetadata(o.from[0]))
		switch {
		case isAlike || len(o.parts) > 0 || overlaps && o.target == "deepcopy":
			other.from = append(other.from, o.from...)
			other.parts = append(other.parts, o.parts...)
			other.inputs, other.packages = sortedUnion(other.inputs, o.inputs), sortedUnion(other.packages, o.packages)
			other.foreign = sortedUnion(other.foreign, o.foreign)
			other.obstacle, other.isMoved = cmp.Or(other.obstacle, o.obstacle), other.isMoved || o.isMoved
			for _, setting := range o.settings {
				if key, _, _ := strings.Cut(setting, ":"); other.settings.index(key) < 0 {
					other.settings = append(other.settings, setting)
				}
			}
			return
		case overlaps:
			p.keepCall(o.from[0], "it writes the same %s files as %s, with other options", o.target, other.from[0].Lines)
			return
		}
	}
	p.outputs = append(p.outputs, o)
}

// hasPeers reports whether an output names packages by import path, which only its own module may be able to resolve.
func (o *output) hasPeers() bool { return o.target == "conversion" || o.target == "defaults" }
