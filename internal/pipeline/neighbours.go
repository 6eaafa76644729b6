package pipeline

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/pipeline/target"
	"github.com/crd2x/crd2x/internal/source"
)

// readNeighbours reads the Go files in and below some folders of out, apart from tests and crd2x's own.
func readNeighbours(out string, folders []string) (map[string]target.Neighbour, diag.List) {
	neighbours := map[string]target.Neighbour{}
	var diags diag.List
	for _, folder := range folders {
		dir := filepath.Join(out, filepath.FromSlash(folder))
		if !source.IsFolder(dir) {
			continue // if something is in the way, writing says so
		}
		for _, file := range source.ReadTree(dir, mayHoldGo) {
			pos := diag.File(file.Path)
			if file.Err != nil && !errors.Is(file.Err, fs.ErrNotExist) {
				diags.Add(diag.Errorf(pos, "cannot read this part of the output folder: %v", diag.Cause(file.Err)).As("unreadable-output").Fix("check its permissions"))
			} else if file.Err == nil && mark.Owner(file.Data) == "" {
				neighbours[path.Join(folder, file.Name)] = target.Neighbour{Data: file.Data, Pos: pos}
			}
		}
	}
	return neighbours, diags
}

func mayHoldGo(name string, isFolder bool) bool {
	if isFolder {
		return !source.ForOutputs.Skips(path.Base(name))
	}
	return isGoSource(name)
}
