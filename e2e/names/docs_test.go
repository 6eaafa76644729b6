package names

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

type row struct {
	deprecated          bool
	anchor, description string
}

var (
	anchorTag = regexp.MustCompile(`<a id="([^"]+)">`)
	fieldRow  = regexp.MustCompile("^\\| `([^`]+)`(<br />\\*deprecated\\*)? \\| (.*?) \\| (?:\\*\\*yes\\*\\*|defaulted|no) \\| (.*) \\|$")
	localLink = regexp.MustCompile(`\]\(#([^)]+)\)`)
	markup    = regexp.MustCompile(`</?(b|br|ul|ol|li|code|pre|strong|em)( /)?>`)
)

// readTables maps each anchor of a Markdown page to the rows of the table of fields under it.
func readTables(page string) map[string]map[string]row {
	tables, table := map[string]map[string]row{}, map[string]row{}
	for line := range strings.SplitSeq(page, "\n") {
		for _, anchor := range anchorTag.FindAllStringSubmatch(line, -1) {
			if len(table) > 0 {
				table = map[string]row{}
			}
			tables[anchor[1]] = table
		}
		if cells := fieldRow.FindStringSubmatch(line); cells != nil {
			r := row{deprecated: cells[2] != "", description: html.UnescapeString(markup.ReplaceAllString(cells[4], ""))}
			if link := localLink.FindStringSubmatch(cells[3]); link != nil {
				r.anchor = link[1]
			}
			table[cells[1]] = r
		}
	}
	return tables
}

// The docs turn addresses into links, and leave out markers, notes to maintainers and what follows a rule.
var (
	address  = regexp.MustCompile(`https?://[^\s)>\[\]]*`)
	notShown = regexp.MustCompile(`(?s)(^|\s)(---|TODO|\+[a-z]|<gateway:).*`)
)

func shown(text string) string { return letters(address.ReplaceAllString(text, "")) }

func TestDocsHaveEachPathsDocs(t *testing.T) {
	forEachInput(t, func(t *testing.T, input string, kinds []kind) {
		dir := t.TempDir()
		harness.CRD2X(t, dir, "docs", input, "-o", "gen", "--split", "none")
		tables := readTables(harness.Read(t, dir, "gen", "index.md"))
		var walk func(path, anchor string, fields []field)
		walk = func(path, anchor string, fields []field) {
			for _, f := range fields {
				got, found := tables[anchor][f.Key]
				if !found || !strings.HasPrefix(shown(got.description), shown(notShown.ReplaceAllString(f.Description, ""))) || got.deprecated != f.Deprecated {
					t.Errorf("%s.%s at #%s: got %+v, want %q", path, f.Key, anchor, got, f.Description)
					continue
				}
				walk(path+"."+f.Key, got.anchor, f.Fields)
			}
		}
		for _, k := range kinds {
			walk(k.Kind, strings.ToLower(k.Group+"-"+k.Version+"-"+k.Kind), k.Fields)
		}
	})
}
