package render

import (
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render/view"
	"github.com/crd2x/crd2x/templates"
)

func readRepository(t *testing.T, path string) string {
	text, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// referenceRows returns the cells of the table rows in docs/template-reference.md that start with code, by heading.
func referenceRows(t *testing.T) map[string][][]string {
	rows, heading := map[string][][]string{}, ""
	for line := range strings.Lines(readRepository(t, "docs/template-reference.md")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "##") {
			heading = line
		} else if strings.HasPrefix(line, "| `") {
			rows[heading] = append(rows[heading], strings.Split(strings.TrimSuffix(line[len("| "):], " |"), " | "))
		}
	}
	return rows
}

var backquoted = regexp.MustCompile("`([^`]+)`")

func codeIn(cell string) []string {
	var all []string
	for _, match := range backquoted.FindAllStringSubmatch(cell, -1) {
		all = append(all, match[1])
	}
	return all
}

func sameNames(t *testing.T, what string, documented, actual []string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(actual))) {
		missingFrom := func(a, b []string) []string {
			return slices.DeleteFunc(slices.Clone(b), func(name string) bool { return slices.Contains(a, name) })
		}
		t.Errorf("docs/template-reference.md, %s: add %q, remove %q, and list none twice", what, missingFrom(documented, actual), missingFrom(actual, documented))
	}
}

func TestReferenceHasExactlyTheData(t *testing.T) {
	actual := map[string][]string{}
	var describe func(reflect.Type) string
	describe = func(of reflect.Type) string {
		switch of.Kind() {
		case reflect.Pointer:
			return describe(of.Elem())
		case reflect.Slice:
			return "list of " + describe(of.Elem())
		case reflect.Map:
			return "map of " + describe(of.Elem())
		}
		if _, seen := actual[of.Name()]; of.Kind() == reflect.Struct && !seen {
			actual[of.Name()] = nil
			for field := range of.Fields() {
				if field.Tag != "" || !field.IsExported() {
					t.Errorf("%s.%s would differ between templates and JSON", of.Name(), field.Name)
				}
				row := of.Name() + ".`" + field.Name + "` " + describe(field.Type)
				actual[of.Name()] = append(actual[of.Name()], row)
			}
		}
		return of.Name()
	}
	describe(reflect.TypeFor[view.API]())
	describe(reflect.TypeFor[view.Use]())
	var documented []string
	for heading, rows := range referenceRows(t) {
		for _, row := range rows {
			if name, ok := strings.CutPrefix(heading, "### "); ok && !strings.Contains(name, " ") {
				documented = append(documented, name+"."+row[0]+" "+row[1])
			}
		}
	}
	sameNames(t, "data", documented, slices.Concat(slices.Collect(maps.Values(actual))...))
}

// vmAPI is the model that the reference's examples are for.
func vmAPI() *view.API {
	p := &model.Package{Path: "example.com/v1"}
	object := func(name, key string, of *model.Type) *model.Type {
		decl := &model.Decl{Name: name, Package: p, Type: &model.Type{Kind: model.Object, Fields: []*model.Field{{Name: key, Type: of}}}}
		p.Decls = slices.Insert(p.Decls, 0, decl)
		return &model.Type{Kind: model.Ref, Decl: decl, Name: name}
	}
	disk := object("VmDisk", "size", &model.Type{Kind: model.Integer, Enum: []model.EnumValue{{Value: "1"}, {Value: "-1"}}})
	object("Vm", "spec", object("VmSpec", "disks", &model.Type{Kind: model.Array, Elem: disk}))
	return view.New(&model.API{Packages: []*model.Package{p}}, view.Options{})
}

func TestReferenceHasExactlyTheFunctionsAndItsExamplesHold(t *testing.T) {
	rows := referenceRows(t)
	documented := []string{"print", "printf", "println"} // text/template's own
	for _, heading := range []string{"### In every template", "### In your own set"} {
		for _, row := range rows[heading] {
			if len(row) != 4 { // the table of mapType
				continue
			}
			name, example, want := strings.Fields(codeIn(row[0])[0])[0], codeIn(row[2])[0], strings.ReplaceAll(codeIn(row[3])[0], "⏎", "\n")
			if got, diags := renderOwn(t, example, vmAPI()); got != want || len(diags) > 0 || !strings.Contains(example, name) {
				t.Errorf("%s: %s gives %q %v, not %q", name, example, got, diags, want)
			}
			documented = append(documented, name)
			if name == "quote" {
				sameNames(t, "languages", slices.Compact(slices.Sorted(slices.Values(codeIn(row[1])))), slices.Collect(maps.Keys(quoters)))
			}
		}
		sameNames(t, heading, documented, slices.Collect(maps.Keys(allFunctions(heading == "### In your own set"))))
	}
}

func TestReferenceHasExactlyTheBuiltInFilesAndBlocks(t *testing.T) {
	var documented, actual []string
	for _, row := range referenceRows(t)["## Built-in files and blocks"] {
		for _, name := range codeIn(strings.Join(row[1:], " ")) {
			documented = append(documented, codeIn(row[0])[0]+": "+name)
		}
	}
	folders, _ := templates.FS.ReadDir(".")
	for _, folder := range folders {
		set, diags := Load(folder.Name(), "")
		if len(diags) > 0 {
			t.Error(diags)
		}
		for _, name := range slices.Concat(slices.Collect(maps.Keys(set.trees)), slices.Collect(maps.Keys(set.static))) {
			actual = append(actual, folder.Name()+": "+name)
		}
	}
	sameNames(t, "files and blocks", documented, actual)
}

func TestHowToQuotesTheExamples(t *testing.T) {
	example := ""
	for _, set := range ExampleSets() {
		for _, source := range Exportable(set) {
			example += string(source.Text)
		}
	}
	_, walk, _ := strings.Cut(readRepository(t, "docs/templates.md"), "## Generate another language")
	excerpts := regexp.MustCompile("(?s)```text\n(.*?)```").FindAllStringSubmatch(walk, -1)
	if len(excerpts) == 0 {
		t.Error("the how-to quotes nothing")
	}
	for _, excerpt := range excerpts {
		if !strings.Contains(example, excerpt[1]) {
			t.Errorf("the example does not have:\n%s", excerpt[1])
		}
	}
}
