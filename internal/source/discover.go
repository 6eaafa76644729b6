package source

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/source/gomod"
	"github.com/crd2x/crd2x/internal/source/helm"
	"github.com/crd2x/crd2x/internal/source/kustomize"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// Found is a list of inputs, sorted by form.
type Found struct {
	// Files are OS paths, or StdinName. Groups has the same, by input.
	Files  []string
	Groups []Group
	// GoPatterns are as the go command takes them in the inputs' folder, with slashes.
	GoPatterns []Input
	URLs       []Input
	// Dirs are the OS paths of the folders that were searched.
	Dirs []string
}

// Group is the files that one input stands for.
type Group struct {
	Input   Input
	Name    string
	Files   []string
	IsChart bool
	// Builds are the charts and kustomizations that the input names, for a Builder: OS paths, or an oci:// address.
	Builds []string
	// IsFile means that the input names its one file itself.
	IsFile bool
	// Pending are the real paths of the files that the input finds among those not yet written.
	Pending []string
}

type discoverer struct {
	Found
	dir    string
	inputs []Input
	// onlyDocuments means that no folder or missing path is taken for a Go package.
	onlyDocuments bool
	// pending are the files not yet written that the current input finds.
	pending []string
	diags   diag.List
}

// Discover finds out what each input is. dir is the OS path of the folder that the inputs are relative to.
// pending are the real paths of files that the run is about to write.
func Discover(dir string, inputs []Input, pending ...string) (Found, diag.List) {
	d := discoverer{dir: dir}
	found := d.discover(inputs, pending)
	return found, d.diags
}

func (d *discoverer) discover(inputs []Input, pending []string) Found {
	d.inputs = inputs
	for _, input := range inputs {
		d.pending = input.wouldFind(d.dir, pending)
		d.input(input)
	}
	for _, group := range d.Groups {
		d.Files = append(d.Files, group.Files...)
	}
	slices.Sort(d.Files)
	d.Files = slices.Compact(d.Files)
	return d.Found
}

