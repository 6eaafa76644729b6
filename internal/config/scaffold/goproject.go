package scaffold

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strconv"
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
}

// goProject is the config for a repository with API types. It has what the old generators made, in the same places.
func (p *project) goProject() {
	p.Found = "a kubebuilder project"
	if len(p.genclient) > 0 && !p.exists("PROJECT") {
		p.Found = "a code-generator project"
	}
	p.readCalls()
	for i := range p.calls {
		for _, s := range p.stepsOf(&p.calls[i]) {
			p.carry(&p.calls[i], s)
		}
	}
	p.addUncalled()
	p.complete()
	p.offers = append(p.offers, typeScriptOutput("web/src/k8s"), &output{target: "docs", out: "docs/api"})
	results := p.try()
	for range 2 { // one setting can reveal the need for another
		if !p.matchCommitted(results) {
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
	namesGenerator := pattern(`(?i)(?:controller|deepcopy|client|register)[-_]gen|kube::codegen|generate-(?:internal-)?groups`).MatchString
	for _, name := range p.goGenerate {
		if text := p.read(name); namesGenerator(text) || pattern(`^//go:generate .*\.sh\b`).MatchString(text) {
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

// keep says why a call is still needed.
func (p *project) keep(call *calls.Call, format string, args ...any) {
	p.replaced[call] = false
	addLine(&p.NotCarried, "%s: "+format, append([]any{call.Lines}, args...)...)
}

func (p *project) guess(o *output, format string, args ...any) {
	addLine(&p.Guessed, "%s: "+format, append([]any{strings.TrimSpace(o.target + " " + o.out)}, args...)...)
}

// marked lists the packages that a target has something to do in.
func (p *project) marked(target string) []string {
	switch target {
	case "deepcopy":
		return sorted(p.apis, p.deepCopy)
	case "conversion":
		return p.converted
	case "defaults":
		return p.defaulted
	case "openapi":
		return p.described
	case "rbac":
		return p.rbac
	case "webhook":
		return p.webhook
	}
	return p.apis
}

// carry turns a step into an output. Steps that write the same files in the same way share one.
func (p *project) carry(call *calls.Call, s step) {
	if _, isSeen := p.replaced[call]; !isSeen {
		p.replaced[call] = true
	}
	if s.target == "" {
		p.keep(call, "crd2x has no target for %s", s.name)
		return
	}
	p.callOf[s.target] = call
	o := &output{target: s.target, out: s.out, inputs: s.patterns, foreign: s.foreign, from: []*calls.Call{call}, packages: matching(p.marked(s.target), s.patterns)}
	o.settings = append(p.licence(s.header, s.year), s.settings...)
	if s.part != "" {
		o.parts = []string{s.part}
	}
	if len(s.unsupported) > 0 {
		o.obstacle = "crd2x has no counterpart for " + strconv.Quote(strings.Join(s.unsupported, ", ")) + "."
	}
	if s.patterns == nil {
		p.keep(call, "cannot tell which packages %s reads", s.name)
		return
	}
	if len(o.packages) == 0 {
		if !slices.ContainsFunc(s.patterns, p.mayMatch) {
			p.keep(call, "it reads %s, which the repository does not have", strings.Join(s.patterns, ", "))
			return
		}
		if len(p.marked(s.target)) == 0 && !slices.ContainsFunc(p.offers, func(other *output) bool { return other.target == o.target }) {
			p.offers = append(p.offers, &output{target: o.target, out: o.out, inputs: o.inputs, settings: o.settings}) // it would fail without markers
		}
		return
	}
	if !p.place(o) {
		p.keep(call, "cannot tell where in the repository %s writes", s.name)
		return
	}
	p.merge(o)
}

// place finds the committed files of an output whose call writes to an unknown or temporary folder.
func (p *project) place(o *output) bool {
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
		p.guess(o, "the committed files are there, and not where %s writes", o.from[0].Lines)
	}
	return o.out != ""
}

func (p *project) merge(o *output) {
	for _, other := range p.outputs {
		if other.target != o.target || other.out != o.out || o.hasPeers() && p.moduleOf(o.packages[0]) != p.moduleOf(other.packages[0]) {
			continue
		}
		overlaps := slices.ContainsFunc(o.packages, func(folder string) bool { return slices.Contains(other.packages, folder) })
		isAlike := slices.Equal(other.settings, o.settings) && (o.target != "crd" || asksForEmbeddedMetadata(other.from[0]) == asksForEmbeddedMetadata(o.from[0]))
		switch {
		case isAlike || len(o.parts) > 0 || overlaps && o.target == "deepcopy":
			other.from, other.parts = append(other.from, o.from...), append(other.parts, o.parts...)
			other.inputs, other.packages = sorted(other.inputs, o.inputs), sorted(other.packages, o.packages)
			other.foreign = sorted(other.foreign, o.foreign)
			other.obstacle, other.isMoved = cmp.Or(other.obstacle, o.obstacle), other.isMoved || o.isMoved
			for _, setting := range o.settings {
				if key, _, _ := strings.Cut(setting, ":"); other.settings.index(key) < 0 {
					other.settings = append(other.settings, setting)
				}
			}
			return
		case overlaps:
			p.keep(o.from[0], "it writes the same %s files as %s, with other options", o.target, other.from[0].Lines)
			return
		}
	}
	p.outputs = append(p.outputs, o)
}

func (p *project) has(target string) bool {
	return slices.ContainsFunc(slices.Concat(p.outputs, p.offers), func(o *output) bool { return o.target == target })
}

// generatedBy lists the files of one of code-generator's programs, or of the crd2x target of the same name.
func (s *survey) generatedBy(name string) []string {
	return slices.Concat(s.generated[name+"-gen"], s.generated["crd2x "+name])
}

// addUncalled adds what the markers and the committed files ask for, where no call was found. An output whose folder
// would be made up is only offered.
func (p *project) addUncalled() {
	add := func(isWanted bool, o *output) {
		o.packages = p.marked(o.target)
		if !isWanted {
			if o.target == "rbac" || o.target == "webhook" {
				o.inputs = p.controllerPatterns(nil)
			}
			p.offers = append(p.offers, o)
			return
		}
		p.outputs = append(p.outputs, o)
		reason := "no call was found"
		if call := p.callOf[o.target]; call != nil {
			reason = "the paths in " + call.Lines.String() + " could not be followed"
		}
		p.guess(o, "%s, so it follows the markers and the committed files", reason)
	}
	// A project that no other generator has run on has no folders to contradict, and gets the usual ones.
	isNew := len(p.replaced)+len(p.generated["controller-gen"])+len(p.generated["deepcopy-gen"]) == 0
	hasPlace := func(folder string) bool { return p.exists(folder) || p.exists("PROJECT") || isNew }
	if !p.has("deepcopy") {
		add(len(p.deepCopy) > 0, &output{target: "deepcopy", settings: p.usualLicence()})
	}
	if !p.has("register") && len(p.generatedBy("register")) > 0 {
		add(true, &output{target: "register", settings: p.usualLicence()})
	}
	for _, pair := range [][2]string{{"defaults", "defaulter-gen"}, {"conversion", "conversion-gen"}} {
		if target, program := pair[0], pair[1]; !p.has(target) && len(p.marked(target)) > 0 {
			add(len(p.generated[program])+len(p.generatedBy(target)) > 0, &output{target: target, settings: p.usualLicence()})
		}
	}
	if files := p.generatedOpenAPI(); !p.has("openapi") && len(files) == 1 && len(p.described) > 0 {
		add(true, &output{target: "openapi", out: path.Dir(files[0]), settings: append(p.usualLicence(), "format: go")})
	}
	if !p.has("crd") {
		out := cmp.Or(p.committedCRDFolder(p.apis), "config/crd/bases")
		add(len(p.kubebuilder) > 0 && hasPlace(out), &output{target: "crd", out: out})
	}
	for _, file := range []string{"config/rbac/role.yaml", "config/webhook/manifests.yaml"} {
		out := path.Dir(file)
		if name := path.Base(out); !p.has(name) && len(p.marked(name)) > 0 {
			add(p.exists(file) || len(p.replaced) == 0 && hasPlace(out), &output{target: name, out: out})
		}
	}
	if !p.has("client") && len(p.applied) > 0 {
		add(true, &output{target: "client", settings: p.usualLicence()})
	}
	if len(p.genclient) == 0 || slices.ContainsFunc(p.outputs, func(o *output) bool { return len(o.parts) > 0 }) {
		return
	}
	client := &output{target: "client", out: "pkg/client", settings: p.usualLicence(), parts: clientParts()}
	clientsets := p.clientsets()
	if len(clientsets) > 0 {
		client.out = clientRoot(clientsets[0])
	}
	add(len(clientsets) > 0, client)
}

// complete gives the outputs their inputs and names, and sets aside those that cannot run.
func (p *project) complete() {
	order := []string{"deepcopy", "register", "defaults", "conversion", "crd", "rbac", "webhook", "client", "openapi"}
	slices.SortStableFunc(p.outputs, func(a, b *output) int { return slices.Index(order, a.target) - slices.Index(order, b.target) })
	var apis []string
	for _, o := range p.outputs {
		if o.target == "rbac" || o.target == "webhook" {
			p.completeManifest(o)
			continue
		}
		if tagged := matching(p.genclient, o.packages); len(o.parts) > 0 && len(tagged) > 0 {
			o.packages = tagged // client-gen skips the other packages, and crd2x would not
		}
		all := p.marked(o.target)
		if o.hasPeers() {
			all = sorted(all, p.versions()) // these targets would serve untagged versions too, which upstream's do not
		}
		o.inputs = append(p.inputsFor(o.packages, all), o.foreign...)
		if !slices.Contains([]string{"deepcopy", "defaults", "conversion", "openapi"}, o.target) {
			apis = sorted(apis, o.packages)
		}
		if o.target == "client" {
			p.completeClient(o)
		}
	}
	if len(apis) == 0 {
		apis = p.apis
	}
	p.inputs = p.inputsFor(apis, p.apis)
	p.setAside()
}

// setAside comments out the outputs that have an obstacle, and names the others.
func (p *project) setAside() {
	p.outputs = slices.DeleteFunc(p.outputs, func(o *output) bool {
		if o.obstacle != "" {
			p.offers = append(p.offers, o)
			for _, call := range o.from {
				p.keep(call, "%s is commented out", o.target)
			}
		}
		return o.obstacle != ""
	})
	p.nameOutputs()
}

func (p *project) completeManifest(o *output) {
	o.inputs = p.controllerPatterns(o.inputs)
	if o.target == "webhook" {
		o.obstacle = p.whyNotReplaced(o.out, "manifests.yaml", "")
		return
	}
	value := func(key, otherwise string) string {
		if at := o.settings.index(key); at >= 0 {
			return strings.Trim(strings.TrimPrefix(o.settings[at], key+":"), ` "'`)
		}
		return otherwise
	}
	present, fileName := "manager-role", value("fileName", "role.yaml")
	if found := pattern(`^  name: ([\w.:-]+)$`).FindStringSubmatch(p.read(path.Join(o.out, fileName))); found != nil {
		present = found[1]
	}
	o.settings.text("roleName", value("roleName", present))
	o.obstacle = p.whyNotReplaced(o.out, fileName, value("roleName", present))
}

// nameOutputs names, after their folders, the outputs that share a target.
func (p *project) nameOutputs() {
	count, taken := map[string]int{}, map[string]int{}
	for _, o := range p.outputs {
		count[o.target]++
	}
	for _, o := range p.outputs {
		if count[o.target] == 1 {
			continue
		}
		parts := pattern(`[a-z0-9]+`).FindAllString(strings.ToLower(cmp.Or(o.out, o.packages[0])), -1)
		o.name = strings.Join(append([]string{o.target}, slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSuffix(part, "s") == o.target })...), "-")
		taken[o.name]++
		if taken[o.name] > 1 || o.name == o.target {
			o.name += "-" + strconv.Itoa(taken[o.name])
		}
	}
}
