package load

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
	"github.com/crd2x/crd2x/internal/load/golang"
	"github.com/crd2x/crd2x/internal/load/remote"
	"github.com/crd2x/crd2x/internal/option"
)

// discovery is a request's inputs, sorted by form.
type discovery struct {
	// files are OS paths, or stdinName. groups has the same, by input.
	files  []string
	groups []fileGroup
	// goPatterns are as the go command takes them in the request's Dir, with slashes.
	goPatterns []Input
	urls       []Input
}

type fileGroup struct {
	input   Input
	name    string
	files   []string
	isChart bool
}

type discoverer struct {
	discovery
	session *Session
	dir     string
	diags   diag.List
}

func (s *Session) discover(request Request) (discovery, diag.List) {
	d := discoverer{session: s, dir: request.Dir}
	for _, input := range request.Inputs {
		d.input(input)
	}
	for _, group := range d.groups {
		d.files = append(d.files, group.files...)
	}
	slices.Sort(d.files)
	d.files = slices.Compact(d.files)
	return d.discovery, d.diags
}

func (d *discoverer) input(input Input) {
	if remote.IsURL(input.Text) {
		d.urls = append(d.urls, input)
		return
	}
	text := strings.ReplaceAll(input.Text, `\`, "/")
	name := option.Resolve(d.dir, text)
	info, err := os.Stat(name)
	switch {
	case text == "-":
		d.groups = append(d.groups, fileGroup{input: input, name: stdinName, files: []string{stdinName}})
	case strings.HasSuffix(text, "...") || err != nil && strings.Contains(text, ".../"): // Windows finds a folder named "..."
		d.goPattern(input, text)
	case err == nil:
		d.existing(input, []string{name}, info.IsDir())
	case strings.ContainsAny(text, "*?[{"):
		d.glob(input, text)
	case looksLikeImportPath(text) && golang.InModule(d.dir):
		d.goPatterns = append(d.goPatterns, Input{text, input.Pos})
	default:
		d.diags.Add(diag.Errorf(cmp.Or(input.Pos, diag.File(name)), "cannot read the input %s: %v", diag.Path(name), diag.Cause(err)).
			Fix("%s", diag.DidYouMean(filepath.Base(name), entryNames(filepath.Dir(name)), "check the path; an import path needs a go.mod that requires it")))
	}
}

func looksLikeImportPath(text string) bool {
	return text != "" && !strings.HasPrefix(text, ".") && !isDocument(text) && !path.IsAbs(text) && !filepath.IsAbs(text) && !strings.Contains(text, ":")
}

// goPattern spells a folder as the go command wants it: it takes "api/..." for an import path.
func (d *discoverer) goPattern(input Input, text string) {
	literal, _, _ := strings.Cut(text, "...")
	if info, err := os.Stat(option.Resolve(d.dir, path.Dir(literal+"x"))); err == nil && info.IsDir() && looksLikeImportPath(text) && strings.Contains(literal, "/") {
		text = "./" + text
	}
	d.goPatterns = append(d.goPatterns, Input{text, input.Pos})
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
	d.goPatterns = append(d.goPatterns, Input{text, input.Pos})
}

func (d *discoverer) glob(input Input, text string) {
	base, pattern := doublestar.SplitPattern(text)
	base = option.Resolve(d.dir, base)
	d.session.Dirs = append(d.session.Dirs, base)
	matches, err := doublestar.Glob(os.DirFS(base), pattern)
	if err != nil || len(matches) == 0 {
		d.diags.Add(diag.Errorf(input.Pos, "no file matches %s", input.Text).Fix("check the pattern: * stays within a folder, ** crosses folders"))
		return
	}
	var names []string
	for _, match := range matches {
		name := filepath.Join(base, filepath.FromSlash(match))
		// As in a folder, a README beside the CRDs is no input, unless the pattern asks for its extension.
		if info, err := os.Stat(name); err == nil && info.IsDir() || isDocument(name) || path.Ext(match) == path.Ext(pattern) && path.Ext(match) != "" {
			names = append(names, name)
		}
	}
	d.existing(input, names, false)
}

func (d *discoverer) existing(input Input, names []string, isFolder bool) {
	group := fileGroup{input: input, name: strings.ReplaceAll(input.Text, `\`, "/")}
	patternsBefore := len(d.goPatterns)
	for _, name := range names {
		switch info, err := os.Stat(name); {
		case filepath.Ext(name) == ".go":
			d.goFolder(input, filepath.Dir(name), "")
		case err == nil && !info.IsDir() && isPackedChart(name):
			d.diags.Add(diag.Errorf(diag.File(name), "a packed chart is not read").Fix("unpack it, or " + renderChart))
		case err != nil || !info.IsDir():
			group.files = append(group.files, name)
		case holdsAPITypes(name):
			d.goFolder(input, name, "")
		default:
			search := folderSearch{discoverer: d, group: &group, seen: map[string]bool{}}
			if search.folder(name); isFolder && len(group.files) == 0 && search.foundGo {
				d.goFolder(input, name, "/...")
			}
		}
	}
	if len(group.files) > 0 || len(d.goPatterns) == patternsBefore {
		d.groups = append(d.groups, group)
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
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

func isDocument(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// folderSearch collects the documents under a folder.
type folderSearch struct {
	*discoverer
	group *fileGroup
	// seen has the real paths of the folders entered, since links are followed.
	seen    map[string]bool
	foundGo bool
}

func (s *folderSearch) folder(dir string) {
	real, err := filepath.EvalSymlinks(dir)
	if err != nil {
		real = dir
	}
	if s.seen[real] {
		return
	}
	s.seen[real], s.session.Dirs = true, append(s.session.Dirs, dir)
	entries, err := os.ReadDir(dir)
	if err != nil {
		s.diags.Add(diag.Errorf(diag.File(dir), "cannot read this folder: %v", diag.Cause(err)).Fix("check its permissions"))
	}
	isChart := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "Chart.yaml" })
	s.group.isChart = s.group.isChart || isChart
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		isDir := entry.IsDir()
		if !entry.Type().IsRegular() && !isDir {
			info, err := os.Stat(name)
			isDir = err == nil && info.IsDir()
		}
		switch base := entry.Name(); {
		case strings.HasPrefix(base, ".") || base == "node_modules":
		case isChart && base == "templates":
			s.warnOfTemplatedCRDs(name)
		case isChart && base != "crds" && base != "charts":
		case isDir:
			s.folder(name)
		case isDocument(name):
			s.group.files = append(s.group.files, name)
		case filepath.Base(dir) == "charts" && isPackedChart(name):
			s.warnOfPackedCRDs(name)
		case filepath.Ext(name) == ".go":
			s.foundGo = true
		}
	}
}
