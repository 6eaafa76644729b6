package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/source"
)

// crdProject is the config for a repository that has CRDs and no API types.
func (s *survey) crdProject() (Config, bool) {
	files := s.distinctCRDFiles()
	config := s.consumerConfig("CRD files", s.collapseToFolders(files))
	config.Read = config.inputs
	return config, len(files) > 0
}

// consumerConfig returns the config for a repository that wants TypeScript for an API.
func (s *survey) consumerConfig(found string, inputs []string) Config {
	out := "gen/ts"
	if s.exists("package.json") {
		out = "src/k8s"
	}
	return Config{
		Found: found, inputs: inputs, Report: Report{Guessed: []string{"ts: " + out + " is only a proposal for the folder"}},
		outputs: []*output{typeScriptOutput(out)},
		offers:  []*output{{target: "docs", out: "docs/api"}, {target: "jsonschema", out: "gen/schemas"}},
	}
}

// distinctCRDFiles leaves out templates, patches, and the second file with a kind, such as a release bundle.
func (s *survey) distinctCRDFiles() []string {
	type candidate struct {
		name  string
		kinds []string
	}
	var candidates []candidate
	for _, name := range s.crdFiles {
		session := read.Session{}
		if result, diags := session.Load(read.Request{Dir: s.root, Inputs: []source.Input{{Text: name}}}); !diags.HasErrors() {
			c := candidate{name: name}
			for _, manifest := range result.CRDs {
				c.kinds = append(c.kinds, manifest.Group+"/"+manifest.Kind)
			}
			candidates = append(candidates, c)
		}
	}
	inCRDFolder := func(c candidate) int { return min(1, strings.Count(path.Dir(c.name), "crd")) }
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(inCRDFolder(b)-inCRDFolder(a), len(a.kinds)-len(b.kinds)) })
	var files []string
	taken := map[string]bool{}
	for _, c := range candidates {
		if len(c.kinds) > 0 && !slices.ContainsFunc(c.kinds, func(kind string) bool { return taken[kind] }) {
			files = append(files, c.name)
			for _, kind := range c.kinds {
				taken[kind] = true
			}
		}
	}
	slices.Sort(files)
	return files
}

// collapseToFolders names a folder instead of its files, so that new CRDs are found, unless it holds other documents too.
func (s *survey) collapseToFolders(files []string) []string {
	mixed := map[string]bool{".": true}
	for _, name := range s.documents {
		if _, isChosen := slices.BinarySearch(files, name); !isChosen && path.Base(name) != "kustomization.yaml" {
			for folder := path.Dir(name); !mixed[folder]; folder = path.Dir(folder) {
				mixed[folder] = true
			}
		}
	}
	var inputs []string
	for _, name := range files {
		if !mixed[path.Dir(name)] {
			name = path.Dir(name)
		}
		inputs = append(inputs, name)
	}
	return outermost(inputs)
}

// outermost sorts paths and drops those that lie in another.
func outermost(paths []string) []string {
	paths = sortedUnion(paths)
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return slices.ContainsFunc(paths, func(other string) bool { return strings.HasPrefix(name, other+"/") })
	})
}
