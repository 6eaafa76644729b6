// Package load finds out what each input is, and reads it once however many outputs use it.
package load

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/load/crd"
	"github.com/crd2x/crd2x/internal/load/openapi"
	"github.com/crd2x/crd2x/internal/load/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// Options are the options that say how inputs are read.
type Options struct {
	Tags []string `key:"tags" arg:"TAG" help:"build tags for Go input"`
	Remote
}

// Request is the inputs of one output.
type Request struct {
	// Dir is the OS path of the folder that the inputs are relative to.
	Dir    string
	Inputs []Input
	Options
	// Schemas asks for Result.Packages, which Go input takes time to make.
	Schemas bool
}

// Input is one input as the user wrote it, and where. Pos is empty on the command line.
type Input struct {
	Text string
	Pos  diag.Pos
}

// Result is what a request's inputs hold.
type Result struct {
	Packages  []*schema.Package
	Manifests []*model.Manifest
	// Go is nil unless there is Go input.
	Go *gosource.Program
}

// Session reads the inputs of one run. It is not safe for concurrent use.
type Session struct {
	Stdin io.Reader
	// KeepManifests asks for Result.Manifests.
	KeepManifests bool

	files   map[string]*file
	goLoads map[string]*goLoad
	// streams keeps the text of what cannot be read again, for the source lines of diagnostics.
	streams map[string][]byte
	// Files are the OS paths of the input files that were read, and Dirs those of the folders that were searched.
	Files, Dirs []string
}

// Load reads a request's inputs, or takes them from an earlier request.
func (s *Session) Load(request Request) (*Result, diag.List) {
	found, diags := s.discover(request)
	if s.files == nil {
		s.files, s.streams = map[string]*file{}, map[string][]byte{}
	}
	s.fetch(&found, request.Remote)
	result := &Result{}
	var crds []*crd.CRD
	var documents []*openapi.Document
	var faults diag.List
	for _, f := range s.read(found.files) {
		diags.Add(f.diags...)
		crds, documents = append(crds, f.crds...), append(documents, f.documents...)
	}
	result.Packages, faults = openapi.Packages(documents)
	diags.Add(faults...)
	crds, faults = crd.Distinct(crds)
	diags.Add(faults...)
	for _, c := range crds {
		result.Packages = append(result.Packages, c.Packages...)
		if c.Manifest != nil {
			result.Manifests = append(result.Manifests, c.Manifest)
		}
	}
	if len(found.goPatterns) > 0 {
		diags.Add(s.loadGo(request, found.goPatterns, result)...)
	}
	if !diags.HasErrors() {
		diags.Add(s.reportEmpty(found)...)
	}
	return result, diags
}

// Release lets go of what was kept for later requests. Files, Dirs and Stream stay valid.
func (s *Session) Release() { s.files, s.goLoads = nil, nil }

// reportEmpty names the inputs that hold nothing. That is an error when all of them do.
func (s *Session) reportEmpty(found discovery) diag.List {
	var empty diag.List
	for _, group := range found.groups {
		if !slices.ContainsFunc(group.files, func(name string) bool { return s.files[name].hasAPI() }) {
			empty.Add(diag.Warnf(cmp.Or(group.input.Pos, diag.Pos{File: group.name}), "%s holds no CRD", group.name).Fix("%s", s.emptyRemedy(group)))
		}
	}
	if len(empty) == len(found.groups) && len(found.goPatterns) == 0 {
		return empty.Strict()
	}
	return empty
}

func (s *Session) emptyRemedy(group fileGroup) string {
	if group.name == clusterName {
		return "choose built-in groups with --cluster-groups, as in --cluster-groups apps,core"
	}
	if group.isChart {
		return "the chart has none in crds/; render it and pipe it in: helm template CHART --include-crds | crd2x TARGET - -o DIR"
	}
	var kinds []string
	for _, name := range group.files {
		kinds = append(kinds, s.files[name].otherKinds...)
	}
	slices.Sort(kinds)
	if kinds = slices.Compact(kinds); len(kinds) > 0 {
		return "it has " + strings.Join(kinds[:min(len(kinds), 5)], ", ") + "; name the files with kind: CustomResourceDefinition"
	}
	return "name .yaml, .yml or .json files with kind: CustomResourceDefinition or an OpenAPI document, or Go packages"
}

// Stream returns the text of an input that is no file, by its name in positions.
func (s *Session) Stream(name string) ([]byte, bool) {
	text, ok := s.streams[name]
	return text, ok
}
