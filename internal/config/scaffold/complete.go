package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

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
		if tagged := slices.DeleteFunc(matching(p.genclient, o.packages), p.isInternalVersion); len(o.parts) > 0 && len(tagged) > 0 {
			o.packages = tagged // client-gen skips the other packages, and crd2x would not
		}
		all := p.packagesFor(o.target)
		if o.hasPeers() {
			all = sortedUnion(all, p.versions()) // unlike code-generator, these targets also cover versions without tags
		}
		o.inputs = append(p.inputsFor(o.packages, all), o.foreign...)
		if !slices.Contains([]string{"deepcopy", "defaults", "conversion", "openapi"}, o.target) {
			apis = sortedUnion(apis, o.packages)
		}
		switch o.target {
		case "client":
			p.completeClient(o)
		case "openapi":
			p.completeOpenAPI(o)
		}
	}
	if len(apis) == 0 {
		apis = p.apis
	}
	p.inputs = p.inputsFor(apis, p.apis)
	p.dropOverwrittenReports()
	p.commentOutBlocked()
}

// commentOutBlocked moves the outputs that have an obstacle to the offers, and then names the remaining ones.
func (p *project) commentOutBlocked() {
	isBlocked := func(o *output) bool { return o.obstacle != "" }
	for _, o := range p.outputs {
		if isBlocked(o) {
			p.offers = append(p.offers, o)
			for _, call := range o.from {
				p.keepCall(call, "%s is commented out", o.target)
			}
		}
	}
	p.outputs = slices.DeleteFunc(p.outputs, isBlocked)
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
	if found := regex(`^  name: ([\w.:-]+)$`).FindStringSubmatch(p.read(path.Join(o.out, fileName))); found != nil {
		present = found[1]
	}
	o.settings.setText("roleName", value("roleName", present))
	o.obstacle = p.whyNotReplaced(o.out, fileName, value("roleName", present))
}

// completeOpenAPI keeps the name of the committed definitions, since a second file beside them would not compile.
func (p *project) completeOpenAPI(o *output) {
	for _, file := range p.generatedOpenAPI() {
		if path.Dir(file) == o.out && path.Base(file) != "zz_generated.openapi.go" {
			o.settings.setText("fileName", path.Base(file))
		}
	}
}

// dropOverwrittenReports leaves a report file that several calls of openapi-gen write to the last, whose text it has.
func (p *project) dropOverwrittenReports() {
	taken := map[string]bool{}
	for _, o := range slices.Backward(p.outputs) {
		at := o.settings.index("report")
		if at < 0 {
			continue
		}
		report := o.settings[at]
		if taken[report] {
			o.settings.set("report", "")
			p.noteGuess(o, "no report of violations, since a later call overwrites it")
		}
		taken[report] = true
	}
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
		parts := regex(`[a-z0-9]+`).FindAllString(strings.ToLower(cmp.Or(o.out, o.packages[0])), -1)
		o.name = strings.Join(append([]string{o.target}, slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSuffix(part, "s") == o.target })...), "-")
		taken[o.name]++
		if taken[o.name] > 1 || o.name == o.target {
			o.name += "-" + strconv.Itoa(taken[o.name])
		}
	}
}
