package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

var (
	annotationMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// workflowCommand is the line with which GitHub shows a message on a file, whose path is from the repository's top.
func workflowCommand(severity diag.Severity, pos diag.Pos, title, message string) string {
	file := pos.File
	if absolute, err := filepath.Abs(filepath.FromSlash(file)); err == nil {
		if below, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute); err == nil && filepath.IsLocal(below) {
			file = filepath.ToSlash(below)
		}
	}
	place := fmt.Sprintf("file=%s,line=%d", annotationProperty.Replace(file), pos.Line)
	if pos.Col > 0 {
		place += fmt.Sprintf(",col=%d", pos.Col)
	}
	return "::" + printableLine("%s %s,title=%s::%s", severity, place, annotationProperty.Replace(title), annotationMessage.Replace(message))
}

func inGitHubActions() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }
