package against

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/pipeline"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/git"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// refLoader finds a subject in the copy of a commit.
type refLoader struct {
	Old
	copy *git.Copy
	// settings is the commit's config, or nil.
	settings *config.Config
	diags    diag.List
}

// LoadRef reads the subject as it was in the old commit, from an empty copy of that. Positions in the diagnostics are
// respelt.
func (o Old) LoadRef(c *git.Copy, s Subject, targets target.Table) (*Side, diag.List) {
	l := refLoader{Old: o, copy: c}
	side := &Side{}
	then, err := l.subject(s, targets)
	if err != nil {
		l.diags.Add(o.CopyFault(err))
	}
	if !l.diags.HasErrors() {
		var diags diag.List
		side, diags = Load(then, nil)
		l.diags.Add(slices.DeleteFunc(onlyErrors(diags), func(d diag.Diagnostic) bool { return d.Rule == "empty-input" })...)
	}
	side.ref, side.copyDir, side.tree = o.Name, c.Dir, c.Tree
	if l.settings != nil {
		side.Waivers = l.settings.Diff.Waive
	}
	return side, side.RespellAll(l.diags)
}

// CopyFault reports that the old commit could not be copied.
func (o Old) CopyFault(err error) diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "cannot copy %s to a temporary folder: %v", o.Name, err).As("unreadable-ref").
		Fix("check that %s has room, and that `git fsck` finds no fault", os.TempDir())
}

// subject writes the files that the old API needs, and says how to load them.
func (l *refLoader) subject(now Subject, targets target.Table) (Subject, error) {
	dir := source.RealPath(now.Dir)
	if err := cmp.Or(l.readConfig(now.ConfigFile, targets), l.copy.MakeFolder(l.copy.Counterpart(dir))); err != nil {
		return Subject{}, err
	}
	wanted := now.API
	wanted.Dir = l.copy.Counterpart(dir)
	then := now.reading(wanted)
	if l.settings != nil && (now.FromConfig || len(now.Inputs) == 0) && len(l.settings.API().Inputs) > 0 {
		then = Subject{API: l.settings.API(), FromConfig: true, Outputs: l.settings.Outputs, WithModels: now.WithModels}
		then.Tags, then.Wants, then.Inputs = slices.Concat(then.Tags, now.Tags), now.Wants, append(then.Inputs, now.Added...)
		then.ChartValues = then.With(now.FlagValues)
	}
	then.Inputs = l.retarget(then.Dir, then.Inputs)
	if !l.isVersioned(then) {
		return then, nil
	}
	if err := l.write(then); err != nil {
		return then, err
	}
	then.Inputs = l.present(&then)
	return then, nil
}

func (l *refLoader) readConfig(name string, targets target.Table) error {
	name = filepath.Join(source.RealPath(filepath.Dir(name)), filepath.Base(name))
	path, isInside := source.Below(l.Repository.Top, name)
	i := slices.IndexFunc(l.copy.Files, func(f git.File) bool { return f.Path == path })
	if !isInside || i < 0 {
		return nil
	}
	if err := l.copy.Add(func(f git.File) bool { return f.Path == path || l.copy.Files[i].IsLink }); err != nil {
		return err
	}
	settings, diags := config.Read(l.copy.Counterpart(name), targets)
	if fault := slices.IndexFunc(diags, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); fault >= 0 {
		l.diags.Add(diag.Warnf(diags[fault].Pos, "the old config cannot be used, so the inputs of today's are read: %s", diags[fault].Message).
			As("invalid-old-config").Fix("if the inputs have moved since, name the old API's files with --against"))
		return nil
	}
	l.settings = settings
	var patches []string
	for _, o := range settings.Outputs {
		for _, file := range o.PatchFiles() {
			if path, isInside := source.Below(l.copy.Dir, file); isInside {
				patches = append(patches, path)
			}
		}
	}
	// A link may lead anywhere.
	isLinked := slices.ContainsFunc(l.copy.Files, func(f git.File) bool {
		return f.IsLink && slices.ContainsFunc(patches, func(path string) bool { return strings.HasPrefix(path+"/", f.Path+"/") })
	})
	return l.copy.Add(func(f git.File) bool { return isLinked || slices.Contains(patches, f.Path) })
}

