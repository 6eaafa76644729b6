package suite

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// Load reads the suites in files, folders and globs. A suite with a fault is left out, and the others still run.
// A fault in a suite that the feature gates skip is only a warning.
func Load(inputs []source.Input, stdin io.Reader, gates []string) ([]*Suite, diag.List) {
	found, diags := source.Discover("", inputs)
	for _, input := range slices.Concat(found.GoPatterns, found.URLs) {
		diags.Add(diag.Errorf(input.Pos, "%s is no file or folder of suites", input.Text).As("invalid-suite").Fix("name the API with --api"))
	}
	var suites []*Suite
	for _, name := range found.Files {
		data, err := readFile(name, stdin)
		if err != nil {
			diags.Add(diag.Errorf(diag.File(name), "cannot read this suite: %v", diag.Cause(err)).As("unreadable-input").Fix("check its permissions"))
			continue
		}
		isNamed := name == source.StdinName || slices.ContainsFunc(found.Groups, func(g source.Group) bool { return g.IsFile && slices.Contains(g.Files, name) })
		inFile, faults := parseFile(diag.Path(name), data, isNamed, gates)
		suites = append(suites, inFile...)
		diags.Add(faults...)
	}
	return suites, diags
}

func readFile(name string, stdin io.Reader) ([]byte, error) {
	if name == source.StdinName {
		return source.ReadAll(stdin)
	}
	return source.ReadFile(name)
}

// parseFile passes over documents that are plainly no suites, unless the user named their file.
func parseFile(file string, data []byte, isNamed bool, gates []string) (suites []*Suite, diags diag.List) {
	chunks, diags := yamldoc.Split(file, data)
	lines := strings.Split(string(yamldoc.Text(data)), "\n")
	for _, chunk := range chunks {
		docs, faults := parseWithRepeatedLists(chunk)
		diags.Add(faults...)
		for _, doc := range docs {
			if !looksLikeSuite(doc) {
				continue
			}
			p := parser{lines: lines}
			s := p.suite(doc)
			if !s.runsWith(gates) {
				for i := range p.diags {
					p.diags[i].Severity = diag.Warning
				}
			}
			diags.Add(p.diags...)
			if !p.diags.HasErrors() {
				suites = append(suites, s)
			}
		}
	}
	if isNamed && len(suites) == 0 && !diags.HasErrors() {
		diags.Add(diag.Errorf(diag.Pos{File: file}, "this is no suite: it has neither crdName nor cases").As("invalid-suite").
			Fix("name an API with --api, and judge manifests with `crd2x validate`"))
	}
	return suites, diags
}

func looksLikeSuite(doc yamldoc.Node) bool {
	return !cmp.Or(doc.Get("crdName"), doc.Get("tests", "onCreate"), doc.Get("tests", "onUpdate"), doc.Get("onCreate"), doc.Get("onUpdate")).IsNull()
}
