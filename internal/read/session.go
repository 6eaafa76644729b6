// Package read makes snapshots of inputs. It reads each input once, however many outputs use it.
package read

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/crd"
	"github.com/crd2x/crd2x/internal/read/openapi"
	"github.com/crd2x/crd2x/internal/source"
)

// Options are the options that say how inputs are read.
type Options struct {
	Tags []string `key:"tags" arg:"TAG" help:"build tags for Go input"`
	source.ChartValues
	source.Remote
}

// Request is the inputs of one output.
type Request struct {
	// Dir is the OS path of the folder that the inputs are relative to.
	Dir    string
	Inputs []source.Input
	Options
	Wants     api.Wants
	Generated Generated
	// Selector says whose faults count among the CRDs of documents. If it is nil, all do.
	Selector crd.Selector
	// AsControllerGen takes every input for a Go pattern, and reads the markers as controller-gen does.
	AsControllerGen bool
}

// Session reads the inputs of one run. It is not safe for concurrent use.
type Session struct {
	Stdin io.Reader
	// KeepManifests must be set if any request wants manifests, since a file is parsed only once.
	KeepManifests bool
	// LoadOpenAPI is set if any request wants OpenAPI, so that all share one load of Go packages.
	LoadOpenAPI bool
	// EmptyFiles are the OS paths of the documents that had no text when they were read.
	EmptyFiles []string

	files   map[string]*file
	goLoads map[string]*goLoad
	builds  map[string]source.Built
	texts   crd.Texts
	// streams keeps the text of what cannot be read again, for the source lines of diagnostics.
	streams     map[string][]byte
	streamsLock sync.Mutex
	// checkout is set in the session that reads a git input.
	checkout *source.Checkout
}

// Load reads a request's inputs, or takes them from an earlier request. After errors, the snapshot is good only for
// its Files and Dirs.
func (s *Session) Load(request Request) (*api.Snapshot, diag.List) {
	if s.files == nil {
		s.files, s.streams, s.goLoads = map[string]*file{}, map[string][]byte{}, map[string]*goLoad{}
		s.builds = map[string]source.Built{}
	}
	found, pending, diags := s.find(request)
	snapshot := &api.Snapshot{Dirs: found.Dirs}
	faults, xrdFaults := s.addDocuments(snapshot, found.Files, request.Selector)
	diags.Add(faults...)
	if len(found.GoPatterns) > 0 {
		diags.Add(s.addGo(snapshot, request, found.GoPatterns)...)
	}
	diags.Add(addPending(snapshot, pending, request.Selector)...)
	if len(snapshot.Packages) > 0 || len(found.GoPatterns) > 0 {
		xrdFaults = api.SkippedXRD(xrdFaults)
	}
	diags.Add(xrdFaults...)
	if !diags.HasErrors() {
		diags.Add(s.reportEmpty(found)...)
	}
	if request.Wants.Lint && !diags.HasErrors() {
		isNotice := func(d diag.Diagnostic) bool { return d.Severity == diag.Notice }
		snapshot.Warnings = slices.DeleteFunc(slices.Clone(diags), isNotice)
		diags = slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return !isNotice(d) })
	}
	return snapshot, diags
}

// find turns inputs into names that read takes. A git input's files come through here too.
func (s *Session) find(request Request) (source.Found, []*file, diag.List) {
	found, diags := source.Found{GoPatterns: request.Inputs}, diag.List(nil)
	if !request.AsControllerGen {
		found, diags = source.Discover(request.Dir, request.Inputs, slices.Sorted(maps.Keys(request.Generated.Pending))...)
	}
	pending := s.replaceOutputs(&found, request.Dir, request.Generated)
	s.build(&found, request)
	s.fetch(&found, request)
	return found, pending, diags
}

func (s *Session) addDocuments(snapshot *api.Snapshot, names []string, selector crd.Selector) (diags, xrdFaults diag.List) {
	var whole file
	for _, f := range s.read(names) {
		whole.add(f)
		if f.path != "" {
			snapshot.Files = append(snapshot.Files, f.path)
		}
	}
	for _, name := range names {
		snapshot.Files = append(snapshot.Files, s.builds[name].Files...)
	}
	snapshot.Ignores = whole.ignores
	snapshot.Packages, diags = openapi.Packages(whole.documents)
	parts, xrdFaults := crd.SkipFaultyXRDs(whole.crds, selector)
	crds, faults := crd.Merge(parts, selector)
	for _, c := range crds {
		snapshot.CRDs, snapshot.Packages = append(snapshot.CRDs, c), append(snapshot.Packages, crd.Packages(c)...)
	}
	return slices.Concat(whole.diags, diags, faults), xrdFaults
}

// Release lets go of what was kept for later requests. Stream stays valid.
func (s *Session) Release() { s.files, s.goLoads, s.texts = nil, nil, crd.Texts{} }

// reportEmpty names the inputs that hold nothing. That is an error when all of them do.
func (s *Session) reportEmpty(found source.Found) diag.List {
	var empty diag.List
	for _, group := range found.Groups {
		if !slices.ContainsFunc(group.Files, func(name string) bool { return s.files[name].hasAPI() || s.builds[name].SkippedOutputs }) {
			fault := diag.Warnf(cmp.Or(group.Input.Pos, diag.Pos{File: group.Name}), "%s holds no CRD", group.Name).As("empty-input").Fix("%s", s.emptyRemedy(group))
			fault.Secret = group.Input.HasSecret()
			empty.Add(fault)
		}
	}
	if len(empty) == len(found.Groups) && len(found.GoPatterns) == 0 {
		for i := range empty {
			empty[i].Severity = diag.Error
		}
	}
	return empty
}

func (s *Session) emptyRemedy(group source.Group) string {
	if group.Name == clusterName {
		return "choose built-in groups with --cluster-groups, as in --cluster-groups apps,core"
	}
	for _, name := range group.Files {
		if remedy := s.files[name].emptyRemedy; remedy != "" {
			return remedy
		}
	}
	if group.IsChart {
		return "a chart in it has none in crds/; " + diag.RenderChart
	}
	var kinds []string
	for _, name := range group.Files {
		kinds = append(kinds, s.files[name].otherKinds...)
	}
	slices.Sort(kinds)
	kinds = slices.Compact(kinds)
	if len(kinds) > 0 {
		return "it has " + strings.Join(kinds[:min(len(kinds), 5)], ", ") + "; name the files with kind: CustomResourceDefinition"
	}
	return "name .yaml, .yml or .json files with kind: CustomResourceDefinition or an OpenAPI document, or Go packages"
}

// Stream returns the text of an input that is no file, by its name in positions.
func (s *Session) Stream(name string) ([]byte, bool) {
	text, ok := s.streams[name]
	return text, ok
}