// retarget respells the inputs that would not find their files from the copy: absolute paths, and those that leave it.
func (l *refLoader) retarget(dir string, inputs []source.Input) []source.Input {
	inputs = slices.Clone(inputs)
	for i, input := range inputs {
		text := strings.ReplaceAll(input.Text, `\`, "/")
		if _, isPath := input.Start(dir); isPath && (filepath.IsAbs(text) || strings.HasPrefix(text, "..")) {
			name := source.Resolve(l.copy.Original(dir), text)
			if l.copy.Counterpart(name) == name { // a link may lead into the work tree
				name = source.RealPath(name)
			}
			inputs[i].Text = filepath.ToSlash(l.copy.Counterpart(name))
		}
	}
	return inputs
}

// isVersioned reports inputs that would be compared with themselves.
func (l *refLoader) isVersioned(s Subject) bool {
	for _, input := range s.Inputs {
		if _, isInside := l.startOf(s.Dir, input); isInside {
			return !slices.ContainsFunc(s.Inputs, l.refusesStdin)
		}
	}
	if s.FromConfig { // the old config may name an older URL
		return !slices.ContainsFunc(s.Inputs, l.refusesStdin)
	}
	l.diags.Add(diag.Errorf(diag.Pos{}, "no input is a file of this repository, so %s has no older version of them", l.Name).As("unversioned-input").
		Fix("run crd2x in the repository of the API, or name the old API's files with --against"))
	return false
}

func (l *refLoader) refusesStdin(input source.Input) bool {
	if input.Text == "-" {
		l.diags.Add(diag.Errorf(input.Pos, "%s has no older version of standard input", l.Name).As("unversioned-input").Fix("name the old API's files with --against"))
	}
	return input.Text == "-"
}

// startOf returns the path from the top of the commit at which the search for an input starts.
func (l *refLoader) startOf(dir string, input source.Input) (path string, isInside bool) {
	start, isPath := input.Start(dir)
	path, isInside = source.Below(l.copy.Dir, start)
	return path, isPath && isInside
}

// write copies the inputs' folders, and for Go what the go command reads. Links, generators and the sources of a missing
// input may be anywhere, so for them it copies all.
func (l *refLoader) write(s Subject) error {
	var starts []string
	for _, input := range s.Inputs {
		if start, isInside := l.startOf(s.Dir, input); isInside {
			starts = append(starts, start)
		}
	}
	needsAll := s.WithModels && slices.ContainsFunc(s.Outputs, pipeline.GeneratesCode)
	err := l.copy.Add(func(f git.File) bool {
		isWanted := slices.ContainsFunc(starts, func(start string) bool { return git.Overlap(start, f.Path) })
		needsAll = needsAll || isWanted && f.IsLink
		return isWanted
	})
	found, faults := source.Discover(s.Dir, s.Inputs)
	findsNothing := slices.ContainsFunc(found.Groups, func(group source.Group) bool {
		return len(group.Files) == 0 || len(group.Builds) > 0 && len(s.Values) > 0
	})
	switch {
	case err != nil:
	case needsAll || findsNothing || len(faults) > 0:
		err = l.copy.Add(func(f git.File) bool { return !strings.HasSuffix(f.Path, "_test.go") })
	case len(found.GoPatterns) > 0:
		err = copyGoFiles(l.copy)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return repairModules(l.copy, l.copy.Original(s.Dir))
}

// present drops the inputs that the commit lacks: all that is in them is new. CRDs that were generated and not
// committed are replaced by their sources.
func (l *refLoader) present(s *Subject) (inputs []source.Input) {
	for _, input := range s.Inputs {
		path, isInside := l.startOf(s.Dir, input)
		start := filepath.Join(l.copy.Dir, path)
		var writer *config.Output
		if l.settings != nil {
			writer = crdWriter(l.settings.Outputs, start)
		}
		switch submodule := slices.IndexFunc(l.copy.Unavailable, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }); {
		case isInside && submodule >= 0:
			l.diags.Add(diag.Errorf(input.Pos, "the submodule %s lacks the commit that it had in %s", l.copy.Unavailable[submodule], l.Name).As("unreadable-ref").
				Fix("run `git submodule update --init`, and `git fetch` in the submodule"))
		case !isInside || exists(s.Dir, input):
			inputs = append(inputs, input)
		case writer != nil && !s.FromConfig:
			inputs, s.Export = append(inputs, absolute(writer.Dir, l.retarget(writer.Dir, writer.Inputs))...), l.settings.API().Export
			s.CRDOutputs, s.FilesArePatched = []*config.Output{writer}, true
		case writer == nil && l.isIgnored(l.copy.Original(start)):
			l.diags.Add(diag.Errorf(input.Pos, "git ignores %s, so %s has no older version of it", input.Text, l.Name).As("unversioned-input").
				Fix("name what it is generated from, or name the old API's files with --against"))
		}
	}
	return inputs
}

// isIgnored also finds a folder whose files are ignored, as by crds/*.yaml.
func (l *refLoader) isIgnored(name string) bool {
	found, _ := source.Discover(".", []source.Input{{Text: name}}) // the new API's load reports faults
	return l.Repository.Ignores(name) || len(found.Files) > 0 && !slices.ContainsFunc(found.Files, func(file string) bool { return !l.Repository.Ignores(file) })
}

// absolute spells the inputs that are paths so that they mean the same from any folder.
func absolute(dir string, inputs []source.Input) []source.Input {
	inputs = slices.Clone(inputs)
	for i, input := range inputs {
		if start, isPath := input.Start(dir); isPath && source.Exists(start) {
			inputs[i].Text = filepath.ToSlash(source.Resolve(dir, input.Text))
		}
	}
	return inputs
}

// exists reports whether an input finds a document or Go code.
func exists(dir string, input source.Input) bool {
	found, _ := source.Discover(dir, []source.Input{input}) // what cannot be read is not there
	if len(found.GoPatterns) == 0 {
		return len(found.Files) > 0 || slices.ContainsFunc(found.Groups, func(group source.Group) bool { return len(group.Builds) > 0 })
	}
	start, _ := input.Start(dir)
	if text := found.GoPatterns[0].Text; !strings.HasPrefix(text, ".") && !filepath.IsAbs(text) {
		module, _ := gomod.Find(cmp.Or(gomod.Root(dir), dir)) // the go command reports a faulty one
		if module == nil {
			return gomod.InModule(dir)
		}
		below, isOwn := strings.CutPrefix(text+"/", module.ImportPath+"/")
		if first, _, _ := strings.Cut(text, "/"); !isOwn {
			return strings.Contains(first, ".") // or else it is a folder that is not there
		}
		start, _ = source.Input{Text: "./" + below}.Start(gomod.Root(dir))
	}
	return source.HoldsGo(start)
}
