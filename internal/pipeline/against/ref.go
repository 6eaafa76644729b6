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
)

// refLoader finds a subject in the copy of a commit.
type refLoader struct {
	Old
	copy *git.Copy
	// settings is the commit's config, or nil.
	settings *config.Config
	diags    diag.List
}

// LoadRef reads the subject as it was in the old commit. c is an empty copy of that commit, which LoadRef fills with
// the files it needs. Positions in the diagnostics name the ref, and not the temporary folder.
func (o Old) LoadRef(c *git.Copy, s Subject, targets target.Table) (*Side, diag.List) {
	l := refLoader{Old: o, copy: c}
	side := &Side{}
	old, err := l.subject(s, targets)
	if err != nil {
		l.diags.Add(o.CopyFault(err))
	}
	if !l.diags.HasErrors() {
		var diags diag.List
		side, diags = Load(old, nil)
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
	old := now.withAPI(wanted)
	if l.settings != nil && (now.FromConfig || len(now.Inputs) == 0) && len(l.settings.API().Inputs) > 0 {
		old = Subject{API: l.settings.API(), FromConfig: true, Outputs: l.settings.Outputs, WithModels: now.WithModels}
		old.Tags, old.Wants, old.Inputs = slices.Concat(old.Tags, now.Tags), now.Wants, append(old.Inputs, now.Added...)
		old.ChartValues = old.With(now.FlagValues)
		old.FetchTimeout, old.FetchLimit = max(old.FetchTimeout, now.FetchTimeout), max(old.FetchLimit, now.FetchLimit)
	}
	old.Inputs = l.retarget(old.Dir, old.Inputs)
	if diags := l.checkVersioned(old); diags.HasErrors() {
		l.diags.Add(diags...)
		return old, nil
	}
	if err := l.copyInputs(old); err != nil {
		return old, err
	}
	old.Inputs = l.presentInputs(&old)
	return old, nil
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

// checkVersioned refuses inputs that have no older version in the commit, and so would be compared with themselves.
func (l *refLoader) checkVersioned(s Subject) diag.List {
	isInCommit := func(input source.Input) bool {
		_, isInside := l.startOf(s.Dir, input)
		return isInside
	}
	if !s.FromConfig && !slices.ContainsFunc(s.Inputs, isInCommit) { // an old config may name an older URL
		return diag.List{diag.Errorf(diag.Pos{}, "no input is a file of this repository, so %s has no older version of them", l.Name).As("unversioned-input").
			Fix("run crd2x in the repository of the API, or name the old API's files with --against")}
	}
	if i := slices.IndexFunc(s.Inputs, isStdin); i >= 0 {
		return diag.List{diag.Errorf(s.Inputs[i].Pos, "%s has no older version of standard input", l.Name).As("unversioned-input").
			Fix("name the old API's files with --against")}
	}
	return nil
}

// startOf returns the path from the top of the commit at which the search for an input starts.
func (l *refLoader) startOf(dir string, input source.Input) (path string, isInside bool) {
	start, isPath := input.Start(dir)
	path, isInside = source.Below(l.copy.Dir, start)
	return path, isPath && isInside
}

// copyInputs copies the inputs' folders, and for Go what the go command reads. It copies the whole commit when the
// files that matter may be anywhere: for a link, an output that generates code, or an input that is missing.
func (l *refLoader) copyInputs(s Subject) error {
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

// presentInputs drops the inputs that the commit lacks, so that everything in them counts as new. CRDs that were
// generated and not committed are replaced by their sources.
func (l *refLoader) presentInputs(s *Subject) (inputs []source.Input) {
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

// isIgnored reports whether git ignores a path, or all the files in it, as with the pattern crds/*.yaml.
func (l *refLoader) isIgnored(name string) bool {
	found, _ := source.Discover(".", []source.Input{{Text: name}}) // the new API's load reports faults
	return l.Repository.Ignores(name) || len(found.Files) > 0 && !slices.ContainsFunc(found.Files, func(file string) bool { return !l.Repository.Ignores(file) })
}