func (d *discoverer) input(input Input) {
	if helm.IsAddress(input.Text) {
		d.Groups = append(d.Groups, Group{Input: input, Name: remote.Name(input.Text), Builds: []string{input.Text}})
		return
	}
	if remote.IsURL(input.Text) {
		d.URLs = append(d.URLs, input)
		return
	}
	text := strings.ReplaceAll(input.Text, `\`, "/")
	name := Resolve(d.dir, text)
	info, err := os.Stat(name)
	switch {
	case text == "-":
		d.Groups = append(d.Groups, Group{Input: input, Name: StdinName, Files: []string{StdinName}})
	case strings.HasSuffix(text, "...") || err != nil && strings.Contains(text, ".../"): // Windows finds a folder named "..."
		d.goPattern(input, text)
	case err == nil:
		d.existing(input, []string{name}, info.IsDir())
	case strings.ContainsAny(text, "*?[{"):
		d.glob(input, text)
	case len(d.pending) > 0:
		d.existing(input, nil, false)
	case !d.onlyDocuments && looksLikeImportPath(text) && gomod.InModule(d.dir):
		d.GoPatterns = append(d.GoPatterns, Input{text, input.Pos})
	default:
		remedy := "check the path"
		if !d.onlyDocuments {
			remedy += "; an import path needs a go.mod that requires it"
		}
		d.diags.Add(diag.Errorf(cmp.Or(input.Pos, diag.File(name)), "cannot read the input %s: %v", diag.Path(name), diag.Cause(err)).As("unreadable-input").
			Fix("%s", diag.DidYouMean(filepath.Base(name), entryNames(filepath.Dir(name)), remedy)))
	}
}

func looksLikeImportPath(text string) bool {
	return text != "" && !strings.HasPrefix(text, ".") && !IsDocument(text) && !path.IsAbs(text) && !filepath.IsAbs(text) && !strings.Contains(text, ":")
}

// goPattern adds a pattern with "..." in it. If "api/..." names a folder, it becomes "./api/...", since the go command
// would otherwise take it for an import path.
func (d *discoverer) goPattern(input Input, text string) {
	literal, _, _ := strings.Cut(text, "...")
	if IsFolder(Resolve(d.dir, path.Dir(literal+"x"))) && looksLikeImportPath(text) && strings.Contains(literal, "/") {
		text = "./" + text
	}
	d.GoPatterns = append(d.GoPatterns, Input{text, input.Pos})
}

// goFolder adds a folder that exists, given as an OS path.
func (d *discoverer) goFolder(input Input, dir, suffix string) {
	if below, err := filepath.Rel(d.dir, dir); err == nil {
		dir = below
	}
	text := filepath.ToSlash(dir) + suffix
	if !filepath.IsAbs(dir) && !strings.HasPrefix(text+"/", "./") && !strings.HasPrefix(text+"/", "../") {
		text = "./" + text
	}
	d.GoPatterns = append(d.GoPatterns, Input{text, input.Pos})
}

func (d *discoverer) glob(input Input, text string) {
	base, pattern := doublestar.SplitPattern(text)
	base = Resolve(d.dir, base)
	d.Dirs = append(d.Dirs, base)
	matches, err := doublestar.Glob(os.DirFS(base), pattern)
	matches = slices.DeleteFunc(matches, func(match string) bool { return isHiddenFrom(pattern, match) })
	if err != nil || len(matches)+len(d.pending) == 0 {
		d.diags.Add(diag.Errorf(input.Pos, "no file matches %s", input.Text).As("unmatched-glob").Fix("check the pattern: * stays within a folder, ** crosses folders"))
		return
	}
	var names []string
	for _, match := range matches {
		name := filepath.Join(base, filepath.FromSlash(match))
		// As in a folder, a README beside the CRDs is no input, unless the pattern asks for its extension.
		if IsFolder(name) || IsDocument(name) || path.Ext(match) == path.Ext(pattern) && path.Ext(match) != "" {
			names = append(names, name)
		}
	}
	d.existing(input, names, false)
}

// isHiddenFrom reports whether a glob should skip a match. As in a shell, a hidden file or folder matches only a part
// of the pattern that starts with a dot.
func isHiddenFrom(pattern, match string) bool {
	return slices.ContainsFunc(strings.Split(match, "/"), func(name string) bool {
		return strings.HasPrefix(name, ".") && !slices.ContainsFunc(strings.Split(pattern, "/"), func(part string) bool {
			hasDot := strings.HasPrefix(part, ".") || strings.HasPrefix(part, "{.") || strings.HasPrefix(part, "{") && strings.Contains(part, ",.")
			matches, err := doublestar.Match(part, name)
			return hasDot && matches || err != nil && strings.Contains(part, name) // braces may span a slash
		})
	})
}

// existing adds the files and folders that an input names or matches. isFolder means that the input itself is a folder.
func (d *discoverer) existing(input Input, names []string, isFolder bool) {
	group := Group{Input: input, Name: strings.ReplaceAll(input.Text, `\`, "/"), Pending: d.pending}
	group.IsFile = !isFolder && len(names) == 1 && names[0] == Resolve(d.dir, input.Text)
	patternsBefore := len(d.GoPatterns)
	for _, name := range names {
		switch info, err := os.Stat(name); {
		case filepath.Ext(name) == ".go":
			d.goFolder(input, filepath.Dir(name), "")
		case err == nil && !info.IsDir() && (helm.IsArchive(name) || group.IsFile && kustomize.IsFile(name) && !d.isNamedWithItsFiles(name)):
			group.Builds = append(group.Builds, name)
			group.IsFile = false
		case group.IsFile && filepath.Base(name) == helm.MetadataFile:
			group.IsFile = false
			d.search(&group, filepath.Dir(name), true)
		case err != nil || !info.IsDir():
			group.Files = append(group.Files, name)
		case !d.onlyDocuments && holdsAPITypes(name):
			d.goFolder(input, name, "")
		default:
			foundGo := d.search(&group, name, isChartFolder(name) && !strings.Contains(input.Text, "**"))
			if isFolder && len(group.Files)+len(group.Pending) == 0 && foundGo && !d.onlyDocuments {
				d.goFolder(input, name, "/...")
			}
		}
	}
	if len(group.Files)+len(group.Pending)+len(group.Builds) > 0 || len(d.GoPatterns) == patternsBefore {
		d.Groups = append(d.Groups, group)
	}
}

var apiTypeClue = regexp.MustCompile(`\+(kubebuilder:|genclient|groupName|k8s:)|[` + "`" + ` ]json:"`)

// holdsAPITypes tells a package of API types from a folder of CRDs that has an embed.go in it.
func holdsAPITypes(dir string) bool {
	return slices.ContainsFunc(entryNames(dir), func(name string) bool {
		if filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return false
		}
		source, _ := os.ReadFile(filepath.Join(dir, name))
		return apiTypeClue.Match(source)
	})
}

func entryNames(dir string) []string {
	entries, _ := os.ReadDir(dir)
	return lists.Map(entries, os.DirEntry.Name)
}

// IsDocument reports whether a file has the extension of YAML or JSON.
func IsDocument(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}
