package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/diag"
)

// warnOfTemplatedCRDs looks into a chart that a search came upon. Only a chart that an input names is rendered.
func (s *folderSearch) warnOfTemplatedCRDs(dir string) {
	names, _ := doublestar.Glob(os.DirFS(dir), "**/*.{yaml,yml}")
	for _, name := range names {
		name = filepath.Join(dir, filepath.FromSlash(name))
		text, _ := os.ReadFile(name)
		if before, _, found := bytes.Cut(append([]byte("\n"), text...), []byte("\nkind: CustomResourceDefinition")); found {
			pos := diag.Pos{File: diag.Path(name), Line: bytes.Count(before, []byte("\n")) + 1, Col: 1}
			s.diags.Add(diag.Warnf(pos, "a CRD among a chart's templates is not read").As("templated-chart-crd").
				Fix(diag.RenderChart))
		}
	}
}

// warnOfPackedCRDs looks into a subchart as `helm dependency build` leaves it. Most have no CRDs, and pass in silence.
func (s *folderSearch) warnOfPackedCRDs(name string) {
	file, err := os.Open(name)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return
	}
	archive := tar.NewReader(io.LimitReader(unzipped, MaxFileSize))
	for entry, err := archive.Next(); err == nil; entry, err = archive.Next() {
		if strings.Contains(entry.Name, "/crds/") && IsDocument(entry.Name) {
			s.diags.Add(diag.Warnf(diag.File(name), "the CRDs of a packed subchart are not read").As("packed-subchart-crd").Fix(diag.RenderChart))
			return
		}
	}
}
