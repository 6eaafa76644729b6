package diag

import (
	"errors"
	"io/fs"
	"os"
)

// Cause strips the operation and path from a file error, since the diagnostic's position names the file.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
