package pipeline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output/mark"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// readNeighbours reads the Go files in and below some folders of out, apart from tests and crd2x's own.
func readNeighbours(out string, folders []string) (map[string]target.Neighbour, diag.List) {
	neighbours, files := map[string]target.Neighbour{}, os.DirFS(filepath.Clean(out))
	var diags diag.List
	for _, folder := range folders {
		if info, err := fs.Stat(files, folder); err != nil || !info.IsDir() {
			continue // if something is in the way, writing says so
		}
		_ = fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
			var data []byte
			if err == nil && !entry.IsDir() && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				data, err = fs.ReadFile(files, name)
			}
			pos := diag.File(filepath.Join(out, filepath.FromSlash(name)))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				diags.Add(diag.Errorf(pos, "cannot read this part of the output folder: %v", diag.Cause(err)).Fix("check its permissions"))
			} else if data != nil && mark.Owner(data) == "" {
				neighbours[name] = target.Neighbour{Data: data, Pos: pos}
			}
			return nil
		})
	}
	return neighbours, diags
}
