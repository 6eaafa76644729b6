package scaffold

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crd2x/crd2x/internal/yamltext"
)

// goProject is the config for a repository with API types. It has what the old generators made, in the same places.
func (s *survey) goProject() (Config, bool) {
	if len(s.apis) == 0 || len(s.deepCopy)+len(s.genclient) == 0 {
		return Config{}, false
	}
	steps := makefileSteps(s.read("Makefile"))
	config := Config{Found: "a kubebuilder project", inputs: s.patterns(s.apis, "api", "apis")}
	add := func(isWanted bool, o output) {
		if isWanted && o.obstacle == "" {
			config.outputs = append(config.outputs, o)
		} else {
			config.offers = append(config.offers, o)
		}
	}
	header := s.header(steps)

	deepCopy := output{target: "deepcopy", settings: header}
	if inputs := s.patterns(slices.Concat(s.apis, s.deepCopy), "api", "apis"); !slices.Equal(inputs, config.inputs) {
		deepCopy.inputs = inputs
	}
	add(len(s.deepCopy) > 0, deepCopy)
	if len(s.generatedBy("register")) > 0 {
		add(true, output{target: "register", settings: header})
	}
	_, makesCRDs := steps["crd"]
	add(makesCRDs || len(s.kubebuilder) > 0, s.crdOutput(steps["crd"]))
	// An output without markers would fail, so it is only offered until the project has some.
	controllers := s.controllerPatterns(steps)
	if _, isCalled := steps["rbac"]; isCalled || len(s.rbac) > 0 {
		add(len(s.rbac) > 0, s.rbacOutput(steps["rbac"], controllers))
	}
	if _, isCalled := steps["webhook"]; isCalled || len(s.webhook) > 0 {
		out := cmp.Or(s.folderOf(steps["webhook"]), "config/webhook")
		add(len(s.webhook) > 0, output{target: "webhook", out: out, inputs: controllers, obstacle: s.whyNotReplaced(out, "manifests.yaml", "")})
	}
	if step, isCalled := steps["applyconfiguration"]; isCalled || len(s.applied) > 0 {
		add(len(s.applied) > 0, s.applyOutput(step, header))
	}
	if len(s.genclient) > 0 {
		isKubebuilder := s.exists("PROJECT")
		add(!isKubebuilder || slices.ContainsFunc(s.generatedBy("client"), isClientFile), s.clientOutput(header))
		if !isKubebuilder {
			config.Found = "a code-generator project"
		}
	}
	config.offers = append(config.offers, typeScriptOutput("web/src/k8s"), output{target: "docs", out: "docs/api"})
	return config, true
}

// generatedBy lists the files of one of code-generator's programs, or of the crd2x target of the same name.
func (s *survey) generatedBy(name string) []string {
	return slices.Concat(s.generated[name+"-gen"], s.generated["crd2x "+name])
}

// patterns names Go packages. One in or below a folder of the given names stands for all there, so that new ones are found.
func (s *survey) patterns(folders []string, wholeFolders ...string) []string {
	var patterns []string
	for _, folder := range folders {
		parts := strings.Split(folder, "/")
		at := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(wholeFolders, part) })
		if at < 0 {
			patterns = append(patterns, strings.TrimSuffix("./"+folder, "/."))
			continue
		}
		tree := path.Join(parts[:at+1]...)
		for inner := folder; inner != tree; inner = path.Dir(inner) {
			if s.exists(inner + "/go.mod") { // ... enters no other module
				tree = inner
				break
			}
		}
		patterns = append(patterns, "./"+tree+"/...")
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

