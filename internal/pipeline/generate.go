package pipeline

import (
	"cmp"
	"crypto/sha256"
	"path"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// generateAndRelease is generate for a job whose model is not needed afterwards. It drops the job's reference, so that
// the model is freed as soon as the generator is done with it.
func (j *job) generateAndRelease(prune bool) output.Set {
	input := j.input
	j.input.API = nil
	return j.generate(&input, prune)
}

func (j *job) generate(input *target.Input, prune bool) output.Set {
	if j.generated != nil {
		return *j.generated
	}
	result, diags := j.Generator.Generate(input)
	j.diags.Add(diags...)
	set, licence := output.Set{Target: j.Target.Name}, mark.ParseLicence(j.header)
	for i, file := range result.Files {
		result.Files[i] = target.File{} // marking copies the text, and one copy of the output is enough
		set.Files = append(set.Files, output.File{Dir: cmp.Or(file.Dir, j.Out), Path: file.Path, Data: j.stamp(file, licence), BodySum: sha256.Sum256(file.Data), Replaces: file.Replaces})
	}
	set.CouldWrite = j.couldWrite(set.Files)
	if prune && j.Out != "" {
		set.Trees = []string{j.Out}
	} else if prune {
		set.Dirs = result.SourceDirs
	}
	if prune {
		set.Dirs = slices.Concat(set.Dirs, result.AlsoPrune)
	}
	j.generated = &set
	return set
}

// couldWrite returns the test by which the target recognises its files from an earlier run. files are those of this
// run.
func (j *job) couldWrite(files []output.File) func(string, []byte) bool {
	if generator, ok := j.Generator.(target.Pruning); ok {
		return generator.CouldWrite
	}
	return func(name string, _ []byte) bool {
		return slices.ContainsFunc(files, func(file output.File) bool { return path.Ext(file.Path) == path.Ext(name) })
	}
}

func (j *job) stamp(file target.File, licence mark.Licence) []byte {
	if file.Unmarked {
		return file.Data
	}
	if j.ControllerGen != nil {
		data, err := mark.AsControllerGen(file.Data, file.Path, j.header)
		if err != nil {
			j.diags.Add(diag.Errorf(diag.File(j.Header), "the header is no Go comment: %v", err).As("invalid-header").Fix("put it between /* and */"))
		}
		return data
	}
	syntax, known := mark.SyntaxOf(file.Path)
	if file.Comment != (mark.Syntax{}) {
		syntax = file.Comment
	} else if !known {
		j.diags.Add(diag.Errorf(j.Pos, "cannot mark %s as generated: the comment syntax of %q files is unknown", file.Path, path.Ext(file.Path)).As("unknown-comment-syntax").
			Fix("give it with --comment EXTENSION=SYNTAX, or under comments in the config"))
	}
	data, err := mark.StampWithNote(file.Data, syntax, j.Target.Name, file.Note, licence)
	if err != nil {
		j.diags.Add(diag.Errorf(j.Pos, "cannot mark %s as generated: %v", file.Path, err).As("unmarkable-file").Fix("correct its template"))
	}
	return data
}
