package docs

import (
	"slices"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// label says a type in words, with links.
func (v *viewer) label(t *model.Type) []render.Span {
	var spans []render.Span
	switch t.Kind {
	case model.Array, model.Map:
		holder := map[model.Kind]string{model.Array: "list of ", model.Map: "map of "}[t.Kind]
		inner := v.label(t.Elem)
		if t.Elem.Kind == model.Union || t.Elem.Kind == model.IntOrString || t.Elem.AcceptsNull() {
			inner = slices.Concat(plain("("), inner, plain(")"))
		}
		spans = append(plain(holder), inner...)
	case model.Union:
		for i, variant := range t.Variants {
			if i > 0 {
				spans = append(spans, plain(" or ")...)
			}
			spans = append(spans, v.label(variant)...)
		}
	case model.Ref:
		if isInlined(t.Decl) {
			spans = plain(string(model.String))
			break
		}
		spans = []render.Span{{Text: t.Name, Link: v.addressOf(t.Decl, t.Name)}}
		if v.inTree && t.Decl.Derived && t.Decl.Known == "" { // a generated name only repeats the path, and may be another kind's
			spans[0].Text = kindInWords(t.Resolved().Kind)
			if len(t.Enum) == 0 && len(t.Resolved().Enum) > maxInlineValues {
				spans[0].Text += " (" + valueCount(t.Resolved()) + ")"
			}
		} else if kind := t.Resolved().Kind; kind != model.Object && kind != model.Union {
			spans = append(spans, plain(" ("+kindInWords(kind)+")")...)
		}
	case model.Custom:
		spans = []render.Span{code(t.Name)}
	default:
		spans = plain(kindInWords(t.Kind))
	}
	if t.AcceptsNull() && t.Kind != model.Any {
		if t.Kind == model.Array || t.Kind == model.Map {
			spans = append(spans, plain(",")...)
		}
		spans = append(spans, plain(" or null")...)
	}
	return spans
}

func kindInWords(kind model.Kind) string {
	switch kind {
	case model.IntOrString:
		return "integer or string"
	case model.Array:
		return "list"
	}
	return string(kind)
}
