package typegen

import (
	"regexp"
	"strings"

	"github.com/crd2x/crd2x/generators/internal/deepcopy"
	"github.com/crd2x/crd2x/generators/internal/gowriter"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/render"
)

// fileView is what the template of a file receives. Users' templates read these types, so their names are public.
type fileView struct {
	Package *goapi.Package
	// Description and Markers are the package's own. The markers are safe in a comment.
	Description string
	Markers     []string
	// Blocks are the markers of crd_markers.go, grouped by type. They are safe in a comment too.
	Blocks [][]string
	// Declared has the names of the package's types and constants.
	Declared map[string]bool
	// Types are for types.go, and Copiers for deepcopy.go.
	Types   []*typeView
	Copiers []*deepcopy.Copier
	// Helpers has the names of the unexported functions that the file calls.
	Helpers map[string]bool
}

type typeView struct {
	Name    string
	Aliases []string
	// Comment is the doc comment with the markers, ready to print.
	Comment string
	// Grouped means that the declaration goes in parentheses, where gofmt leaves its comment alone.
	Grouped bool
	// Type is "" for a struct.
	Type      string
	IsAlias   bool
	Fields    []fieldView
	Constants [][]constantView
	// JSON is nil for a type that encoding/json handles by itself.
	JSON *jsonView
}

type fieldView struct {
	// Name is "" for an embedded field.
	Comment, Name, Type, Tag string
}

type constantView struct{ Comment, Name, Type, Value string }

// jsonView describes a struct that needs its own JSON methods.
type jsonView struct {
	// Untagged are the fields whose keys no tag can hold.
	Untagged []untaggedView
	// Additional names the field for keys other than Keys, if there is one.
	Additional string
	Keys       []string
	// Nulls names the field that lists which of NullableKeys are null, if there is one.
	Nulls        string
	NullableKeys []string
}

type untaggedView struct {
	Name, Key   string
	MayBeAbsent bool
}

var bareGroup = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)

func (p *pkg) packageView(*gowriter.Imports) *fileView {
	view := &fileView{Package: p.Package, Description: p.source.Description, Declared: p.names, Helpers: map[string]bool{}}
	if p.Version == "" || !p.b.Markers {
		return view
	}
	group := p.Group // gengo would take quotes as part of the name
	if !bareGroup.MatchString(group) {
		group = render.GoMarkerString(group)
	}
	view.Markers = []string{marker{"groupName", group}.String()}
	if p.Version != p.Name {
		view.Markers = append(view.Markers, marker{"versionName", markerWord(p.Version)}.String())
	}
	return view
}

func (p *pkg) markersView(imports *gowriter.Imports) *fileView {
	view := p.packageView(imports)
	view.Blocks = p.ownMarkers()
	return view
}

func (p *pkg) typesView(imports *gowriter.Imports) *fileView {
	view := p.packageView(imports)
	for _, d := range p.declarations {
		t := &typeView{Name: d.named.Name, Aliases: d.aliases, IsAlias: d.isAlias, Comment: p.comment("", d.named.Doc, d.notes, d.markers)}
		t.Grouped = render.GofmtRewrites(t.Comment)
		if t.Grouped {
			t.Comment = p.comment("\t", d.named.Doc, d.notes, d.markers)
		}
		if d.named.Underlying.Form != goapi.Struct {
			t.Type = imports.Type(d.named.Underlying)
		}
		for _, f := range d.fields {
			field := fieldView{Comment: p.comment("\t", f.Doc, f.notes, f.markers), Type: imports.Type(f.Type), Tag: f.TagLiteral()}
			if !f.Embedded {
				field.Name = f.Name
			}
			t.Fields = append(t.Fields, field)
		}
		for _, block := range d.constants {
			constants := make([]constantView, len(block))
			for i, c := range block {
				constants[i] = constantView{render.GoComment("\t", c.doc), c.name, c.typeName, c.literal}
			}
			t.Constants = append(t.Constants, constants)
		}
		if d.named.OwnJSON {
			t.JSON = d.jsonView(view.Helpers)
		}
		view.Types = append(view.Types, t)
	}
	return view
}

func (p *pkg) deepCopyView(imports *gowriter.Imports) *fileView {
	view := p.packageView(imports)
	for _, d := range p.declarations {
		if d.named.Copying.Requested {
			view.Copiers = append(view.Copiers, deepcopy.Compact{Imports: imports, Helpers: view.Helpers}.Copier(d.named))
		}
	}
	return view
}

// comment puts notes after "---", where controller-gen ends a description.
func (p *pkg) comment(indent, description string, notes []string, markers []marker) string {
	var text strings.Builder
	text.WriteString(render.GoComment(indent, description))
	if len(notes) > 0 && p.b.Markers {
		text.WriteString(indent + "// ---\n")
	}
	for i, note := range notes {
		followsSeparator := i == 0 && p.b.Markers && !strings.HasPrefix(note, "Deprecated: ")
		if text.Len() > 0 && !followsSeparator {
			text.WriteString(indent + "//\n")
		}
		text.WriteString(render.GoComment(indent, note))
	}
	if !p.b.Markers || len(markers) == 0 {
		return text.String()
	}
	if strings.Contains(text.String(), "\n"+indent+"//\n") {
		text.WriteString(indent + "//\n") // so that they do not read as part of the last paragraph
	}
	for _, m := range markers {
		text.WriteString(indent + "// " + m.String() + "\n")
	}
	return text.String()
}

func (d *declaration) jsonView(helpers map[string]bool) *jsonView {
	view := &jsonView{}
	helpers["jsonObject"] = true
	for _, f := range d.fields {
		switch f.role {
		case unknownKeys:
			view.Additional, helpers["additional"] = f.Name, true
		case nullKeys:
			view.Nulls, helpers["nulls"] = f.Name, true
		case untagged:
			view.Untagged = append(view.Untagged, untaggedView{f.Name, f.JSONName, f.mayBeAbsent})
			helpers["untagged"] = true
		}
		if f.keepsNull {
			view.NullableKeys = append(view.NullableKeys, f.JSONName)
		}
	}
	for _, f := range d.source.Type.Fields {
		view.Keys = append(view.Keys, f.Name)
	}
	return view
}
