package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func packed(t *testing.T, entry string) *fstest.MapFile {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	if err := errors.Join(archive.WriteHeader(&tar.Header{Name: entry}), archive.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestPackedChartsAreNotPassedOverInSilence(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"Chart.yaml":          {},
		"charts/operator.tgz": packed(t, "operator/crds/vm.yaml"),
		"charts/database.tgz": packed(t, "database/values.yaml"),
	})
	if err != nil {
		t.Fatal(err)
	}
	for input, want := range map[string]string{".": "packed subchart", "charts/operator.tgz": "packed chart"} {
		_, diags := Discover(dir, []Input{{Text: input}})
		if len(diags) != 1 || !strings.Contains(diags[0].Message, want) || filepath.Base(diags[0].Pos.File) != "operator.tgz" {
			t.Errorf("%s: got %v, want one word of a %s", input, diags, want)
		}
	}
}
