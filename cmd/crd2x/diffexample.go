package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check/diff"
)

// An example that breaks maxItems: 1000 has over a thousand items. Past these sizes, the text and Markdown reports
// show only the start of a value.
const (
	maxExampleItems = 10
	maxExampleKeys  = 30
	maxExampleText  = 300
	keptEntries     = 2
	keptCharacters  = 40
)

// shownExample is the example of a change, as YAML for people. A manifest that the change lacks is "".
type shownExample struct {
	manifest, update           string
	isShortened, throughStatus bool
}

func showExample(c diff.Change) shownExample {
	e := shownExample{throughStatus: c.ThroughStatus}
	manifest := e.yaml(c.Example)
	update := e.yaml(c.Update)
	e.manifest, e.update = manifest, update
	return e
}

// caveats says what a reader must know to try the example. asCode formats a flag as code.
func (e *shownExample) caveats(asCode func(string) string) (sentences []string) {
	if e.isShortened {
		sentences = append(sentences, "The example is shortened; "+asCode("--format json")+" has all of it.")
	}
	if e.throughStatus {
		sentences = append(sentences, "A plain apply ignores status: create the object, then write its status with "+asCode("--subresource=status")+".")
	}
	return sentences
}

func (e *shownExample) yaml(object apiserver.Object) string {
	if object == nil {
		return ""
	}
	var text strings.Builder
	printObject(&text, e.shortenObject(object))
	return strings.TrimPrefix(text.String(), "---\n")
}

func (e *shownExample) shortenObject(object apiserver.Object) apiserver.Object {
	short, keys := apiserver.Object{}, slices.Sorted(maps.Keys(object))
	if len(keys) > maxExampleKeys {
		short["…"] = e.leftOut(len(keys)-keptEntries, "keys")
		keys = keys[:keptEntries]
	}
	for _, key := range keys {
		short[key] = e.shorten(object[key])
	}
	return short
}

func (e *shownExample) shorten(value any) any {
	switch value := value.(type) {
	case apiserver.Object:
		return e.shortenObject(value)
	case []any:
		if len(value) > maxExampleItems {
			value = append(slices.Clone(value[:keptEntries]), "… "+e.leftOut(len(value)-keptEntries, "items"))
		}
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = e.shorten(item)
		}
		return items
	case string:
		if runes := []rune(value); len(runes) > maxExampleText {
			return string(runes[:keptCharacters]) + "… " + e.leftOut(len(runes)-keptCharacters, "characters")
		}
	}
	return value
}

func (e *shownExample) leftOut(count int, what string) string {
	e.isShortened = true
	return fmt.Sprintf("and %d more %s", count, what)
}
