package read

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/parallel"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// build renders a request's charts and kustomizations, and adds them to what was found. It returns the files that they were made from.
func (s *Session) build(found *source.Found, request Request) (files []string) {
	builder := source.Builder{
		ChartValues: request.ChartValues, Remote: request.Remote, OnlyCRDs: true,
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
			group.Files, files = append(group.Files, key), append(files, s.builds[key].Files...)
			if !slices.Contains(found.Files, key) {
				found.Files = append(found.Files, key)
			}
		}
	}
	return files
}

func (s *Session) parseBuilt(built source.Built, diags diag.List) *file {
	maps.Copy(s.streams, built.Texts)
	whole := &file{diags: diags}
	var all []yamldoc.Chunk
	for _, document := range built.Documents {
		chunks, faults := yamldoc.Split(document.Name, document.Text())
		whole.diags.Add(faults...)
		for _, chunk := range chunks {
			chunk.Origin = document.Origin
			all = append(all, chunk)
		}
	}
	for _, part := range parallel.Map(all, s.parseChunk) {
		whole.add(part)
	}
	return whole
}
