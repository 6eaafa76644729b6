package scaffold

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
)

// patterns turns folders into Go package patterns. With "api" among wholeFolders, api/v1 becomes ./api/..., so that
// packages that are added there later are found too.
func (s *survey) patterns(folders []string, wholeFolders ...string) []string {
	var patterns []string
	for _, folder := range folders {
		parts := strings.Split(folder, "/")
		at := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(wholeFolders, part) })
		if at < 0 {
			patterns = append(patterns, packagePattern(folder))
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
	return sortedUnion(patterns)
}

// packagePattern names the package in a folder as the go command takes it: "./api/v1", or "." for the top.
func packagePattern(folder string) string { return strings.TrimSuffix("./"+folder, "/.") }

// moduleOf is the folder of a package's module.
func (s *survey) moduleOf(folder string) string {
	if folder == "." || s.exists(folder+"/go.mod") {
		return folder
	}
	return s.moduleOf(path.Dir(folder))
}

func (s *survey) isInNestedModule(folder string) bool { return s.moduleOf(folder) != "." }

// folderOfImport is the folder of an import path, or "" if that is in no module of the repository.
func (s *survey) folderOfImport(importPath string) (folder string) {
	longest := ""
	for _, dir := range slices.Sorted(maps.Keys(s.modules)) {
		module := s.modules[dir]
		if below, ok := strings.CutPrefix(importPath+"/", module+"/"); ok && len(module) > len(longest) && calls.IsKnown(below) {
			longest, folder = module, path.Join(dir, below)
		}
	}
	return folder
}

// callPatterns turns a call's packages into patterns from the top. It returns nil if one of them is unknown.
func (s *survey) callPatterns(call *calls.Call, packages []string) (patterns []string) {
	for _, name := range packages {
		folder := s.folderOfImport(name)
		if folder == "" {
			folder = call.Path(name)
		}
		if folder == "" {
			return nil
		}
		patterns = append(patterns, packagePattern(folder))
	}
	return patterns
}

// mayMatch reports whether the folder of a pattern exists.
func (s *survey) mayMatch(packages string) bool {
	return strings.Contains(packages, "*") || s.exists(path.Clean(strings.TrimSuffix(packages, "/...")))
}

// matching keeps the folders that one of the patterns names.
func matching(folders, patterns []string) []string {
	return slices.DeleteFunc(sortedUnion(folders), func(folder string) bool {
		return !slices.ContainsFunc(patterns, func(p string) bool {
			tree, isDeep := strings.CutSuffix(p, "/...")
			tree = path.Clean(tree)
			isMatch, _ := path.Match(tree, folder)
			return isMatch || isDeep && (tree == "." || strings.HasPrefix(folder, tree+"/"))
		})
	})
}

// sortedUnion returns a new sorted slice with each item of the lists once.
func sortedUnion(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// inputsFor returns patterns that match the chosen folders and no other folder in all. Where it can, it names a whole
// tree, so that packages that are added later are found too.
func (s *survey) inputsFor(chosen, all []string) (inputs []string) {
	for _, folder := range chosen {
		for _, wider := range [][]string{s.patterns([]string{folder}, "api", "apis"), {packagePattern(folder)}} {
			if !slices.ContainsFunc(matching(all, wider), func(other string) bool { return !slices.Contains(chosen, other) }) {
				inputs = append(inputs, wider...)
				break
			}
		}
	}
	return sortedUnion(inputs)
}

// controllerPatterns returns the inputs of the rbac and webhook outputs. Both get the same ones, so that they share one
// load. If the old call reads the whole module, so does the config. Otherwise a marker that is added elsewhere later
// would silently be missing from the role.
func (s *survey) controllerPatterns(called []string) []string {
	const all = "./..."
	folders := sortedUnion(s.rbac, s.webhook)
	if len(called) == 0 {
		return s.patterns(folders, "api", "apis", "internal", "controller", "controllers", "webhook", "webhooks")
	}
	if !slices.Contains(called, all) {
		return sortedUnion(called)
	}
	nested := s.patterns(slices.DeleteFunc(folders, func(folder string) bool { return !s.isInNestedModule(folder) }), "api", "apis")
	return append([]string{all}, nested...)
}

// splitForeign sets apart the import paths of other modules.
func (s *survey) splitForeign(packages []string) (own, foreign []string) {
	for _, name := range packages {
		host, _, _ := strings.Cut(name, "/")
		if strings.Index(host, ".") > 0 && calls.IsKnown(name) && s.folderOfImport(name) == "" && !s.exists(host) {
			foreign = append(foreign, name)
		} else {
			own = append(own, name)
		}
	}
	return own, foreign
}
