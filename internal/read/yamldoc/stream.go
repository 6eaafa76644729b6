package yamldoc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stream is Split for a file of any length: it holds one document at a time, of at most limit bytes.
// It leaves CheckText to the caller, so that one document's fault does not hide the others.
func Stream(file string, from io.Reader, limit int) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		lines := bufio.NewReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)))
		var text []byte
		linesBefore := 0
		flush := func() bool {
			text = withLF(text)
			for _, chunk := range cut(file, text, linesBefore) { // lines that end in CR alone were read as one
				if !yield(chunk, nil) {
					return false
				}
			}
			linesBefore += bytes.Count(text, []byte("\n"))
			text = nil
			return true
		}
		for {
			part, err := lines.ReadSlice('\n')
			if bytes.HasSuffix(text, []byte("\n")) && isMarker(part) && !flush() {
				return
			}
			text = append(text, part...)
			switch {
			case len(text) > limit:
				yield(Chunk{File: file}, ErrTooLarge)
				return
			case errors.Is(err, io.EOF):
				flush()
				return
			case err != nil && !errors.Is(err, bufio.ErrBufferFull):
				yield(Chunk{File: file}, err)
				return
			}
		}
	}
}

// ErrTooLarge means that a document of a stream is past the limit.
var ErrTooLarge = errors.New("one document is larger than the limit on a file")
