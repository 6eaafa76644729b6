// Package target is the contract between the pipeline and the generators.
package target

import (
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gomod"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/mark"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
	"github.com/crd2x/crd2x/internal/tailor"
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
	// AlsoKnownAs are words that a user might try for the target, and be pointed to it.
	AlsoKnownAs []string
	// New returns a pointer to a struct of options with their defaults, tagged as package option describes.
	New func() Generator
}

// Needs says which parts of Input a target reads. What no output needs is not computed.
type Needs struct {
	// Model also gives the target the options names, types and hide.
	Model     bool
	Manifests bool
	Module    bool
	// TemplatesOf names another target whose templates this one renders too.
	TemplatesOf string
	// Neighbours are folders below the output folder, with slashes, that Input.Neighbours is read from.
	Neighbours []string
}

// Generator is a target with its options set.
type Generator interface {
	// Generate is a pure function of its input and options: it neither reads nor writes the disk.
	Generate(in *Input) (Result, diag.List)
}

// Input is what a generator works from.
type Input struct {
	// API is filtered, named and tailored for this output.
	API *model.API
	// Manifests are the CRD documents among the inputs, sorted, and not yet filtered.
	Manifests []*model.Manifest
	// Go is nil unless the inputs hold Go packages.
	Go     *gosource.Program
	Filter tailor.Filter
	// Module is the Go module of the output folder, or nil if it is in none.
	Module *gomod.Module
	// Templates are the target's own, and Borrowed those of Needs.TemplatesOf.
	Templates, Borrowed *render.Set
	// Neighbours are the Go files that crd2x did not write in or below Needs.Neighbours, by their path as in File.
	Neighbours map[string]Neighbour
	// BesideSources means that no output folder was given, so every File needs a Dir.
	BesideSources bool
	// Pos is where the output is configured. It is empty on the command line.
	Pos diag.Pos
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
	// Replaces, if set, recognises what another generator wrote at this path without marking it.
	Replaces func(old []byte) bool
}
