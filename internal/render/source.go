package render

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/examples"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/templates"
)

// Suffix ends the name of a file that is executed. Other files in a template folder are copied.
const Suffix = ".tmpl"

// OwnTarget is the target that has no built-in templates, and renders a user's own set.
const OwnTarget = "template"

// Source is one file of a template folder.
type Source struct {
	// Name is the path below the folder, with slashes.
	Name string
	Text []byte
	// origin is the path in messages, and path the OS path of a user's file.
	origin, path string
}

// BuiltIn lists the files that a target renders from, by name.
func BuiltIn(target string) []Source { return embedded(templates.FS, target) }

// HasBuiltIn reports whether a target renders from templates of its own.
func HasBuiltIn(target string) bool {
	info, err := fs.Stat(templates.FS, target)
	return err == nil && info.IsDir()
}

// ExampleSets lists the names of the example sets, which the template target renders.
func ExampleSets() []string { return slices.Sorted(maps.Keys(examples.Sets)) }

// Exportable lists the files of a target or of an example set.
func Exportable(name string) []Source {
	if folder, ok := examples.Sets[name]; ok {
		return embedded(examples.FS, folder)
	}
	return BuiltIn(name)
}

func embedded(files fs.FS, folder string) []Source {
	var sources []Source
	entries, _ := fs.ReadDir(files, folder) // a target may have none
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if text, err := fs.ReadFile(files, name); err == nil {
			sources = append(sources, Source{Name: entry.Name(), Text: yamldoc.Text(text), origin: "(built in)/" + name})
		}
	}
	return sources
}

// IsScratch reports whether a name is that of a hidden file or of an editor's backup, which no template folder includes.
func IsScratch(name string) bool {
	return strings.HasPrefix(name, ".") && !strings.HasSuffix(name, Suffix) || strings.HasPrefix(name, ".#") ||
		strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}

// isTargetFolder reports whether a subfolder of this name holds the templates of one target.
func isTargetFolder(name string) bool {
	return name == OwnTarget || HasBuiltIn(name)
}

// readFolder reads a user's templates. skip chooses subfolders at the top to leave out, and may be nil.
func readFolder(dir string, skip func(name string) bool) (sources []Source, diags diag.List) {
	takes := func(name string, isFolder bool) bool {
		isSkipped := isFolder && skip != nil && !strings.Contains(name, "/") && skip(name)
		return !isSkipped && !IsScratch(path.Base(name))
	}
	for _, file := range source.ReadTree(dir, takes) {
		if file.Err != nil {
			diags.Add(diag.Errorf(diag.File(file.Path), "cannot read templates: %v", diag.Cause(file.Err)).As("unreadable-templates").
				Fix("name a folder that exists, and holds only templates"))
			continue
		}
		template := Source{Name: file.Name, Text: yamldoc.Text(file.Data), origin: diag.Path(file.Path), path: file.Path}
		if strings.HasSuffix(file.Name, Suffix) {
			diags.Add(yamldoc.CheckDecoded(template.origin, template.Text)...)
		}
		sources = append(sources, template)
	}
	return sources, diags
}
