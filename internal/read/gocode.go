package read

import (
	"maps"
	"slices"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/golang"
)

func (l *goLoad) readCode() *goapi.Code {
	if l.code == nil {
		l.code = l.program.Code(l.view)
	}
	return l.code
}

// addGoCode loads once more only if a peer is not among the inputs, or has no marker of an API. Nothing hand-written
// need import a peer, so the go command may not have listed it.
func (s *Session) addGoCode(snapshot *api.Snapshot, request golang.Request, loaded *goLoad, wanted api.Peers) diag.List {
	isInput := func(importPath string) bool {
		return slices.ContainsFunc(loaded.view.Roots, func(root *goapi.Root) bool { return root.Path == importPath })
	}
	missing := map[string]diag.Pos{}
	for _, importPath := range wanted.Paths {
		missing[importPath] = request.Pos
	}
	for _, root := range loaded.view.Roots {
		for _, tag := range root.Tags {
			if word := tag.Word(); slices.Contains(wanted.Tags, tag.Name) && word != "false" && word != "" {
				missing[word] = tag.Pos
			}
		}
	}
	maps.DeleteFunc(missing, func(importPath string, _ diag.Pos) bool { return loaded.program.HasAllTypes(importPath) })
	if len(missing) == 0 {
		snapshot.GoCode = loaded.readCode()
		return nil
	}
	request.Peers = missing
	wider := s.loadGo(request)
	snapshot.Files, snapshot.Dirs = append(snapshot.Files, wider.files...), append(snapshot.Dirs, wider.dirs...)
	if wider.diags.HasErrors() {
		return slices.DeleteFunc(slices.Clone(wider.diags), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	code := *wider.readCode()
	code.Roots = slices.DeleteFunc(slices.Clone(code.Roots), func(root *goapi.Root) bool { return !isInput(root.Path) })
	snapshot.GoCode = &code
	return nil
}
