package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/diag"
)

// Waiver accepts what a rule finds in a part of an API. Without a path or a file, that is the whole API.
type Waiver struct {
	Rule   string `key:"rule" help:"the id of the rule"`
	Path   string `key:"path" help:"where it is waived, with all below it (Vm, Vm.spec.disks[].size, example.com/v1/Vm.spec, *.status)"`
	File   string `key:"file" help:"the files in which it is waived: a file, folder or glob"`
	Reason string `key:"reason" help:"why it is accepted"`
	// Pos is where the config has it, and Dir the OS path of the folder that File is relative to.
	Pos diag.Pos
	Dir string
}

// Covers reports whether the waiver applies to what a rule found at a place. file is written as in a diag.Pos.
func (w Waiver) Covers(rule string, at Location, file string) bool {
	return w.Rule == rule && w.Reaches(at) && w.coversFile(file)
}

// Reaches reports whether a place is at or below the waiver's path.
func (w Waiver) Reaches(at Location) bool {
	if w.Path == "" {
		return true
	}
	pattern, below := withoutItems(w.Path), ""
	if at.Path != "" {
		below = "." + withoutItems(at.Path)
	}
	return at.Kind != "" && slices.ContainsFunc([]string{"", at.Group + "/", at.Group + "/" + at.Version + "/", at.Version + "/"}, func(prefix string) bool {
		if prefix != "" && !strings.Contains(pattern, "/") { // otherwise the field pattern *.com would match a group such as example.com
			return false
		}
		return matchesWildcards(pattern, prefix+at.Kind+below) || matchesWildcards(pattern+".*", prefix+at.Kind+below)
	})
}

// withoutItems drops the brackets, which a path may leave out.
func withoutItems(path string) string { return strings.ReplaceAll(path, "[]", "") }

// matchesWildcards matches a whole text, with * for any run of characters.
func matchesWildcards(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	text, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}

func (w Waiver) coversFile(file string) bool {
	if w.File == "" {
		return true
	}
	dir, _ := filepath.Abs(w.Dir) // without a working directory nothing could be read
	name, _ := filepath.Abs(filepath.FromSlash(file))
	below, err := filepath.Rel(dir, name)
	pattern := filepath.ToSlash(filepath.Clean(strings.ReplaceAll(w.File, `\`, "/")))
	return file != "" && err == nil && doublestar.MatchUnvalidated(pattern+"{,/**}", filepath.ToSlash(below))
}

// String names the waiver in a message.
func (w Waiver) String() string {
	text := w.Rule
	if w.Path != "" {
		text += " at " + w.Path
	}
	if w.File != "" {
		text += " in " + w.File
	}
	return text
}

// Waivers are those of one check. They remember which of them have matched, and are not safe for concurrent use.
type Waivers struct {
	All  []Waiver
	used map[int]bool
}

// Find returns the first waiver that covers what a rule found, or nil. All that cover it count as used.
func (ws *Waivers) Find(rule string, at Location, file string) *Waiver {
	var first *Waiver
	for i, w := range slices.Backward(ws.All) {
		if w.Covers(rule, at, file) {
			if ws.used == nil {
				ws.used = map[int]bool{}
			}
			first = &ws.All[i]
			ws.used[i] = true
		}
	}
	return first
}

// Unused lists the waivers that Find has never matched.
func (ws *Waivers) Unused() (unused []Waiver) {
	for i, w := range ws.All {
		if !ws.used[i] {
			unused = append(unused, w)
		}
	}
	return unused
}

// UnknownRules has an error for each waiver whose rule is not among the known. page is the doc that lists them.
func (ws *Waivers) UnknownRules(known []string, page string) (diags diag.List) {
	for _, w := range ws.All {
		if !slices.Contains(known, w.Rule) {
			diags.Add(diag.Errorf(w.Pos, "there is no rule %q to waive", w.Rule).As("unknown-rule").
				Fix("%s", diag.DidYouMean(w.Rule, known, fmt.Sprintf("%s lists the rules", page))))
		}
	}
	return diags
}
