package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/crd2x/crd2x/internal/source/origin"
)

// IsArchive reports whether a file is named like a packed chart.
func IsArchive(name string) bool {
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz")
}

// Unpack reads a packed chart of at most limit bytes. Its files are named as if the archive were their folder.
func Unpack(archive origin.File, limit int64) (Files, error) { return unpack(archive, &limit) }

func unpack(archive origin.File, bytesLeft *int64) (Files, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive.Data))
	if err != nil {
		return nil, errors.New("it is not a gzip archive")
	}
	limited := &io.LimitedReader{R: unzipped, N: *bytesLeft}
	defer func() { *bytesLeft = limited.N }()
	files, entries := Files{}, tar.NewReader(limited)
	for {
		entry, err := entries.Next()
		var data []byte
		if err == nil && entry.Size <= limited.N {
			data, err = io.ReadAll(entries)
		}
		switch {
		case limited.N <= 0 || err == nil && int64(len(data)) < entry.Size:
			return nil, errors.New("unpacked, it is larger than the limit on an input")
		case errors.Is(err, io.EOF):
			if _, isChart := files[MetadataFile]; !isChart {
				return nil, errors.New("it has no " + MetadataFile)
			}
			return files, nil
		case err != nil:
			return nil, err
		}
		_, name, _ := strings.Cut(path.Clean(strings.ReplaceAll(entry.Name, `\`, "/")), "/")
		if entry.Typeflag == tar.TypeReg && fs.ValidPath(name) {
			files[name] = origin.File{Name: archive.Name + "/" + name, Data: data}
		}
	}
}

// pack makes the archive that Helm renders, of the files that keeps chooses.
func (c *Chart) pack(keeps func(name string, file origin.File) bool) ([]byte, error) {
	var data bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&data, gzip.NoCompression) // the level is valid
	archive := tar.NewWriter(zipped)
	err := errors.Join(c.packInto(archive, "chart/", keeps), archive.Close(), zipped.Close())
	return data.Bytes(), err
}

func (c *Chart) packInto(archive *tar.Writer, prefix string, keeps func(name string, file origin.File) bool) error {
	for _, name := range c.files.paths() {
		file := c.files[name]
		if !keeps(name, file) {
			continue
		}
		if err := archive.WriteHeader(&tar.Header{Name: prefix + name, Mode: 0o600, Size: int64(len(file.Data))}); err != nil {
			return err
		}
		if _, err := archive.Write(file.Data); err != nil {
			return err
		}
	}
	for i, sub := range c.subcharts {
		if err := sub.packInto(archive, fmt.Sprintf("%scharts/%04d/", prefix, i), keeps); err != nil {
			return err
		}
	}
	return nil
}
