// Package helm reads charts into memory, and has the user's helm program pull and render them.
package helm

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/origin"
)

// Files are those of a chart, by their paths in it.
type Files map[string]origin.File

func (f Files) paths() []string { return slices.Sorted(maps.Keys(f)) }

// Chart is a chart with its subcharts unpacked.
type Chart struct {
	name string
	// files leaves out those of the subcharts.
	files        Files
	subcharts    []*Chart
	dependencies []dependency
}

type dependency struct {
	Name      string `yaml:"name"`
	Alias     string `yaml:"alias"`
	Condition string `yaml:"condition"`
	pos       diag.Pos
}

// maxDepth limits how deeply subcharts nest, since an archive can contain itself.
const maxDepth = 16

// Load sorts files into a chart and its subcharts. limit bounds the bytes that are unpacked.
// It warns of the packed subcharts that it cannot read.
func Load(files Files, limit int64) (*Chart, diag.List) {
	l := loader{bytesLeft: limit}
	chart := l.load(files, 0)
	return chart, l.diags
}

type loader struct {
	bytesLeft int64
	diags     diag.List
}

func (l *loader) load(files Files, depth int) *Chart {
	chart, folders := &Chart{files: Files{}}, map[string]Files{}
	for _, name := range files.paths() {
		file := files[name]
		below, isBelow := strings.CutPrefix(name, "charts/")
		folder, rest, isInFolder := strings.Cut(below, "/")
		switch {
		case !isBelow:
			chart.files[name] = file
		case strings.HasPrefix(below, "_") || strings.HasPrefix(below, ".") || depth == maxDepth:
		case isInFolder:
			if folders[folder] == nil {
				folders[folder] = Files{}
			}
			folders[folder][rest] = file
		case IsArchive(below):
			unpacked, err := unpack(file, &l.bytesLeft)
			if err != nil {
				l.diags.Add(diag.Warnf(diag.Pos{File: file.Name}, "cannot read this packed subchart: %v", err).As("packed-subchart-crd").Fix("download it again with `helm dependency build`"))
			}
			folders[below] = unpacked
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if _, isChart := folders[folder][MetadataFile]; isChart {
			chart.subcharts = append(chart.subcharts, l.load(folders[folder], depth+1))
		}
	}
	chart.readMetadata(MetadataFile)
	chart.readMetadata("requirements.yaml")
	return chart
}

const (
	// MetadataFile makes a folder a chart.
	MetadataFile = "Chart.yaml"
	valuesFile   = "values.yaml"
	schemaFile   = "values.schema.json"
)

// readMetadata reads the chart's name and dependencies from a file. It also removes from the file what would keep Helm
// from rendering: the dependencies that are not downloaded, and the kubeVersion constraint. A file that cannot be
// parsed is left for Helm to report.
func (c *Chart) readMetadata(name string) {
	file := c.files[name]
	var document yaml.Node
	if yaml.Unmarshal(file.Data, &document) != nil || len(document.Content) == 0 {
		return
	}
	entries := document.Content[0].Content
	for i := 0; i+1 < len(entries); i += 2 {
		switch value := entries[i+1]; entries[i].Value {
		case "name":
			c.name = value.Value
		case "kubeVersion":
			value.SetString("")
		case "dependencies":
			value.Content = c.readDependencies(file, value.Content)
		}
	}
	if data, err := yaml.Marshal(&document); err == nil {
		file.Data = data
		c.files[name] = file
	}
}

func (c *Chart) readDependencies(file origin.File, items []*yaml.Node) (present []*yaml.Node) {
	for _, item := range items {
		d := dependency{pos: diag.Pos{File: file.Name, Line: item.Line, Col: item.Column}}
		if err := item.Decode(&d); err != nil || c.subchart(d.Name) != nil {
			present = append(present, item)
		}
		c.dependencies = append(c.dependencies, d)
	}
	return present
}

func (c *Chart) subchart(name string) *Chart {
	if i := slices.IndexFunc(c.subcharts, func(sub *Chart) bool { return sub.name == name }); i >= 0 {
		return c.subcharts[i]
	}
	return nil
}

// all lists the chart and every chart below it.
func (c *Chart) all() []*Chart {
	charts := []*Chart{c}
	for _, sub := range c.subcharts {
		charts = append(charts, sub.all()...)
	}
	return charts
}

// Select lists the files of the chart and its subcharts that takes chooses. It is given their paths in their own chart.
func (c *Chart) Select(takes func(name string, file origin.File) bool) (files []origin.File) {
	for _, chart := range c.all() {
		for _, name := range chart.files.paths() {
			if takes(name, chart.files[name]) {
				files = append(files, chart.files[name])
			}
		}
	}
	return files
}

// find takes a path as Helm prints it, such as parent/charts/alias/templates/crd.yaml.
func (c *Chart) find(printed string) (origin.File, bool) {
	_, name, _ := strings.Cut(printed, "/")
	below, isBelow := strings.CutPrefix(name, "charts/")
	if !isBelow {
		file, ok := c.files[name]
		return file, ok
	}
	subName, _, _ := strings.Cut(below, "/")
	if i := slices.IndexFunc(c.dependencies, func(d dependency) bool { return d.Alias == subName }); i >= 0 {
		subName = c.dependencies[i].Name
	}
	if sub := c.subchart(subName); sub != nil {
		return sub.find(below)
	}
	return origin.File{}, false
}

// MissingDependencies warns of each dependency that is not in charts/.
func (c *Chart) MissingDependencies() (diags diag.List) {
	for _, chart := range c.all() {
		for _, d := range chart.dependencies {
			if chart.subchart(d.Name) == nil {
				diags.Add(diag.Warnf(d.pos, "the dependency %q is not downloaded, so any CRDs in it are not read", cmp.Or(d.Alias, d.Name)).As("missing-chart-dependency").
					Fix("run `helm dependency build` in the chart's folder"))
			}
		}
	}
	return diags
}

// Ignorer returns what a .helmignore says of a path in the chart.
func Ignorer(rules []byte) func(name string, isFolder bool) bool {
	return func(name string, isFolder bool) bool {
		for line := range bytes.Lines(rules) {
			rule := strings.TrimSpace(string(line))
			if rule == "" || strings.HasPrefix(rule, "#") {
				continue
			}
			rule, isNegated := strings.CutPrefix(rule, "!")
			rule, needsFolder := strings.CutSuffix(rule, "/")
			subject := name
			if !strings.Contains(rule, "/") {
				subject = path.Base(name)
			}
			matches, _ := path.Match(strings.TrimPrefix(rule, "/"), subject) // a faulty rule matches nothing
			if (matches && (isFolder || !needsFolder)) != isNegated {
				return true
			}
		}
		return false
	}
}
