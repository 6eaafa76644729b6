package source

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/helm"
)

// search adds the documents under a folder, and reports whether it saw a Go file. If renders is set, the folder is a
// chart whose templates are rendered too.
func (d *discoverer) search(group *Group, dir string, renders bool) (foundGo bool) {
	search := folderSearch{discoverer: d, group: group, seen: map[string]bool{}, renders: renders}
	search.folder(dir)
	if renders {
		group.Builds = append(group.Builds, dir)
	}
	return search.foundGo
}

// folderSearch collects the documents under a folder.
type folderSearch struct {
	*discoverer
	group *Group
	// seen has the real paths of the folders entered, since links are followed.
	seen             map[string]bool
	renders, foundGo bool
}

func (s *folderSearch) folder(dir string) {
	real, err := filepath.EvalSymlinks(dir)
	if err != nil {
		real = dir
	}
	if s.seen[real] {
		return
	}
	s.seen[real] = true
	s.Dirs = append(s.Dirs, dir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		s.diags.Add(diag.Errorf(diag.File(dir), "cannot read this folder: %v", diag.Cause(err)).As("unreadable-input").Fix("check its permissions"))
	}
	isChart := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == helm.MetadataFile })
	s.group.IsChart = s.group.IsChart || isChart
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		isDir := entry.IsDir()
		if !entry.Type().IsRegular() && !isDir {
			isDir = IsFolder(name)
		}
		switch base := entry.Name(); {
		case ForDocuments.Skips(base):
		case isChart && base == "templates" && !s.renders:
			s.warnOfTemplatedCRDs(name)
		case isChart && base != "crds" && base != "charts":
		case isDir:
			s.folder(name)
		case IsDocument(name):
			s.group.Files = append(s.group.Files, name)
		case filepath.Base(dir) == "charts" && helm.IsArchive(name) && !s.renders:
			s.warnOfPackedCRDs(name)
		case filepath.Ext(name) == ".go":
			s.foundGo = true
		}
	}
}
