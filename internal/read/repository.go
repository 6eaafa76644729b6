package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source"
)

// readRepository reads a git input as local files, in a session of its own that names them as the input does.
func (s *Session) readRepository(input source.Input, request Request) *file {
	checkout, diags := request.Checkout(input)
	if checkout == nil {
		return &file{diags: diags}
	}
	defer checkout.Remove()
	inner := &Session{KeepManifests: s.KeepManifests, files: map[string]*file{}, builds: map[string]source.Built{}, streams: s.streams, checkout: checkout}
	local := Request{Dir: request.Dir, Inputs: []source.Input{checkout.Input}, Options: request.Options}
	local.Cluster = false
	found, _, faults := inner.find(local)
	whole := &file{diags: slices.Concat(diags, faults)}
	if len(found.GoPatterns) > 0 || strings.HasSuffix(checkout.Input.Text, "...") {
		whole.diags.Add(diag.Errorf(input.Pos, "Go packages are not read from a git repository").As("go-in-repository").
			Fix("name the repository's CRDs, or `go get` the module and name the package by its import path"))
	}
	for _, f := range inner.read(found.Files) {
		whole.add(f)
		whole.emptyRemedy = cmp.Or(whole.emptyRemedy, f.emptyRemedy)
	}
	for i := range whole.diags {
		d := &whole.diags[i]
		d.Pos = cmp.Or(d.Pos, input.Pos)
		d.Secret = d.Secret || d.Pos == input.Pos && input.HasSecret()
		d.Pos.File, d.Related.Pos.File = checkout.Name(d.Pos.File), checkout.Name(d.Related.Pos.File)
		d.Message, d.Remedy = checkout.Respell(d.Message), checkout.Respell(d.Remedy)
	}
	return whole
}

// nameInPositions returns the name that a text's positions get. It keeps a checkout's text, which is soon deleted.
func (s *Session) nameInPositions(name string, text []byte) string {
	if s.checkout == nil {
		return name
	}
	name = s.checkout.Name(name)
	s.streamsLock.Lock()
	defer s.streamsLock.Unlock()
	s.streams[name] = text
	return name
}
