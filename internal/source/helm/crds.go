package helm

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/origin"
)

const crdKind = "CustomResourceDefinition"

var (
	// An indented kind is that of a reference to a CRD, unless it is JSON.
	crdLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^\x{feff}?kind|"kind"): *["']?` + crdKind + `\b`)
	})
	condition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{-?\s*(?:if|with)\s[^}]*`) })
	valueUse  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(not[ (]+)?\$?\.Values\.([\w.]+)`) })
)

// HasCRD reports whether a document or template has the kind of a CRD.
func HasCRD(text []byte) bool { return MentionsCRD(text) && crdLine().Match(text) }

// MentionsCRD is true of every text that holds a CRD, however it is laid out.
func MentionsCRD(text []byte) bool { return bytes.Contains(text, []byte(crdKind)) }

// IsInCRDs reports whether a path in a chart is below crds/.
func IsInCRDs(name string) bool { return strings.HasPrefix(name, "crds/") }

func isTemplate(name string) bool { return strings.HasPrefix(name, "templates/") }

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }

func readsFiles(name string, file origin.File) bool {
	return isTemplate(name) && bytes.Contains(file.Data, []byte(".Files"))
}

// HasTemplatedCRDs reports whether the templates hold a CRD, or read one from a file that crds/ has no copy of.
func (c *Chart) HasTemplatedCRDs() bool {
	plain := c.Select(func(name string, _ origin.File) bool { return IsInCRDs(name) })
	readers := c.Select(readsFiles)
	return len(c.Select(func(name string, file origin.File) bool {
		if IsInCRDs(name) || !HasCRD(file.Data) {
			return false
		}
		top, _, _ := strings.Cut(name, "/")
		isRead := slices.ContainsFunc(readers, func(reader origin.File) bool { return bytes.Contains(reader.Data, []byte(`"`+top)) })
		return isTemplate(name) || isRead && !slices.ContainsFunc(plain, func(other origin.File) bool { return bytes.Equal(other.Data, file.Data) })
	})) > 0
}

// MayRenderCRDs is false if no template could give a CRD.
func (c *Chart) MayRenderCRDs() bool {
	return len(c.Select(func(name string, file origin.File) bool { return path.Ext(name) != ".md" && MentionsCRD(file.Data) })) > 0
}

// forCRDs chooses the files without which the chart's CRDs could come out differently.
func forCRDs(name string, file origin.File) bool {
	return !isTemplate(name) || isPartial(name) || MentionsCRD(file.Data) || readsFiles(name, file) || bytes.Contains(file.Data, []byte("define "))
}

// hasCRDsInPartials means that any template may be the one that includes a CRD.
func (c *Chart) hasCRDsInPartials() bool {
	return len(c.Select(func(name string, file origin.File) bool {
		return isTemplate(name) && isPartial(name) && MentionsCRD(file.Data)
	})) > 0
}

// Switches guesses, as arguments of --set, the values that would turn the chart's CRDs on. pos is that of the first one.
func (c *Chart) Switches() (settings []string, pos diag.Pos) {
	add := func(setting string, at diag.Pos) {
		if !slices.Contains(settings, setting) {
			settings, pos = append(settings, setting), cmp.Or(pos, at)
		}
	}
	c.findSwitches("", add)
	return settings, pos
}

func (c *Chart) findSwitches(prefix string, add func(setting string, at diag.Pos)) {
	for _, name := range c.files.paths() {
		file := c.files[name]
		isReader := readsFiles(name, file) && bytes.Contains(bytes.ToLower(append([]byte(name), file.Data...)), []byte("crd"))
		if !isTemplate(name) || !MentionsCRD(file.Data) && !isReader {
			continue
		}
		head, _, _ := bytes.Cut(file.Data, []byte(crdKind))
		for _, span := range condition().FindAllIndex(head, -1) {
			for _, use := range valueUse().FindAllSubmatch(head[span[0]:span[1]], -1) {
				key, value := string(use[2]), "true"
				if !strings.HasPrefix(key, "global.") {
					key = prefix + key
				}
				if len(use[1]) > 0 {
					value = "false"
				}
				add(key+"="+value, diag.Pos{File: file.Name, Line: bytes.Count(head[:span[0]], []byte("\n")) + 1})
			}
		}
	}
	for _, sub := range c.subcharts {
		var d dependency
		if i := slices.IndexFunc(c.dependencies, func(d dependency) bool { return d.Name == sub.name }); i >= 0 {
			d = c.dependencies[i]
		}
		if first, _, _ := strings.Cut(d.Condition, ","); first != "" && sub.MayRenderCRDs() {
			add(prefix+first+"=true", d.pos)
		}
		sub.findSwitches(prefix+cmp.Or(d.Alias, sub.name)+".", add)
	}
}