// controllerPatterns serves rbac and webhook alike, so that they share one load. Where the Makefile reads the whole module,
// so does the config: a marker that is added elsewhere later would else be missing from the role, without a word.
func (s *survey) controllerPatterns(steps map[string]step) []string {
	const all = "./..."
	var whole []string
	folders := slices.Concat(s.rbac, s.webhook)
	if s.exists("go.mod") && slices.Contains(slices.Concat(steps["rbac"].paths, steps["webhook"].paths), all) {
		whole = []string{all}
		folders = slices.DeleteFunc(folders, func(folder string) bool { return !s.isInNestedModule(folder) })
	}
	return append(whole, s.patterns(folders, "api", "apis", "internal", "controller", "controllers", "webhook", "webhooks")...)
}

func (s *survey) isInNestedModule(folder string) bool {
	return folder != "." && (s.exists(folder+"/go.mod") || s.isInNestedModule(path.Dir(folder)))
}

// header is the licence of the generated Go files. controller-gen's manifests have none, unless they ask for it.
func (s *survey) header(steps map[string]step) settings {
	object := steps["object"]
	for _, name := range []string{object.Option("headerFile"), "hack/boilerplate.go.txt", "hack/boilerplate/boilerplate.generatego.txt", "hack/boilerplate/boilerplate.go.txt", "hack/custom-boilerplate.go.txt"} {
		if header := s.licence(name, object.Option("year")); header != nil {
			return header
		}
	}
	return nil
}

func (s *survey) licence(name, year string) (header settings) {
	name = path.Clean(name)
	if text := s.read(name); strings.TrimSpace(text) != "" {
		header.text("header", name)
		if strings.Contains(text, " YEAR") {
			header.text("year", cmp.Or(known(year), s.generatedYear(), strconv.Itoa(time.Now().Year())))
		}
	}
	return header
}

// generatedYear is the year in the licence of the present deepcopy code, or "".
func (s *survey) generatedYear() string {
	for _, name := range slices.Concat(s.generated["controller-gen"], s.generatedBy("deepcopy")) {
		if found := pattern(`Copyright (?:\(c\) )?(\d{4})`).FindStringSubmatch(s.read(name)); found != nil {
			return found[1]
		}
	}
	return ""
}

func (s *survey) crdOutput(step step) output {
	o := output{target: "crd", out: s.folderOf(step)}
	if o.out == "" && !s.exists("config/crd/bases") && len(s.generatedCRDs) > 0 {
		o.out = path.Dir(s.generatedCRDs[0])
	}
	o.out = cmp.Or(o.out, "config/crd/bases")
	if !step.mayHaveMoved && s.leavesAPIsOut(step.paths) {
		o.inputs = step.paths
	}
	o.settings = s.licence(step.Option("headerFile"), step.Option("year"))
	for _, key := range []string{"maxDescLen", "allowDangerousTypes", "ignoreUnexportedFields"} {
		addOption(&o.settings, key, step.Option(key))
	}
	addOption(&o.settings, "preserveUnknownFields", step.Option("deprecatedV1beta1CompatibilityPreserveUnknownFields"))
	if step.Option("generateEmbeddedObjectMeta") == "false" {
		addOption(&o.settings, "generateEmbeddedObjectMeta", "false")
	}
	return o
}

// leavesAPIsOut reports whether a Makefile's paths are folders that hold only some of the module's API packages.
func (s *survey) leavesAPIsOut(paths []string) bool {
	if slices.ContainsFunc(paths, func(p string) bool { return !strings.HasPrefix(known(p), "./") }) {
		return false
	}
	isRead := func(folder string) bool {
		return slices.ContainsFunc(paths, func(p string) bool {
			tree, isDeep := strings.CutSuffix(p, "/...")
			tree = path.Clean(tree)
			return folder == tree || isDeep && (tree == "." || strings.HasPrefix(folder, tree+"/"))
		})
	}
	return slices.ContainsFunc(s.apis, isRead) && slices.ContainsFunc(s.apis, func(folder string) bool { return !isRead(folder) })
}

// addOption adds a number or a boolean, if there is one.
func addOption(s *settings, key, value string) {
	if value != "" {
		*s = append(*s, key+": "+value)
	}
}

