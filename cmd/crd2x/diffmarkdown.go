package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/check/diff"
	"github.com/crd2x/crd2x/internal/render"
)

const (
	// maxChangelogSize keeps a changelog below the 65,536 characters of a comment on GitHub. Examples get half of it.
	maxChangelogSize    = 60_000
	maxChangelogExample = 4_000
	maxChangelogText    = 500
)

// changelogEntry is one change. Its Reason is empty unless it is waived.
type changelogEntry struct{ diff.Waived }

// asMarkdown writes a changelog. It adds entries until the size limit is reached, and safe changes come last, so they
// are the first to be left out.
func (r *diffReport) asMarkdown() string {
	var all []changelogEntry
	for _, c := range r.changes {
		all = append(all, changelogEntry{Waived: diff.Waived{Change: c}})
	}
	firstSafe := len(all) - r.count(diff.Safe)
	for i, w := range r.waived {
		all = slices.Insert(all, firstSafe+i, changelogEntry{Waived: w})
	}
	var kinds []check.Location
	byKind := map[check.Location][]string{}
	size, shown := 0, 0
	for _, entry := range all {
		kind, text := check.Location{Group: entry.Group, Kind: entry.Kind}, entry.item()
		if example := entry.example(); len(example) <= maxChangelogExample && size+len(example) <= maxChangelogSize/2 {
			text += example
		}
		if byKind[kind] == nil {
			size += len(kindHeading(kind))
		}
		size += len(text)
		if size > maxChangelogSize {
			break
		}
		if byKind[kind] == nil {
			kinds = append(kinds, kind)
		}
		byKind[kind] = append(byKind[kind], text)
		shown++
	}
	var page strings.Builder
	summary := r.summary()
	fmt.Fprintf(&page, "## API changes\n\n%s.\n", markdownText(strings.ToUpper(summary[:1])+summary[1:]))
	for _, kind := range kinds {
		page.WriteString(kindHeading(kind) + strings.Join(byKind[kind], ""))
	}
	if shown < len(all) {
		fmt.Fprintf(&page, "\nLeft out for size: %s. `crd2x diff` lists all.\n", counted(len(all)-shown, "change", "changes"))
	}
	if len(r.stale) > 0 {
		fmt.Fprintf(&page, "\n%s in the config matched no change.\n", counted(len(r.stale), "waiver", "waivers"))
	}
	return printable(page.String())
}

func kindHeading(kind check.Location) string {
	return fmt.Sprintf("\n### %s (%s)\n\n", markdownText(kind.Kind), markdownText(cmp.Or(kind.Group, "core")))
}

func (e changelogEntry) item() string {
	label := map[diff.Verdict]string{diff.Breaking: "**Breaking**", diff.Unproven: "**Unproven**", diff.Safe: "Safe"}[e.Verdict]
	if e.Reason != "" {
		label = "Waived"
	}
	parts := []string{"-", label}
	for _, part := range []string{e.Version, e.Path} {
		if part != "" {
			parts = append(parts, markdownCode(part))
		}
	}
	text := fmt.Sprintf("%s: %s (%s).", strings.Join(parts, " "), markdownMessage(e.Message), markdownCode(e.Rule))
	if len(e.Hurts) > 0 && e.Verdict != diff.Safe {
		text += " Hurts " + audienceNames(e.Hurts) + "."
	}
	if len(e.Also) > 0 {
		text += " Also at " + otherPlaces(e.Also, markdownCode) + "."
	}
	if e.Reason != "" {
		return text + " Reason: " + markdownText(e.Reason) + "\n"
	}
	return strings.TrimSpace(text+" "+markdownMessage(e.Note)) + "\n"
}

// example is a folded block inside the list item, or "".
func (e changelogEntry) example() string {
	if e.Example == nil || e.Reason != "" {
		return ""
	}
	example := showExample(e.Change)
	manifests := example.manifest
	if example.update != "" {
		manifests += "--- # updated to\n" + example.update
	}
	paragraphs := append(example.caveats(markdownCode), "The new API: "+markdownCode(e.Answer))
	fence := "```"
	for strings.Contains(manifests, fence) {
		fence += "`"
	}
	return indented(fmt.Sprintf("<details><summary>Example</summary>\n\n%syaml\n%s%s\n\n%s\n\n</details>\n", fence, manifests, fence, strings.Join(paragraphs, "\n\n")))
}

// shortened cuts the middle out of a long text, since the server names the value first and the cause last.
func shortened(text string) string {
	if runes := []rune(text); len(runes) > maxChangelogText {
		return string(runes[:maxChangelogText/2]) + " … " + string(runes[len(runes)-maxChangelogText/2:])
	}
	return text
}

func markdownCode(text string) string { return render.MarkdownCode(shortened(text)) }

// markdownText escapes text. It also puts an invisible word joiner after @ and #, so that GitHub does not take @name
// for a mention or #1 for an issue.
func markdownText(text string) string {
	return strings.NewReplacer("&#", "&#", "@", "@&#8288;", "#", "#&#8288;").Replace(render.MarkdownText(shortened(text)))
}

// markdownMessage shows as code what a message has between backticks.
func markdownMessage(message string) string {
	parts := strings.Split(shortened(message), "`")
	if len(parts)%2 == 0 || slices.Contains(parts[1:max(len(parts)-1, 1)], "") {
		return markdownText(message)
	}
	for i, part := range parts {
		if trimmed := strings.TrimSpace(part); i%2 == 1 {
			parts[i] = markdownCode(part)
		} else if trimmed != "" {
			parts[i] = strings.Replace(part, trimmed, markdownText(trimmed), 1)
		}
	}
	return strings.ReplaceAll(strings.Join(parts, ""), "\n", " ")
}
