package read

import (
	"fmt"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// build renders a request's charts and kustomizations, and adds them to what was found.
func (s *Session) build(found *source.Found, request Request) {
	builder := source.Builder{
		ChartValues: request.ChartValues, Remote: request.Remote, Checkout: s.checkout, OnlyCRDs: true,
		IsOutput: request.Generated.IsOutput, Pending: request.Generated.Pending,
	}
	// The inputs decide which outputs of the run are read from memory, and which are left out.
	var inputs []string
	for _, input := range request.Inputs {
		inputs = append(inputs, input.Text)
	}
	for i := range found.Groups {
		group := &found.Groups[i]
		for _, name := range group.Builds {
			key := fmt.Sprintf("built\x00%q %q %q %t %d", name, inputs, request.ChartValues, builder.IsOutput != nil, len(builder.Pending))
			if s.files[key] == nil {
				built, diags := builder.Build(group.Input, name)
				s.files[key] = s.parseBuilt(built, diags)
				built.Documents, built.Texts = nil, nil
				s.builds[key] = built
			}
			group.Files = append(group.Files, key)
			if !slices.Contains(found.Files, key) {
				found.Files = append(found.Files, key)
			}
		}
	}
}

func (s *Session) parseBuilt(built source.Built, diags diag.List) *file {
	for name, text := range built.Texts {
		s.streams[s.nameInPositions(name, text)] = text
	}
	if s.checkout != nil {
		for _, name := range built.Files {
			text, _ := source.ReadRegularFile(name) // without it there is no excerpt
			s.nameInPositions(diag.Path(name), text)
		}
	}
	whole := &file{diags: diags, emptyRemedy: built.EmptyRemedy}
	var all []yamldoc.Chunk
	for _, document := range built.Documents {
		chunks, faults := yamldoc.Split(document.Name, document.Text())
		whole.diags.Add(faults...)
		for _, chunk := range chunks {
			chunk.Origin = s.originOf(document)
			all = append(all, chunk)
		}
	}
	for _, part := range parallel.Map(all, s.parseChunk) {
		whole.add(part)
	}
	return whole
}

// originOf also names a checkout's files as the git input does.
func (s *Session) originOf(document source.Document) func(diag.Pos) diag.Pos {
	if s.checkout == nil {
		return document.Origin
	}
	return func(pos diag.Pos) diag.Pos {
		if document.Origin != nil {
			pos = document.Origin(pos)
		}
		pos.File = s.checkout.Name(pos.File)
		return pos
	}
}
