package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
)

// maxPlacesShown is how many other places of a change the text and Markdown reports name.
const maxPlacesShown = 3

// diffReport is what diff found.
type diffReport struct {
	against string
	// changes are those that count, the breaking ones first.
	changes []diff.Change
	waived  []diff.Waived
	stale   []staleWaiver
	sources excerpts
}

// staleWaiver is a waiver that matches no change. It is only a warning, because every waiver becomes stale as soon as
// its change is merged.
type staleWaiver struct {
	check.Waiver
	// isMerged means that the config of the old ref has it too.
	isMerged bool
}

func (w staleWaiver) warning(against string) diag.Diagnostic {
	warning := diag.Warnf(w.Pos, "the waiver of %s matches no change", w.Waiver).As("stale-waiver")
	if w.isMerged {
		return warning.Fix("%s has it already, so its change has probably merged: delete it, or it will hide the next one", against)
	}
	return warning.Fix("compare its rule and path with those of the change, or delete it")
}

// print returns exitFound if a change that counts is not safe.
func (r *diffReport) print(command *cobra.Command, format string) error {
	switch format {
	case "json":
		command.Println(r.asJSON())
	case "markdown":
		command.Print(r.asMarkdown())
	case "github":
		r.printAnnotations(command)
		command.Println(r.summary())
	default:
		r.printText(command)
	}
	for _, waiver := range r.stale {
		warning := waiver.warning(r.against)
		command.PrintErr(diagnosticText(warning, r.sources.at(warning.Pos)))
	}
	if r.count(diff.Safe) < len(r.changes) {
		return exitFound
	}
	return nil
}

func (r *diffReport) count(verdict diff.Verdict) (count int) {
	for _, change := range r.changes {
		if change.Verdict == verdict {
			count++
		}
	}
	return count
}

func (r *diffReport) summary() string {
	total := len(r.changes) + len(r.waived)
	if total == 0 {
		return printableLine("no changes against %s", r.against)
	}
	text := printableLine("%s against %s: %d breaking, %d unproven, %d safe",
		counted(total, "change", "changes"), strings.TrimSuffix(r.against, ":"), r.count(diff.Breaking), r.count(diff.Unproven), r.count(diff.Safe))
	if len(r.waived) > 0 {
		text += fmt.Sprintf(", %d waived", len(r.waived))
	}
	return text
}

func (r *diffReport) printText(command *cobra.Command) {
	for _, c := range r.changes {
		if c.Verdict == diff.Safe {
			command.Println(printableLine("safe: %s", strings.TrimSuffix(changeHeadline(c)+" "+c.Note, " ")))
			continue
		}
		text := strings.TrimSuffix(r.sources.at(c.Pos)+indented(changeDetails(c)), "\n")
		command.Println(printableLine("%s: %s: %s", cmp.Or(c.Pos.String(), "crd2x"), c.Verdict, changeHeadline(c)))
		command.Println(printable(text) + "\n")
	}
	for _, w := range r.waived {
		command.Println(printableLine("waived: %s %s", changeHeadline(w.Change), strings.Join(strings.Fields(w.Reason), " ")))
	}
	if inGitHubActions() {
		r.printAnnotations(command)
	}
	command.Println(r.summary())
}

func (r *diffReport) printAnnotations(command *cobra.Command) {
	for _, c := range r.changes {
		if c.Verdict != diff.Safe {
			// GitHub knows only the files of the new commit, so a line of an old one would mislead.
			pos := diag.Pos{File: c.Pos.File, Line: max(c.Pos.Line, 1), Col: c.Pos.Col}
			if path, isOld := strings.CutPrefix(pos.File, r.against+":"); isOld {
				pos = diag.Pos{File: path, Line: 1}
			}
			command.Println(workflowCommand(diag.Error, pos, "crd2x diff: "+string(c.Verdict), strings.TrimSpace(changeHeadline(c)+"\n"+changeDetails(c))))
		}
	}
	for _, waiver := range r.stale {
		warning := waiver.warning(r.against)
		command.Println(workflowCommand(diag.Warning, warning.Pos, "crd2x diff", warning.Message+"\nfix: "+warning.Remedy))
	}
}

// placeName spells a place as a waiver's path does.
func placeName(at check.Location) string {
	return strings.TrimPrefix(strings.TrimSuffix(schema.APIVersion(at.Group, at.Version), "/")+"/", "/") + strings.TrimSuffix(at.Kind+"."+at.Path, ".")
}

func changeHeadline(c diff.Change) string {
	place := placeName(c.Location)
	if len(c.Also) > 0 {
		place += fmt.Sprintf(" and %d more", len(c.Also))
	}
	return fmt.Sprintf("%s: %s [%s]", place, c.Message, c.Rule)
}

// changeDetails has a line or a block for each thing that is known of a change.
func changeDetails(c diff.Change) string {
	var text strings.Builder
	lines := []struct{ label, text string }{
		{"hurts", audienceNames(c.Hurts)},
		{"also at", otherPlaces(c.Also, func(name string) string { return name })},
		{"note", c.Note},
	}
	for _, line := range lines {
		if line.text != "" {
			text.WriteString(printableLine("%s: %s", line.label, line.text) + "\n")
		}
	}
	example := showExample(c)
	if example.manifest != "" {
		text.WriteString("example:\n" + indented(example.manifest))
	}
	if example.update != "" {
		text.WriteString("updated to:\n" + indented(example.update))
	}
	for _, caveat := range example.caveats(func(flag string) string { return flag }) {
		text.WriteString("note: " + caveat + "\n")
	}
	if c.Answer != "" {
		text.WriteString("the new API: " + strings.TrimSpace(indented(shortened(c.Answer))) + "\n")
	}
	return text.String()
}

func audienceNames(hurts []diff.Audience) string {
	return strings.Join(lists.Map(hurts, func(a diff.Audience) string { return strings.ReplaceAll(string(a), "-", " ") }), ", ")
}

func otherPlaces(places []check.Location, spell func(string) string) string {
	var names []string
	for _, at := range places[:min(len(places), maxPlacesShown)] {
		names = append(names, spell(placeName(at)))
	}
	if rest := len(places) - len(names); rest > 0 {
		names = append(names, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(names, ", ")
}

func indented(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString("  " + line)
	}
	return lines.String()
}
