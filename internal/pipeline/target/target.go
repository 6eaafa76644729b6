// Package target is the contract between the pipeline and the generators.
package target

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/config/patch"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/tailor"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// Target is one row of the table of targets.
type Target struct {
	// Name is the command, the config's target, the word in the mark and the folder under templates/.
	Name string
	// Summary is one line. Example holds command lines, each indented by two spaces.
	Summary, Example string
	Needs            Needs
	// BesideSources means that no output folder need be given.
	BesideSources bool
	// IgnoresKinds means that the output is not made kind by kind, so that it has no options only and exclude.
	IgnoresKinds bool
	// Reads says which inputs the target can use. Help leaves out the options for the others.
	Reads Reads
	// AlsoKnownAs are words that a user might try for the target, and be pointed to it.
	AlsoKnownAs []string
	// New returns a pointer to a struct of options with their defaults, tagged as package option describes.
	New func() Generator
}

// Reads is the sorts of input that a target can use.
type Reads int

// The sorts of input.
const (
	AnyInput Reads = iota
	// GoOrCRDs leaves out OpenAPI documents, such as those of a cluster's built-in groups.
	GoOrCRDs
	GoOnly
)

// Needs says which parts of Input a target reads. What no output needs is not computed.
type Needs struct {
	// Model also gives the target the options names, types and hide.
	Model  bool
	Module bool
	// TemplatesOf names another target whose templates this one renders too.
	TemplatesOf string
	// Neighbours are folders below the output folder, with slashes, that Input.Neighbours is read from.
	Neighbours []string
}

// Table lists targets in the order that help shows them.
type Table []*Target

// Find returns the target of a name, or nil.
func (t Table) Find(name string) *Target {
	if i := slices.IndexFunc(t, func(target *Target) bool { return target.Name == name }); i >= 0 {
		return t[i]
	}
	return nil
}

// Names lists the names in the table.
func (t Table) Names() []string {
	return lists.Map(t, func(target *Target) string { return target.Name })
}

// Wanting is a Generator that asks loading for more than every snapshot has.
type Wanting interface {
	Wants() api.Wants
}

// Neighbouring is a Generator whose options decide the folders that Needs.Neighbours would name.
type Neighbouring interface {
	NeighbourFolders() []string
}

// Needing is a Generator whose options decide what it needs, in place of Target.Needs.
type Needing interface {
	// Needs is told whether the output has no folder, as in Input.BesideSources.
	Needs(besideSources bool) Needs
}

// Pruning is a Generator that knows its files from an earlier run, whatever the inputs were. Without it, only files
// with an extension that the output still writes can be stale.
type Pruning interface {
	// CouldWrite is asked about a file that has the target's mark. path is as in File.
	CouldWrite(path string, data []byte) bool
}

// Generator is a target with its options set.
type Generator interface {
	// Generate is a pure function of its input and options: it neither reads nor writes the disk.
	Generate(in *Input) (Result, diag.List)
}

// Input is what a generator works from.
type Input struct {
	// Snapshot is all that the inputs say, not yet filtered. A target that needs the model gets it without schemas:
	// they take as much memory as the model that has replaced them.
	Snapshot *api.Snapshot
	// API is the model: filtered, named and tailored for this output.
	API    *model.API
	Filter tailor.Filter
	// Module is the Go module of the output folder, or nil if it is in none.
	Module *gomod.Module
	// Templates are the target's own, and Borrowed those of Needs.TemplatesOf.
	Templates, Borrowed *render.Set
	// Changes is set for a Comparing generator that names an older release.
	Changes *Changes
	// Patches are the changes to CRDs, for a target that takes them.
	Patches *patch.Set
	// Neighbours are the Go files that crd2x did not write in or below Needs.Neighbours, by their path as in File.
	Neighbours map[string]Neighbour
	// BesideSources means that no output folder was given, so every File needs a Dir.
	BesideSources bool
	// Pos is where the output is configured. It is empty on the command line.
	Pos diag.Pos
	// ControllerGen is set if the output stands in for one of controller-gen's generators.
	ControllerGen *ControllerGen
}

// ControllerGen asks for controller-gen's bytes and habits: an output may be empty, and files keep its names.
type ControllerGen struct {
	// Version goes into the annotation of a CRD, unless it is "".
	Version string
	// Spellings has the argument for each config key that a remedy may name.
	Spellings map[string]string
}

// Option spells an option for a remedy, as the running command takes it. value is "" for one that is switched on.
func (in *Input) Option(key, value string) string {
	switch {
	case in.ControllerGen != nil && in.ControllerGen.Spellings[key] != "":
		return in.ControllerGen.Spellings[key]
	case in.Pos.File != "":
		return "`" + key + ": " + cmp.Or(value, "true") + "` in the config"
	}
	return strings.TrimSpace("--" + option.FlagOf(key) + " " + value)
}

// Neighbour is a file that will be compiled with the output.
type Neighbour struct {
	Data []byte
	Pos  diag.Pos
}

// Result is what a generator made.
type Result struct {
	Files []File
	// SourceDirs are the folders in which to look for stale files when the output lies beside the sources.
	SourceDirs []string
	// AlsoPrune are source folders in which to look for stale files even if there is an output folder.
	AlsoPrune []string
}

// File is one generated file. The pipeline adds the licence header and the mark.
type File struct {
	// Path is relative, with slashes.
	Path string
	Data []byte
	// Dir is the OS path of the source folder for a file beside the sources, and otherwise "".
	Dir string
	// Comment is the file's comment syntax. If it is zero, Path's extension decides.
	Comment mark.Syntax
	// Unmarked is for a format without comments. Such a file is never pruned, and needs Replaces.
	Unmarked bool
	// Note follows the mark on its line.
	Note string
	// Replaces, if set, recognises what another generator wrote at this path without marking it.
	Replaces func(old []byte) bool
}
