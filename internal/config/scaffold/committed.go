package scaffold

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	disk "github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/output/mark"
)

// crdFile is a CRD with the file and the text that it came from.
type crdFile struct {
	apiextensionsv1.CustomResourceDefinition
	file, text string
}

func parseCRDs(file, text string) (crds []crdFile) {
	for _, document := range regex(`^---\s*$`).Split(text, -1) {
		crd := crdFile{file: file, text: document}
		if yaml.Unmarshal([]byte(document), &crd.CustomResourceDefinition) == nil && crd.Kind == "CustomResourceDefinition" && len(crd.Spec.Versions) > 0 {
			crds = append(crds, crd)
		}
	}
	return crds
}

func (s *survey) holdsCRDs(folder string) bool {
	return slices.ContainsFunc(s.crdFiles, func(name string) bool { return path.Dir(name) == folder })
}

// committedCRDFolder is the folder with the most generated CRDs of the kinds in some packages, or "".
func (s *survey) committedCRDFolder(packages []string) (best string) {
	var groups []string
	for _, folder := range packages {
		groups = append(groups, s.groups[folder])
	}
	count := map[string]int{}
	for _, name := range s.crdFiles {
		text := s.read(name)
		isOwn := func(group string) bool { return group != "" && strings.Contains(text, "\n  group: "+group+"\n") }
		if !mark.IsGenerated([]byte(text)) || regex(`^\s*\{\{`).MatchString(text) || !slices.ContainsFunc(groups, isOwn) {
			continue
		}
		count[path.Dir(name)]++
		if count[path.Dir(name)] > count[best] {
			best = path.Dir(name)
		}
	}
	return best
}

// matchCommitted sets what makes the outputs match the committed files, and reports whether that changed the config.
func (p *project) matchCommitted(results []result) bool {
	before := p.YAML()
	for _, r := range results {
		if r.target == "crd" && slices.ContainsFunc(r.errors, func(d diag.Diagnostic) bool { return d.Rule == schema.FloatRule }) {
			r.settings.set("allowDangerousTypes", "true")
			p.noteGuess(r.output, "allowDangerousTypes, since the types have floats")
		}
		if r.target == "deepcopy" && len(r.errors)+len(r.changes) == 0 {
			r.obstacle = "no type in its inputs asks for deepcopy methods."
		}
		if r.target == "register" && len(r.errors)+len(r.changes) == 0 {
			p.outputs = slices.DeleteFunc(p.outputs, func(o *output) bool { return o == r.output })
			p.noteGuess(r.output, "left out, since every package with kinds has a hand-written AddToScheme")
		}
		if from, to := p.movedClientPackage(r); from != "" {
			r.obstacle = "it would move " + from + " to " + to + ", since crd2x names such folders after those of the API packages."
			continue
		}
		p.matchLicence(r.output, r.changes)
		if r.target == "crd" && !r.isMatched && len(r.errors) == 0 {
			r.isMatched = true
			p.matchCRDOutput(r)
		}
	}
	p.commentOutBlocked()
	return !bytes.Equal(before, p.YAML())
}

func (p *project) matchCRDOutput(r result) {
	generated := map[string]crdFile{}
	var removed []string
	for _, change := range r.changes {
		for _, crd := range parseCRDs("", string(change.New)) {
			generated[crd.Name] = crd
			if call := p.removerOf(p.relative(change.Path)); call != nil && change.State == disk.Missing {
				removed = append(removed, crd.Spec.Names.Kind)
				r.from = append(r.from, call)
				p.replaced[call] = len(afterFlags(call.Args)) == 1
				p.noteGuess(r.output, "exclude %s, since %s deletes its CRD", crd.Spec.Names.Kind, call.Lines)
			}
		}
	}
	if len(removed) > 0 {
		r.settings.set("exclude", "["+strings.Join(removed, ", ")+"]")
	}
	folders := p.committedCRDs(r.output, generated)
	own := folders[r.out]
	if len(own) == 0 {
		return
	}
	p.matchCRDs(r.output, own, generated)
	p.matchEmbeddedMetadata(r.output, own, generated)
	p.matchRelease(r.output, own, generated)
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if !slices.ContainsFunc(p.outputs, func(o *output) bool { return o.target == "crd" && o.out == folder }) {
			p.addCopy(r.output, own, folder, folders[folder], generated)
		}
	}
}

// committedCRDs has, by folder, the committed CRDs of the same names. It offers an output for those in a chart's templates.
func (p *project) committedCRDs(original *output, generated map[string]crdFile) map[string][]crdFile {
	folders := map[string][]crdFile{}
	for _, name := range p.crdFiles {
		text := p.read(name)
		if !slices.ContainsFunc(slices.Collect(maps.Keys(generated)), func(crd string) bool { return strings.Contains(text, "name: "+crd+"\n") }) {
			continue
		}
		if strings.Contains(name, "templates/") && strings.Contains(text, "{{") {
			p.offerHelm(original, path.Dir(name))
			continue
		}
		for _, crd := range parseCRDs(name, text) {
			if _, isOwn := generated[crd.Name]; isOwn {
				folders[path.Dir(name)] = append(folders[path.Dir(name)], crd)
			}
		}
	}
	return folders
}

// offerHelm leaves the choice to the user, since the chart's own values would stop working.
func (p *project) offerHelm(original *output, folder string) {
	if slices.ContainsFunc(slices.Concat(p.outputs, p.offers), func(o *output) bool { return o.target == "crd" && o.out == folder }) {
		return
	}
	o := &output{target: "crd", name: "crd-chart", out: folder, inputs: original.inputs, settings: slices.Clone(original.settings)}
	o.settings.set("helm", "true")
	o.obstacle = folder + " has the CRDs as Helm templates. `helm: true` writes its own, so delete those and name the chart's switch in `helmInstall`."
	p.offers = append(p.offers, o)
}

