package toolargs

import (
	"encoding/json"
	"io"

	"sigs.k8s.io/controller-tools/pkg/genall/help"
	"sigs.k8s.io/controller-tools/pkg/genall/help/pretty"
	"sigs.k8s.io/controller-tools/pkg/markers"
)

// The levels of help beyond the summary, as counted by -ww, -www and -wwww.
const (
	detailedHelp = iota + 2
	fullHelp
	jsonHelp
)

// DescribeArguments prints the arguments and their options.
func DescribeArguments(to io.Writer, level int) error {
	return describe(to, help.ByCategory(registry(), help.SortByOption), level)
}

// DescribeMarkers prints the markers that the named generators read.
func (a Arguments) DescribeMarkers(to io.Writer, level int) error {
	read := &markers.Registry{}
	for _, step := range a.Steps {
		if err := generators[step.Name].RegisterMarkers(read); err != nil {
			return err
		}
	}
	return describe(to, help.ByCategory(read, help.SortByCategory), level)
}

func describe(to io.Writer, categories []help.CategoryDoc, level int) error {
	if level >= jsonHelp {
		return json.NewEncoder(to).Encode(categories)
	}
	for _, category := range categories {
		if category.Category == "" {
			continue
		}
		text := pretty.MarkersSummary(category.Category, category.Markers)
		if level >= detailedHelp {
			text = pretty.MarkersDetails(level == fullHelp, category.Category, category.Markers)
		}
		if err := text.Write(to); err != nil {
			return err
		}
	}
	return nil
}
