package helm

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/origin"
)

var (
	kindWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(crdKinds(), "|")) })
	// An indented kind may be that of a reference to a CRD, but a reference has no plural.
	crdLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^\x{feff}?kind|"kind"): *["']?(?:` + kindWord().String() + `)\b|\bplural"?:`)
	})
	// fileUse captures the start of the path, as far as it is spelled out.
	fileUse    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.Files\b(?:\.\w+\s+(?:\(printf?\s+)?"([\w./-]*))?`) })
	definition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{-?\s*define\s+("[^"]*")`) })
	condition  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{-?\s*(?:if|with)\s[^}]*`) })
	valueUse   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(not[ (]+)?\$?\.Values\.([\w.]+)`) })
)

// crdKinds lists the kinds that count as a CRD in this package, which include Crossplane's XRDs.
func crdKinds() []string { return []string{"CustomResourceDefinition", "CompositeResourceDefinition"} }

// HasCRD reports whether a document or template has the kind of a CRD.
func HasCRD(text []byte) bool { return MentionsCRD(text) && crdLine().Match(text) }

// MentionsCRD is true of every text that holds a CRD, however it is laid out.
func MentionsCRD(text []byte) bool { return containsAny(text, crdKinds()) }

func containsAny(text []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// IsInCRDs reports whether a path in a chart is below crds/.
func IsInCRDs(name string) bool { return strings.HasPrefix(name, "crds/") }

func isTemplate(name string) bool { return strings.HasPrefix(name, "templates/") }

func isPartial(name string) bool { return strings.HasPrefix(path.Base(name), "_") }

func readsFiles(name string, file origin.File) bool {
	return isTemplate(name) && bytes.Contains(file.Data, []byte(".Files"))
}

func (c *Chart) has(matches func(name string, file origin.File) bool) bool {
	return len(c.Select(matches)) > 0
}

// HasTemplatedCRDs reports whether the templates or the values hold a CRD, or a template reads one that crds/ has no copy of.
func (c *Chart) HasTemplatedCRDs(values Values) bool {
	plain := c.Select(func(name string, _ origin.File) bool { return IsInCRDs(name) })
	return len(c.crdKeys(values)) > 0 || c.has(func(name string, file origin.File) bool {
		if IsInCRDs(name) || isProse(name) || name == valuesFile || !HasCRD(file.Data) {
			return false
		}
		isCopy := slices.ContainsFunc(plain, func(other origin.File) bool { return bytes.Equal(other.Data, file.Data) })
		return isTemplate(name) || !isCopy && c.mayRead(name)
	})
}

// isProse reports whether a file is documentation or metadata, which may mention CRDs without holding one.
func isProse(name string) bool {
	return slices.Contains([]string{".md", ".gotmpl"}, path.Ext(name)) && !isTemplate(name) || name == MetadataFile || name == schemaFile
}

// mayRead reports whether a template could read a file. A path that is computed could be any.
func (c *Chart) mayRead(name string) bool {
	return slices.ContainsFunc(c.Select(readsFiles), func(reader origin.File) bool {
		return slices.ContainsFunc(fileUse().FindAllSubmatch(reader.Data, -1), func(use [][]byte) bool { return strings.HasPrefix(name, string(use[1])) })
	})
}

// MayRenderCRDs is false if no template could give a CRD from the chart's own files.
func (c *Chart) MayRenderCRDs() bool {
	return c.has(func(name string, file origin.File) bool { return !isProse(name) && MentionsCRD(file.Data) })
}

// crdKeys lists the keys of the values that have a CRD below them, each after a dot as a template writes it.
func (c *Chart) crdKeys(values Values) (keys []string) {
	var search func(tree map[string]any)
	search = func(tree map[string]any) {
		for key, value := range tree {
			if text, err := yaml.Marshal(value); err == nil && HasCRD(text) {
				keys = append(keys, "."+key)
				inner, _ := value.(map[string]any)
				search(inner)
			}
		}
	}
	own := c.Select(func(name string, _ origin.File) bool { return name == valuesFile })
	for _, file := range slices.Concat(own, values.Files) {
		var tree map[string]any
		if MentionsCRD(file.Data) && yaml.Unmarshal(file.Data, &tree) == nil { // Helm reports a faulty file
			search(tree)
		}
	}
	return keys
}

// crdFilter returns a filter that drops the templates which cannot affect the chart's CRDs. A template is kept if it
// mentions a CRD's kind, .Files, a value that holds a CRD, or another template that does.
func (c *Chart) crdFilter(values Values) func(name string, file origin.File) bool {
	bodies := map[string][]byte{}
	for _, chart := range c.all() {
		for name, file := range chart.files {
			if !isTemplate(name) {
				continue
			}
			byPath := "/" + path.Base(name) + `"` // as in include (print .Template.BasePath "/crd.yaml")
			bodies[byPath] = append(bodies[byPath], file.Data...)
			texts := definition().Split(string(file.Data), -1)[1:]
			for i, match := range definition().FindAllStringSubmatch(string(file.Data), -1) {
				bodies[match[1]] = append(bodies[match[1]], texts[i]...)
			}
		}
	}
	needles := slices.Concat(crdKinds(), []string{".Files"}, c.crdKeys(values))
	for i := 0; i < len(needles); i++ { // the list grows
		for name, body := range bodies {
			if bytes.Contains(body, []byte(needles[i])) {
				needles = append(needles, name)
				delete(bodies, name)
			}
		}
	}
	return func(name string, file origin.File) bool {
		return !isTemplate(name) || isPartial(name) || definition().Match(file.Data) || containsAny(file.Data, needles)
	}
}

// Switches guesses, as arguments of --set, the values that would turn the chart's CRDs on. pos is that of the first one.
func (c *Chart) Switches() (settings []string, pos diag.Pos) {
	add := func(setting string, at diag.Pos) {
		if !slices.Contains(settings, setting) {
			settings = append(settings, setting)
			pos = cmp.Or(pos, at)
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
		head := []byte(kindWord().Split(string(file.Data), 2)[0])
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
