// Package validate gives manifests the verdict that an API server would.
package validate

import (
	"bytes"
	"iter"
	"slices"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// Options say how strictly manifests are judged.
type Options struct {
	AllowUnknownFields bool
	// RequireKinds makes a finding of a document that would be skipped.
	RequireKinds     bool
	WarningsAsErrors bool
	// KeepStored asks for Result.Stored.
	KeepStored bool
}

// Result is the verdict on one manifest, or on a document that does not parse.
type Result struct {
	check.Case
	// Judged means that the API had something to say of it.
	Judged bool
	// Stored is a custom resource that passed, as the server would keep it, but with no Secret's values.
	Stored apiserver.Object
	// faults are those of the API or the disk, which kept it from being judged.
	faults diag.List
}

type validator struct {
	Options
	api *check.API
	old map[identity]manifest
}

// Run validates manifests and calls use with each result, in the order of the files. A manifest is an update if old has
// an object of the same kind, namespace and name. Run returns the errors that kept it from judging.
func Run(api *check.API, manifests, old []source.Document, options Options, use func(Result)) diag.List {
	crds, faults := findCRDs(manifests)
	v := validator{Options: options, api: api.With(crds)}
	faults.Add(v.readOld(old)...)
	if faults.HasErrors() {
		return faults
	}
	seen := map[diag.Diagnostic]bool{}
	parallel.Stream(chunks(manifests...), v.judgeChunk, func(results []Result) {
		for _, result := range results {
			for _, fault := range result.faults {
				if !seen[fault] {
					seen[fault] = true
					faults.Add(fault)
				}
			}
			use(result)
		}
	})
	return faults
}

// chunk is one document of a file, or the error that ended its reading.
type chunk struct {
	yamldoc.Chunk
	err error
}

func chunks(documents ...source.Document) iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		for _, document := range documents {
			if !readChunks(document, yield) {
				return
			}
		}
	}
}

func readChunks(document source.Document, yield func(chunk) bool) bool {
	file, err := document.Open()
	if err != nil {
		return yield(chunk{yamldoc.Chunk{File: document.Name}, err})
	}
	defer func() { _ = file.Close() }()
	for text, err := range yamldoc.Stream(document.Name, file, source.MaxFileSize) {
		text.Origin = document.Origin
		if !yield(chunk{text, err}) {
			return false
		}
	}
	return true
}

func (v *validator) judgeChunk(c chunk) []Result {
	if c.err != nil {
		return []Result{unjudged(check.Case{File: c.File, Name: "the file"}, diag.List{source.Unreadable(c.File, c.err)})}
	}
	manifests, faults := parse(c.Chunk)
	var results []Result
	if len(manifests) == 1 {
		results = []Result{v.judge(manifests[0])}
	} else {
		results = parallel.Map(manifests, v.judge)
	}
	if len(faults) > 0 {
		results = append(results, Result{Case: check.Case{File: c.File, Name: documentName(faults[0].Pos), Findings: findingsOf(faults)}})
	}
	if slices.ContainsFunc(results, func(r Result) bool { return len(r.Findings) > 0 }) {
		// A line of a list can hold several objects, so one Secret hides them all.
		v.finish(results, c.Chunk, slices.ContainsFunc(manifests, manifest.mayHoldSecret))
	}
	return results
}

// finish sorts the findings and gives each its source line, since the chunk is not kept.
func (v *validator) finish(results []Result, c yamldoc.Chunk, secret bool) {
	lines, copies := bytes.Split(c.Text, []byte("\n")), map[int]string{}
	for _, result := range results {
		slices.SortStableFunc(result.Findings, compareFindings)
		for i := range result.Findings {
			finding := &result.Findings[i]
			finding.Secret = finding.Secret || secret
			if v.WarningsAsErrors {
				finding.Severity = diag.Error
			}
			if index := finding.Pos.Line - c.LinesBefore - 1; !finding.Secret && index >= 0 && index < len(lines) {
				if copies[index] == "" {
					copies[index] = string(lines[index])
				}
				finding.Source = copies[index]
			}
		}
	}
}

func unjudged(c check.Case, faults diag.List) Result {
	c.Skipped = "an error kept it from being judged"
	return Result{Case: c, faults: faults}
}