func (s *survey) rbacOutput(step step, inputs []string) output {
	o := output{target: "rbac", out: cmp.Or(s.folderOf(step), "config/rbac"), inputs: inputs, settings: s.licence(step.Option("headerFile"), step.Option("year"))}
	present, fileName := "", cmp.Or(known(step.Option("fileName")), "role.yaml")
	if found := pattern(`^  name: ([\w.:-]+)$`).FindStringSubmatch(s.read(path.Join(o.out, fileName))); found != nil {
		present = found[1]
	}
	roleName := cmp.Or(known(step.Option("roleName")), present, "manager-role")
	o.obstacle = s.whyNotReplaced(o.out, fileName, roleName)
	o.settings.text("roleName", roleName)
	o.settings.text("fileName", known(step.Option("fileName")))
	return o
}

// applyOutput is a client without a folder, which puts apply configurations where controller-gen does.
func (s *survey) applyOutput(step step, header settings) output {
	o := output{target: "client", settings: s.licence(step.Option("headerFile"), "")}
	if o.settings == nil {
		o.settings = slices.Clone(header)
	}
	var entries []string
	for _, entry := range step.Options["externalApplyConfigurations"] {
		if name, importPath, ok := strings.Cut(known(entry), "@"); ok {
			entries = append(entries, "  "+yamltext.Block(name)+": "+yamltext.Block(importPath))
		}
	}
	if len(entries) > 0 {
		o.settings = slices.Concat(o.settings, settings{"externalApplyConfigurations:"}, entries)
	}
	return o
}

// isClientFile tells the files of a whole client from apply configurations beside the types.
func isClientFile(name string) bool {
	return pattern(`(?:^|/)(?:clientset|typed|listers)/|(?:^|/)clientset\.go$`).MatchString(name)
}

// clientOutput asks for the parts that the project has, or for all if it has none yet.
func (s *survey) clientOutput(header settings) output {
	o := output{target: "client", out: "pkg/client", settings: slices.Clone(header)}
	// Generated code is not always committed, and then only the script knows its place.
	if found := pattern(`gen_client\b(?:.*\\\n)*?.*--output-dir[ =]+"?(?:\$\{?\w*ROOT\w*\}?"?/)?([\w.][\w./-]*)"?(?:\s|$)`).FindStringSubmatch(s.read("hack/update-codegen.sh")); found != nil && filepath.IsLocal(found[1]) {
		o.out = path.Clean(found[1])
	}
	files := slices.Concat(s.generatedBy("client"), s.generated["lister-gen"], s.generated["informer-gen"], s.generated["applyconfiguration-gen"])
	at := slices.IndexFunc(files, func(name string) bool {
		return path.Base(name) == "clientset.go" && path.Base(path.Dir(path.Dir(name))) == "clientset"
	})
	if at >= 0 {
		o.out = path.Join(files[at], "../../..")
		if name := path.Base(path.Dir(files[at])); name != "versioned" {
			o.settings.text("clientsetName", name)
		}
		lacking := slices.DeleteFunc([]string{"listers", "informers", "applyconfiguration"}, func(part string) bool { return s.exists(path.Join(o.out, part)) })
		if len(lacking) > 0 {
			o.settings = append(o.settings, "without: ["+strings.Join(lacking, ", ")+"]")
		}
	}
	if len(s.unapplied) > 0 && at < 0 { // a client that exists keeps its names
		addOption(&o.settings, "applyMarkers", "true")
	}
	if found := pattern(`--plural-exceptions[ =]+"?(\w+:\w+(?:,\w+:\w+)*)`).FindStringSubmatch(s.read("hack/update-codegen.sh") + s.read("Makefile")); found != nil {
		o.settings = append(o.settings, "pluralExceptions: {"+strings.NewReplacer(":", ": ", ",", ", ").Replace(found[1])+"}")
	}
	return o
}
