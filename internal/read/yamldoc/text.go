// Package yamldoc reads YAML and JSON documents as kubectl does, keeping positions and bounding their cost.
package yamldoc

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/crd2x/crd2x/internal/diag"
)

// Limits on one input. docs/limits.md states them.
const (
	// MaxValues bounds the parser's memory, which for "[0,0,0" and so on is a hundred times the text's.
	MaxValues = 10_000_000
	// MaxDepth counts mappings and lists; a level of properties takes two.
	MaxDepth = 1000
	// MaxAliasNodes and MaxAliasBytes bound what aliases may add to a document.
	MaxAliasNodes = 1_000_000
	MaxAliasBytes = 64 << 20
)

// Text returns a file's content as UTF-8 with LF line ends and no byte order mark.
func Text(data []byte) []byte {
	if len(data) > 0 && data[0] >= utf8.RuneSelf { // no byte order mark starts with ASCII, and the decoder copies
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	}
	return withLF(data)
}

func withLF(data []byte) []byte {
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data
}

// IsBlank reports whether a file has nothing but white space, after any byte order mark.
func IsBlank(data []byte) bool { return len(bytes.TrimSpace(Text(data))) == 0 }

const byteOrderMark = "\ufeff"

// CheckDecoded refuses a result of Text that has zero bytes, as UTF-16 without a byte order mark does.
func CheckDecoded(file string, text []byte) diag.List {
	offset := bytes.IndexByte(text, 0)
	if offset < 0 {
		return nil
	}
	pos := Chunk{File: file, Text: text}.posAt(offset)
	return diag.List{diag.Errorf(pos, "the file has a zero byte: it is UTF-16 without a byte order mark, or not text").As("text-encoding").
		Fix("save it as UTF-8, or as UTF-16 with a byte order mark")}
}

// Chunk is the text of one document, not yet parsed, so that the documents of a bundle can be parsed in parallel.
type Chunk struct {
	File string
	Text []byte
	// LinesBefore counts the file's lines above Text.
	LinesBefore int
	// Origin, if set, moves each position to the file that Text was rendered from.
	Origin func(diag.Pos) diag.Pos
}

// Split cuts a file's content at its document markers.
func Split(file string, data []byte) ([]Chunk, diag.List) {
	text := Text(data)
	if diags := (Chunk{File: file, Text: text}).CheckText(); diags != nil {
		return nil, diags
	}
	return cut(file, text, 0), nil
}

// CheckText refuses what is not UTF-8 text.
func (c Chunk) CheckText() diag.List {
	diags := CheckDecoded(c.File, c.Text)
	if diags != nil {
		diags[0].Pos.Line += c.LinesBefore
	} else if !utf8.Valid(c.Text) {
		diags.Add(diag.Errorf(c.posAt(firstInvalid(c.Text)), "the file is not UTF-8 or UTF-16 text").As("text-encoding").Fix("save it as UTF-8"))
	}
	return c.hideSecrets(diags)
}

func cut(file string, text []byte, linesBefore int) []Chunk {
	var chunks []Chunk
	start, number, offset := 0, linesBefore, 0
	for line := range bytes.Lines(text) {
		// Files that were concatenated keep their byte order marks.
		if isMarker(bytes.TrimPrefix(line, []byte(byteOrderMark))) && offset > start {
			chunks = append(chunks, Chunk{File: file, Text: text[start:offset], LinesBefore: linesBefore})
			start, linesBefore = offset, number
		}
		offset += len(line)
		number++
	}
	return append(chunks, Chunk{File: file, Text: text[start:], LinesBefore: linesBefore})
}

func isMarker(line []byte) bool {
	rest, ok := bytes.CutPrefix(line, []byte("---"))
	return ok && (len(rest) == 0 || rest[0] == '\n' || rest[0] == '\r' || rest[0] == ' ' || rest[0] == '\t')
}

func firstInvalid(text []byte) int {
	for offset := 0; ; {
		r, size := utf8.DecodeRune(text[offset:])
		if r == utf8.RuneError && size <= 1 {
			return offset
		}
		offset += size
	}
}

func (c Chunk) posAt(offset int) diag.Pos {
	before := c.Text[:min(max(offset, 0), len(c.Text))]
	return diag.Pos{
		File: c.File,
		Line: c.LinesBefore + bytes.Count(before, []byte("\n")) + 1,
		Col:  utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1,
	}
}
