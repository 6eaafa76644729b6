package pipeline

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline/watch"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// CheckWatchable reports the inputs that cannot be read twice.
func CheckWatchable(c *config.Config) diag.List {
	var diags diag.List
	for _, o := range c.Outputs {
		for _, input := range o.Inputs {
			if input.Text == "-" {
				diags.Add(diag.Errorf(input.Pos, "standard input cannot be watched").As("unwatchable-input").Fix("save it to a file and name that, or leave out --watch"))
			}
		}
	}
	return diags
}

// ConfigSources is what is known to matter before the first run.
func ConfigSources(path string, outputs []*config.Output) watch.Sources {
	return Run{Config: path, Outputs: outputs}.declaredSources()
}

// declaredSources are what the config names, and the places where new inputs may appear.
func (r Run) declaredSources() watch.Sources {
	sources := watch.Sources{Root: filepath.Dir(r.Config), Files: []string{r.Config}}
	for _, o := range r.Outputs {
		for _, input := range o.Inputs {
			sources.Folders = append(sources.Folders, inputFolder(o.Dir, input.Text))
			sources.Files = append(sources.Files, source.Resolve(o.Dir, input.Text))
		}
		if o.Templates != "" {
			takes := func(name string) bool { return !render.IsScratch(path.Base(name)) }
			sources.Folders = append(sources.Folders, watch.Folder{Path: o.Templates, Deep: true, Takes: takes})
		}
		sources.Files = append(sources.Files, o.PatchFiles()...)
		sources.Files = append(sources.Files, o.Values...)
		if o.Header != "" {
			sources.Files = append(sources.Files, o.Header)
		}
		if o.Lock != "" {
			sources.Files = append(sources.Files, o.Lock)
		}
		if module := gomod.Root(o.Dir); module != "" {
			sources.Files = append(sources.Files, filepath.Join(module, "go.mod"), filepath.Join(module, "go.sum"))
		}
	}
	return sources
}

// Sources lists what could change the outcome of another run.
func (r Run) Sources(outcome Outcome, before watch.Sources) watch.Sources {
	sources := r.declaredSources()
	sources.Files = append(sources.Files, outcome.Files...)
	packages := map[string]bool{} // an import path may lead anywhere
	for _, file := range outcome.Files {
		if dir := filepath.Dir(file); filepath.Ext(file) == ".go" && !packages[dir] {
			packages[dir] = true
			sources.Folders = append(sources.Folders, watch.Folder{Path: dir, Takes: isGoSource})
		}
	}
	if outcome.Changes == nil {
		return sources.AfterFailure(before, faultyFiles(outcome.Diagnostics))
	}
	for _, change := range slices.Concat(outcome.Changes...) {
		sources.Generated = append(sources.Generated, change.Path)
	}
	return sources
}

// faultyFiles lists the files that diagnostics point at, including those that stand in the way of an output.
func faultyFiles(diags diag.List) []string {
	var files []string
	for _, d := range diags {
		if d.Pos.File != "" {
			files = append(files, filepath.FromSlash(d.Pos.File))
		}
	}
	return files
}

// inputFolder is the folder in which a new file could become part of an input. It need not exist.
func inputFolder(dir, input string) watch.Folder {
	input = strings.ReplaceAll(input, `\`, "/")
	if literal, _, isGo := strings.Cut(input, "..."); isGo {
		return watch.Folder{Path: source.Resolve(dir, path.Dir(literal+"x")), Deep: true, Takes: isGoSource}
	}
	if source.Exists(source.Resolve(dir, input)) || !strings.ContainsAny(input, "*?[{") {
		return watch.Folder{Path: source.Resolve(dir, input), Deep: true, Takes: isInput}
	}
	base, pattern := doublestar.SplitPattern(input)
	return watch.Folder{
		Path: source.Resolve(dir, base),
		Deep: strings.Contains(pattern, "/") || strings.Contains(pattern, "**") || path.Ext(pattern) == "",
		Takes: func(name string) bool {
			if doublestar.MatchUnvalidated(pattern, name) && path.Ext(name) != "" && path.Ext(name) == path.Ext(pattern) {
				return !render.IsScratch(path.Base(name))
			}
			return isInput(name) && doublestar.MatchUnvalidated(pattern+"{,/**}", name)
		},
	}
}

func isInput(name string) bool {
	isDocument := slices.Contains([]string{".yaml", ".yml", ".json", ".tpl", ".tgz"}, strings.ToLower(path.Ext(name)))
	return isDocument && !strings.HasPrefix(path.Base(name), ".") || isGoSource(name)
}

func isGoSource(name string) bool {
	return path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(path.Base(name), ".")
}
