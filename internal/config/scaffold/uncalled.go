package scaffold

import (
	"cmp"
	"path"
	"slices"
)

func (p *project) has(target string) bool {
	return slices.ContainsFunc(slices.Concat(p.outputs, p.offers), func(o *output) bool { return o.target == target })
}

// addUncalled adds what the markers and the committed files ask for, where no call was found. An output whose folder
// would be made up is only offered.
func (p *project) addUncalled() {
	add := func(isWanted bool, o *output) {
		o.packages = p.packagesFor(o.target)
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
		p.noteGuess(o, "%s, so it follows the markers and the committed files", reason)
	}
	// A project that no other generator has run on has no folders to contradict, and gets the usual ones.
	isNew := len(p.replaced)+len(p.generated["controller-gen"])+len(p.generated["deepcopy-gen"]) == 0
	hasPlace := func(folder string) bool { return p.exists(folder) || p.exists("PROJECT") || isNew }
	if !p.has("deepcopy") {
		add(len(p.deepCopy) > 0, &output{target: "deepcopy", settings: p.licenceFor("deepcopy")})
	}
	if !p.has("register") && len(p.generatedBy("register")) > 0 {
		add(true, &output{target: "register", settings: p.licenceFor("register")})
	}
	for _, target := range []string{"defaults", "conversion"} {
		if !p.has(target) && len(p.packagesFor(target)) > 0 {
			add(len(p.generatedBy(target)) > 0, &output{target: target, settings: p.licenceFor(target)})
		}
	}
	if files := p.generatedOpenAPI(); !p.has("openapi") && len(files) == 1 && len(p.described) > 0 {
		add(true, &output{target: "openapi", out: path.Dir(files[0]), settings: append(p.licenceFor("openapi"), "format: go")})
	}
	if !p.has("crd") {
		out := cmp.Or(p.committedCRDFolder(p.apis), "config/crd/bases")
		add(len(p.kubebuilder) > 0 && hasPlace(out), &output{target: "crd", out: out})
	}
	for _, file := range []string{"config/rbac/role.yaml", "config/webhook/manifests.yaml"} {
		out := path.Dir(file)
		if name := path.Base(out); !p.has(name) && len(p.packagesFor(name)) > 0 {
			add(p.exists(file) || len(p.replaced) == 0 && hasPlace(out), &output{target: name, out: out})
		}
	}
	if !p.has("client") && len(p.applied) > 0 {
		add(true, &output{target: "client", settings: p.licenceFor("client")})
	}
	if len(p.genclient) == 0 || slices.ContainsFunc(p.outputs, func(o *output) bool { return len(o.parts) > 0 }) {
		return
	}
	client := &output{target: "client", out: "pkg/client", settings: p.licenceFor("client"), parts: clientParts()}
	clientsets := p.clientsets()
	if len(clientsets) > 0 {
		client.out = clientRoot(clientsets[0])
	}
	add(len(clientsets) > 0, client)
}
