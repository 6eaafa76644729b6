package crd

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/read/xrd"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Part is what one document says of a kind. Other documents may add versions.
type Part struct {
	// CRD is as much as could be read. Even after errors it takes its names, so that leaving it out renames nothing.
	CRD *api.CRD
	// Diags count only for an output that selects one of the versions.
	Diags diag.List
}

// Selector reports whether an output wants a version of a kind. The version is "" if it could not be read.
type Selector func(group, version, kind string) bool

func (s Selector) selectsVersion(d *schema.Definition) bool {
	return s == nil || s(d.Resource.Group, d.Resource.Version, d.Resource.Kind)
}

func (s Selector) selects(p Part) bool { return slices.ContainsFunc(p.CRD.Versions, s.selectsVersion) }

// placeholder stands for a CRD of which only some names are known.
func placeholder(pos diag.Pos, group, kind string, versions []string) *api.CRD {
	if len(versions) == 0 {
		versions = []string{""}
	}
	crd := &api.CRD{Group: group, Kind: kind, Pos: pos}
	for _, version := range lists.Distinct(versions) {
		resource := &schema.Resource{Group: group, Version: version, Kind: kind, ListKind: kind + "List", Pos: pos}
		crd.Versions = append(crd.Versions, &schema.Definition{Name: kind, Resource: resource, Schema: &schema.Schema{Type: "object", Pos: pos}})
	}
	return crd
}

// Unparsed finds the kinds that the faults of a text belong to, if that is one CRD or XRD and its lines still tell.
func Unparsed(chunk yamldoc.Chunk, faults diag.List) (parts []Part) {
	values := outline(string(chunk.Text))
	only := func(path string) string {
		if len(values[path]) != 1 {
			return ""
		}
		return values[path][0]
	}
	group := only("spec.group")
	if kind := only("kind"); kind != crdKind && kind != xrd.Kind || group == "" || only("spec.names.kind") == "" {
		return nil
	}
	versions := slices.Concat(values["spec.versions.name"], values["spec.version"])
	for _, kind := range slices.Concat(values["spec.names.kind"], values["spec.claimNames.kind"]) {
		if kind == "" {
			return nil
		}
		parts = append(parts, Part{placeholder(faults[0].Pos, group, kind, versions), faults})
	}
	return parts
}

var (
	keyLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^( *(?:- +\{? *)?)["']?([\w-]+)["']? *:(?: +(.*))?$`)
	})
	plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^["']?([\w.-]+)["']? *(?:$|[,}#])`) })
	flowKind  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\{(?:.*[ ,])?"?kind"?: *(.*)`) })
)

// outline lists the values of the upper keys by their dotted paths, going by indentation alone. A value that is no
// plain name is "".
func outline(text string) map[string][]string {
	values := map[string][]string{}
	add := func(path []string, value string) {
		name, key := "", strings.Join(path, ".")
		if match := plainName().FindStringSubmatch(value); match != nil {
			name = match[1]
		}
		values[key] = append(values[key], name)
	}
	var path []string
	var indents []int
	for line := range strings.SplitSeq(text, "\n") {
		match := keyLine().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		indent, key, value := len(match[1]), match[2], match[3]
		depth, _ := slices.BinarySearch(indents, indent)
		if isStray(path[:depth], key) {
			continue
		}
		path, indents = append(path[:depth], key), append(indents[:depth], indent)
		if len(path) > 3 {
			continue
		}
		add(path, value)
		if inner := flowKind().FindStringSubmatch(value); inner != nil {
			add(append(slices.Clone(path), "kind"), inner[1])
		}
	}
	return values
}

// isStray recognises a key that has lost its indentation, which must not hide the versions after it.
func isStray(parents []string, key string) bool {
	if len(parents) == 0 {
		return !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status"}, key)
	}
	return len(parents) == 1 && parents[0] == "spec" && slices.Contains(keywords, key)
}
