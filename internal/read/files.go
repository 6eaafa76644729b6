package read

import (
	"errors"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read/crd"
	"github.com/crd2x/crd2x/internal/read/openapi"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// file is what one file or stream holds.
type file struct {
	crds       []crd.Part
	documents  []*openapi.Document
	otherKinds []string
	ignores    []diag.Ignore
	diags      diag.List
	// path is "" for a stream, and for a file of crd2x's own that holds no API: lying in an input folder does not make
	// that an input.
	path    string
	isEmpty bool
	// emptyRemedy says why a chart may have given no CRD.
	emptyRemedy string
}

func (f *file) hasAPI() bool { return len(f.crds)+len(f.documents) > 0 }

func (f *file) add(other *file) {
	f.crds = append(f.crds, other.crds...)
	f.documents = append(f.documents, other.documents...)
	f.otherKinds = append(f.otherKinds, other.otherKinds...)
	f.ignores = append(f.ignores, other.ignores...)
	f.diags.Add(other.diags...)
}

// read parses the files that it has not seen, in parallel, and returns all of them.
func (s *Session) read(names []string) []*file {
	var fresh []string
	for _, name := range names {
		if s.files[name] == nil {
			s.files[name] = &file{}
			fresh = append(fresh, name)
		}
	}
	for i, f := range parallel.MapLargestFirst(fresh, source.Size, s.readFile) {
		s.files[fresh[i]] = f
		if f.isEmpty {
			s.EmptyFiles = append(s.EmptyFiles, fresh[i])
		}
	}
	files := make([]*file, len(names))
	for i, name := range names {
		files[i] = s.files[name]
	}
	return files
}

func (s *Session) readFile(name string) *file {
	data, err := s.content(name)
	if err != nil {
		remedy := "check the path and its permissions"
		if errors.Is(err, source.ErrTooLarge) {
			remedy = "split it into several files"
		}
		return &file{path: name, diags: diag.List{diag.Errorf(diag.File(name), "cannot read this input: %v", diag.Cause(err)).As("unreadable-input").Fix("%s", remedy)}}
	}
	f := s.parse(diag.Path(name), data)
	if !f.hasAPI() && mark.Owner(data) != "" {
		return &file{}
	}
	if name != source.StdinName {
		f.path, f.isEmpty = name, !f.hasAPI() && yamldoc.IsBlank(data)
	}
	return f
}

// parse spreads the documents of a bundle over the cores.
func (s *Session) parse(name string, data []byte) *file {
	name = s.nameInPositions(name, data)
	chunks, diags := yamldoc.Split(name, data)
	whole := unparsed(yamldoc.Chunk{File: name, Text: data}, diags)
	for _, part := range parallel.Map(chunks, s.parseChunk) {
		whole.add(part)
	}
	return whole
}

// unparsed gives the faults of a text to the kind that it defines, if that can be told.
func unparsed(chunk yamldoc.Chunk, faults diag.List) *file {
	if faults.HasErrors() {
		if parts := crd.Unparsed(chunk, faults); parts != nil {
			return &file{crds: parts}
		}
	}
	return &file{diags: faults}
}

func (s *Session) parseChunk(chunk yamldoc.Chunk) *file {
	docs, diags := chunk.Parse()
	f := &file{diags: diags}
	if len(docs) == 0 {
		f = unparsed(chunk, diags)
	}
	f.ignores = chunk.Ignores(docs)
	for _, doc := range docs {
		crds, faults := crd.ReadParts(doc, s.KeepManifests, &s.texts)
		f.add(&file{crds: crds, diags: faults})
		document, faults := openapi.Read(doc)
		f.diags.Add(faults...)
		if document != nil {
			f.documents = append(f.documents, document)
		}
		if kind := doc.Get("kind").Text(); len(crds) == 0 && kind != "" {
			f.otherKinds = append(f.otherKinds, kind)
		}
	}
	return f
}

func (s *Session) content(name string) ([]byte, error) {
	if name != source.StdinName {
		return source.ReadFile(name)
	}
	data, err := source.ReadAll(s.Stdin)
	s.streams[name] = data
	return data, err
}
