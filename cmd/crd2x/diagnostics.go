package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/check/lint"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
)

const (
	// excerptWidth is how much of a source line is shown: minified JSON is all one line.
	excerptWidth = 120
	// mostExcerpts bounds the diagnostics that come with their source line.
	mostExcerpts = 500
)

// printDiagnostics returns exitFailure if any of them is an error. session may be nil.
func printDiagnostics(command *cobra.Command, diags diag.List, session *read.Session) error {
	sources := sourceLines{session: session}
	printShortened(command, diags.Sorted(), sources.excerpt)
	if diags.HasErrors() {
		return exitFailure
	}
	return nil
}

// withRuleID shows the id by which a warning can be switched off.
func withRuleID(d diag.Diagnostic) diag.Diagnostic {
	if (d.Severity == diag.Warning || d.Promoted) && lint.CanSwitchOff(d.Rule) {
		d.Message += " [" + d.Rule + "]"
	}
	return d
}

func diagnosticText(d diag.Diagnostic, excerpt string) string {
	if d.Secret {
		excerpt = ""
	}
	text := fmt.Sprintf("%s: %s: %s\n%s", printableLine("%s", cmp.Or(d.Pos.String(), "crd2x")), d.Severity, d.Message, excerpt)
	if d.Related.Message != "" {
		text += fmt.Sprintf("  %s: %s\n", d.Related.Pos, d.Related.Message)
	}
	if d.Remedy != "" {
		text += "  fix: " + d.Remedy + "\n"
	}
	// Every further line is indented, so that text from an input cannot pass for a diagnostic of its own.
	return printable(strings.ReplaceAll(strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n  ", "\n"), "\n", "\n  ")) + "\n"
}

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

func (s *sourceLines) read(file string) []byte {
	if s.session != nil {
		if text, ok := s.session.Stream(file); ok {
			return text
		}
	}
	text, _ := source.ReadRegularFile(filepath.FromSlash(file)) // without it there is no excerpt
	return text
}
