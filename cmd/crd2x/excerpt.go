package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

// excerptWidth is how much of a source line is shown. It needs a limit because minified JSON is all one line.
const excerptWidth = 120

// sourceLines keeps the lines of the last file, since diagnostics come sorted by file.
type sourceLines struct {
	session *read.Session
	file    string
	lines   []string
}

func (s *sourceLines) excerpt(pos diag.Pos) string {
	if pos.Line > 0 && pos.File != s.file {
		s.file, s.lines = pos.File, strings.Split(string(yamldoc.Text(s.read(pos.File))), "\n")
	}
	if pos.Line < 1 || pos.Line > len(s.lines) || strings.TrimSpace(s.lines[pos.Line-1]) == "" {
		return ""
	}
	return excerpt(s.lines[pos.Line-1], pos)
}

func (s *sourceLines) read(file string) []byte {
	if s.session != nil {
		if text, ok := s.session.Stream(file); ok {
			return text
		}
	}
	text, _ := source.ReadRegularFile(filepath.FromSlash(file)) // without it there is no excerpt
	return text
}

// excerpt shows a source line, with a mark under the column.
func excerpt(sourceLine string, pos diag.Pos) string {
	line, col := []rune(strings.ReplaceAll(sourceLine, "\t", " ")), pos.Col-1
	if cut := min(col-excerptWidth/2, len(line)-excerptWidth); cut > 0 {
		line, col = append([]rune("..."), line[cut:]...), col-cut+len("...")
	}
	if len(line) > excerptWidth+len("...") {
		line = append(line[:excerptWidth], []rune("...")...)
	}
	number := strconv.Itoa(pos.Line)
	text := fmt.Sprintf("  %s | %s\n", number, string(line))
	if col >= 0 && col <= len(line) {
		text += fmt.Sprintf("  %s | %s^\n", strings.Repeat(" ", len(number)), strings.Repeat(" ", col))
	}
	return text
}