// addCopy adds an output for a second folder that has the same CRDs, and nothing else in their files.
func (p *project) addCopy(original *output, own []crdFile, folder string, copies []crdFile, generated map[string]crdFile) {
	// An installer beside the copy has the CRDs again, among other objects.
	inFolder := copies
	copies = slices.DeleteFunc(slices.Clone(copies), func(c crdFile) bool {
		return !p.holdOnlyCRDs(slices.DeleteFunc(slices.Clone(inFolder), func(other crdFile) bool { return other.file != c.file }))
	})
	isCopy := func(c crdFile) bool {
		return slices.ContainsFunc(own, func(crd crdFile) bool { return reflect.DeepEqual(crd.Spec, c.Spec) })
	}
	if len(copies) != len(own) || slices.ContainsFunc(copies, func(c crdFile) bool { return !isCopy(c) }) || fileNamePattern(copies) == "" {
		return
	}
	o := &output{target: "crd", out: folder, inputs: original.inputs, packages: original.packages, settings: slices.Clone(original.settings), isMatched: true, copyOf: original.out}
	p.noteGuess(o, "it has a copy of the CRDs in %s", original.out)
	p.matchCRDs(o, copies, generated)
	p.outputs = slices.Insert(p.outputs, slices.Index(p.outputs, original)+1, o)
}

// holdOnlyCRDs reports whether the files of some CRDs hold no other objects.
func (p *project) holdOnlyCRDs(crds []crdFile) bool {
	objects := map[string]int{}
	for _, crd := range crds {
		if _, isCounted := objects[crd.file]; !isCounted {
			objects[crd.file] = len(regex(`^kind:`).FindAllString(p.read(crd.file), -1))
		}
		objects[crd.file]--
	}
	return !slices.ContainsFunc(crds, func(crd crdFile) bool { return objects[crd.file] != 0 })
}

const usualFileName = "{group}_{plural}.yaml"

// matchCRDs sets the file names, labels and annotations that all of a folder's CRDs have.
func (p *project) matchCRDs(o *output, committed []crdFile, generated map[string]crdFile) {
	o.settings.setText("layout", "")
	if strings.Contains(committed[0].text, "\n  versions:\n    - ") {
		o.settings.setText("layout", "yq")
		p.noteGuess(o, "layout yq, since the committed files indent their lists")
	}
	o.settings.setText("fileName", "")
	switch name := fileNamePattern(committed); {
	case name == usualFileName:
	case name == "" && o.isMoved:
		o.obstacle = "its call writes files that are not committed, and the committed ones follow no one `fileName`."
	case name == "":
		addLine(&p.NotCarried, "%s: the names of the committed CRD files follow no one pattern for `fileName`", o.out)
	case !p.holdOnlyCRDs(committed):
		o.settings.setText("fileName", name)
		o.obstacle = "the committed file holds other objects too, which generate would drop."
	default:
		o.settings.setText("fileName", name)
		p.noteGuess(o, "fileName %s, from the committed files", name)
	}
	for _, field := range []struct {
		key string
		of  func(crdFile) map[string]string
	}{{"labels", func(c crdFile) map[string]string { return c.Labels }}, {"annotations", func(c crdFile) map[string]string { return c.Annotations }}} {
		added := maps.Clone(field.of(committed[0]))
		maps.DeleteFunc(added, func(key, value string) bool {
			isShared := !slices.ContainsFunc(committed, func(c crdFile) bool { return field.of(c)[key] != value })
			return !isShared || !slices.ContainsFunc(committed, func(c crdFile) bool { return field.of(generated[c.Name])[key] != value })
		})
		o.settings.setMap(field.key, added)
		if len(added) > 0 {
			p.noteGuess(o, "the %s %s, which all committed CRDs have", field.key, strings.Join(slices.Sorted(maps.Keys(added)), ", "))
		}
	}
}

// matchEmbeddedMetadata follows controller-gen's default, which declares no fields of embedded metadata.
func (p *project) matchEmbeddedMetadata(o *output, committed []crdFile, generated map[string]crdFile) {
	declared := func(crd crdFile) int {
		return len(regex(`^ +finalizers:\n +items:`).FindAllStringIndex(crd.text, -1))
	}
	if slices.ContainsFunc(committed, func(crd crdFile) bool { return declared(crd) < declared(generated[crd.Name]) }) && !slices.ContainsFunc(o.from, asksForEmbeddedMetadata) {
		o.settings.set("generateEmbeddedObjectMeta", "false")
		p.noteGuess(o, "generateEmbeddedObjectMeta: false, as in the committed CRDs; the server then drops embedded labels")
	}
}

// fileNamePattern is the value of fileName that gives every CRD its present file, or "".
func fileNamePattern(crds []crdFile) string {
	type placeholder struct{ name, value string }
	fields := func(crd crdFile) []placeholder {
		names := crd.Spec.Names
		return []placeholder{{"{group}", crd.Spec.Group}, {"{plural}", names.Plural}, {"{singular}", cmp.Or(names.Singular, strings.ToLower(names.Kind))}, {"{kind}", names.Kind}}
	}
	for _, example := range crds {
		name := path.Base(example.file)
		var toPattern []string
		for _, field := range fields(example) {
			toPattern = append(toPattern, field.value, field.name)
		}
		for _, candidate := range []string{strings.NewReplacer(toPattern...).Replace(name), name} {
			if !slices.ContainsFunc(crds, func(crd crdFile) bool {
				filled := candidate
				for _, field := range fields(crd) {
					filled = strings.ReplaceAll(filled, field.name, field.value)
				}
				return filled != path.Base(crd.file)
			}) {
				return candidate
			}
		}
	}
	return ""
}
