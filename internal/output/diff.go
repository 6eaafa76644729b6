package output

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/crd2x/crd2x/internal/diag"
)

const (
	contextLines = 3
	// A diff is for a person to read; drift itself is decided by comparing bytes.
	maxDiffLines      = 200
	maxDiffLineLength = 400
	// Finding the smallest diff is quadratic at worst, so only so many lines from the first difference are compared.
	maxComparedLines = 4000
)

type diffLine struct {
	sign byte // ' ', '-' or '+'
	text string
}

// Diff shows the change as a unified diff, cut to a readable length, and gives the first line that differs.
func (c Change) Diff() (text string, firstLine int) {
	old, wanted := slices.Collect(strings.Lines(string(withLF(c.Old)))), slices.Collect(strings.Lines(string(c.New)))
	same := 0
	for same < min(len(old), len(wanted)) && old[same] == wanted[same] {
		same++
	}
	skipped := max(same-contextLines, 0)
	from, to := "a/"+diag.Path(c.Path), "b/"+diag.Path(c.Path)
	switch c.State {
	case Missing:
		from = "/dev/null"
	case Stale:
		to = "/dev/null"
	}
	lines, complete := diffLines(old[skipped:], wanted[skipped:])
	body := hunks(lines, skipped)
	if len(body) > maxDiffLines || !complete {
		body = append(body[:min(len(body), maxDiffLines)], "... (the rest of the diff is left out)\n")
	}
	return "--- " + from + "\n+++ " + to + "\n" + strings.Join(body, ""), same + 1
}

func diffLines(old, wanted []string) (lines []diffLine, complete bool) {
	tail := 0
	for tail < min(len(old), len(wanted)) && old[len(old)-1-tail] == wanted[len(wanted)-1-tail] {
		tail++
	}
	tail = max(tail-contextLines, 0)
	old, wanted = old[:len(old)-tail], wanted[:len(wanted)-tail]
	complete = max(len(old), len(wanted)) <= maxComparedLines
	old, wanted = old[:min(len(old), maxComparedLines)], wanted[:min(len(wanted), maxComparedLines)]

	differ := diffmatchpatch.New()
	differ.DiffTimeout = time.Second
	a, b, table := differ.DiffLinesToRunes(strings.Join(old, ""), strings.Join(wanted, ""))
	signs := map[diffmatchpatch.Operation]byte{diffmatchpatch.DiffEqual: ' ', diffmatchpatch.DiffDelete: '-', diffmatchpatch.DiffInsert: '+'}
	for _, part := range differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), table) {
		for line := range strings.Lines(part.Text) {
			lines = append(lines, diffLine{signs[part.Type], line})
		}
	}
	if !complete { // what follows the last common line is an artefact of the cut
		last := len(lines)
		for last > 0 && lines[last-1].sign != ' ' {
			last--
		}
		if last > contextLines {
			lines = lines[:last]
		}
	}
	return lines, complete
}

// hunks groups the differing lines with their context. skipped counts the common lines before the first.
func hunks(lines []diffLine, skipped int) []string {
	shown := make([]bool, len(lines))
	for i, line := range lines {
		if line.sign == ' ' {
			continue
		}
		for j := max(i-contextLines, 0); j < min(i+contextLines+1, len(lines)); j++ {
			shown[j] = true
		}
	}
	var out []string
	oldLine, newLine := skipped, skipped
	for i := 0; i < len(lines); {
		if !shown[i] {
			i, oldLine, newLine = i+1, oldLine+1, newLine+1
			continue
		}
		header, oldStart, newStart := len(out), oldLine, newLine
		out = append(out, "") // the header is filled in once the size of the hunk is known
		for ; i < len(lines) && shown[i]; i++ {
			out = append(out, lines[i].String())
			if lines[i].sign != '+' {
				oldLine++
			}
			if lines[i].sign != '-' {
				newLine++
			}
		}
		out[header] = fmt.Sprintf("@@ -%s +%s @@\n", hunkRange(oldStart, oldLine), hunkRange(newStart, newLine))
	}
	return out
}

func hunkRange(before, last int) string {
	return fmt.Sprintf("%d,%d", min(before+1, last), last-before)
}

func (l diffLine) String() string {
	switch {
	case len(l.text) > maxDiffLineLength:
		return string(l.sign) + strings.ToValidUTF8(l.text[:maxDiffLineLength], "") + "...\n"
	case !strings.HasSuffix(l.text, "\n"):
		return string(l.sign) + l.text + "\n\\ No newline at end of file\n"
	}
	return string(l.sign) + l.text
}
