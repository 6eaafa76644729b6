// Package source finds inputs and fetches their bytes: from files, folders, charts, URLs and the cluster.
package source

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// MaxFileSize is the limit on one input. docs/limits.md states it.
const MaxFileSize = 256 << 20

// StdinName stands for standard input in positions.
const StdinName = "<stdin>"

// Input is one input as the user wrote it, and where. Pos is empty on the command line.
type Input struct {
	Text string
	Pos  diag.Pos
}

// Resolve turns a path from a config in dir into an OS path. Either slash separates, so a config works on every OS.
func Resolve(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// ErrTooLarge means that an input is past MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

// ReadFile reads a file, or a pipe such as the shell's <(command) gives.
func ReadFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	case info.Mode().IsRegular():
		return os.ReadFile(name)
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = pipe.Close() }()
	return ReadAll(pipe)
}

// ReadRegularFile is ReadFile for a file that nobody named as a stream. It refuses a pipe, which would block.
func ReadRegularFile(name string) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return ReadFile(name)
}

// Exists reports whether there is a file or folder of this name.
func Exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// Size is a file's length in bytes, or 0 if that cannot be told.
func Size(name string) int64 {
	info, err := os.Stat(name)
	if err != nil {
		return 0
	}
	return info.Size()
}

// IsFolder reports whether name is a folder, or a link to one.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// ReadAll reads a stream to its end.
func ReadAll(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, ErrTooLarge
	}
	return data, err
}
