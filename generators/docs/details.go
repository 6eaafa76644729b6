package docs

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// Details are what a schema says of a value beyond its type.
type Details struct {
	Facts []factView
	// Values are an enum's, if any has a description. Otherwise they are among the Facts. ValuesLabel introduces them.
	Values      []valueView
	ValuesLabel string
	// Notes are sentences, such as "Exactly one of a and b must be set."
	Notes []string
	Rules []ruleView
}

type factView struct{ Label, Value string }

type valueView struct{ Value, Description string }

// ruleView is a CEL rule. Scope is "", or what it is about, such as "Each item".
type ruleView struct{ Scope, Message, Rule string }

// part is where a detail applies: to the value itself, to its items or to its map values.
type part struct{ prefix, subject string }

func (p part) label(name string) string {
	if p.prefix == "" {
		return name
	}
	return p.prefix + " " + strings.ToLower(name)
}

func (p part) inner(of model.Kind) part {
	word := "Item"
	if of != model.Array {
		word = "Value"
	}
	if p.prefix != "" {
		word = "Inner " + strings.ToLower(word)
	}
	return part{word, "Each " + strings.ToLower(word)}
}

type detailer struct {
	*viewer
	Details
	seen map[*model.Decl]bool
}

func (v *viewer) details(t *model.Type, defaulted model.Value) Details {
	d := detailer{viewer: v}
	d.defaultValue(part{}, cmp.Or(defaulted, t.Default))
	d.add(part{}, t)
	d.Facts, d.Notes, d.Rules = lists.Distinct(d.Facts), lists.Distinct(d.Notes), lists.Distinct(d.Rules)
	return d.Details
}

func (d *detailer) fact(at part, label, text string) {
	if text != "" {
		d.Facts = append(d.Facts, factView{at.label(label), text})
	}
}

func (d *detailer) note(at part, sentence ...render.Span) {
	if at.subject != "" {
		sentence = append(plain(at.subject+": "), sentence...)
	}
	d.Notes = append(d.Notes, d.spans(sentence))
}

func (d *detailer) defaultValue(at part, v model.Value) {
	if v != "" {
		d.fact(at, "Default", d.spans([]render.Span{value(v)}))
	}
}

// add gathers the details of a type and of what it holds. It stops at a named object, which has an entry of its own.
func (d *detailer) add(at part, t *model.Type) {
	narrowed := len(t.Enum) > 0
	d.enum(at, t, true)
	d.own(at, t)
	for t.Kind == model.Ref && len(t.Decl.Type.Fields) == 0 && !d.seen[t.Decl] {
		if d.seen == nil {
			d.seen = map[*model.Decl]bool{}
		}
		d.seen[t.Decl] = true
		hasEntry := d.entries[t.Decl] != nil
		address := d.addressOf(t.Decl, t.Name)
		t = t.Decl.Type
		switch {
		case narrowed:
		case hasEntry && !d.inTree && len(t.Enum) > maxInlineValues:
			d.fact(part{}, enumLabel(at, t), d.link(valueCount(t), address))
		default:
			d.enum(at, t, !hasEntry || d.inTree)
		}
		d.own(at, t)
		narrowed = narrowed || len(t.Enum) > 0
	}
	if t.Elem != nil {
		d.defaultValue(at.inner(t.Kind), t.Elem.Default)
		d.add(at.inner(t.Kind), t.Elem)
	}
	for _, variant := range t.Variants {
		d.add(at, variant)
	}
}

func (d *detailer) own(at part, t *model.Type) {
	if t.Format != "" {
		d.fact(at, "Format", d.code(t.Format))
	}
	if t.Constraints != nil {
		d.constraints(at, t.Constraints, t.Choices)
	}
	for _, choice := range t.Choices {
		if choice.Required {
			d.note(at, slices.Concat(plain("Exactly one of "), fieldList(choice.Fields), plain(" must be set."))...)
		} else {
			d.note(at, slices.Concat(plain("At most one of "), fieldList(choice.Fields), plain(" may be set."))...)
		}
	}
	switch {
	case t.Kind == model.Object && t.Elem != nil:
		d.note(at, slices.Concat(plain("Any other key takes a value of type "), d.label(t.Elem), plain("."))...)
	case t.Open && t.Kind == model.Object && len(t.Fields) == 0:
		d.note(at, plain("Any fields are allowed, and kept.")...)
	case t.Open && t.Resolved().Kind == model.Object:
		d.note(at, plain("Other fields are allowed too, and kept.")...)
	}
}

func valueCount(t *model.Type) string { return strconv.Itoa(len(t.Enum)) + " values" }

func enumLabel(at part, t *model.Type) string {
	label := "Allowed values"
	if t.OpenEnum {
		label = "Known values"
	} else if len(t.Enum) == 1 {
		label = "Allowed value"
	}
	if at.prefix == "Item" {
		label = strings.Replace(label, "value", "item", 1)
	}
	return label
}

func (d *detailer) enum(at part, t *model.Type, withDocs bool) {
	if len(t.Enum) == 0 {
		return
	}
	label := enumLabel(at, t)
	views := make([]valueView, len(t.Enum))
	texts := make([]string, len(t.Enum))
	for i, v := range t.Enum {
		texts[i] = d.spans([]render.Span{value(v.Value)})
		views[i] = valueView{texts[i], d.cell(render.ParseProse(v.Description))}
	}
	if withDocs && d.Values == nil && slices.ContainsFunc(views, func(v valueView) bool { return v.Description != "" }) {
		d.Values, d.ValuesLabel = views, label
	} else {
		d.fact(part{}, label, strings.Join(texts, ", "))
	}
}

// value shows a string without quotes, unless it would then look like something else.
func value(v model.Value) render.Span {
	text := v.Text()
	if v.IsString() && text != "" && text == strings.TrimSpace(text) && !json.Valid([]byte(text)) && slices.Equal(render.Lines(text), []string{text}) {
		return code(text)
	}
	return code(string(v))
}

func (d *detailer) constraints(at part, c *model.Constraints, choices []model.Choice) {
	for _, bound := range bounds(c) {
		d.fact(at, bound.Label, bound.Value)
	}
	if c.Pattern != "" {
		d.fact(at, "Pattern", d.code(c.Pattern))
	}
	switch {
	case len(c.ListMapKeys) > 0:
		d.fact(at, "Unique by", strings.Join(d.codes(c.ListMapKeys), ", "))
	case c.UniqueItems || c.ListType == "set":
		d.fact(at, "Unique items", "yes")
	case c.ListType == "atomic" || c.MapType == "atomic":
		d.fact(at, "Merging", "atomic")
	}
	if c.Example != "" {
		d.fact(at, "Example", d.spans([]render.Span{value(c.Example)}))
	}
	for _, sentence := range combinations(c, choices) {
		d.note(at, sentence...)
	}
	for _, rule := range c.Rules {
		view := ruleView{Scope: at.subject, Message: d.text(rule.Message), Rule: d.code(oneLine(rule.Rule))}
		if rule.Message == "" && rule.MessageExpression != "" {
			view.Message = d.code(oneLine(rule.MessageExpression))
		}
		d.Rules = append(d.Rules, view)
	}
}

func oneLine(expression string) string {
	return strings.Join(lists.Map(render.Lines(expression), strings.TrimSpace), " ")
}

// bounds puts the numeric constraints in words.
func bounds(c *model.Constraints) []factView {
	all := []factView{
		{"Range", between(c.Minimum, c.Maximum, c.ExclusiveMinimum, c.ExclusiveMaximum)},
		{"Multiple of", string(c.MultipleOf)},
		{"Length", between(c.MinLength, c.MaxLength, false, false)},
		{"Items", between(c.MinItems, c.MaxItems, false, false)},
		{"Keys", between(c.MinProperties, c.MaxProperties, false, false)},
	}
	return slices.DeleteFunc(all, func(f factView) bool { return f.Value == "" })
}

func between(minimum, maximum model.Value, excludesMinimum, excludesMaximum bool) string {
	if minimum != "" && maximum != "" && !excludesMinimum && !excludesMaximum {
		if minimum == maximum {
			return "exactly " + string(minimum)
		}
		return string(minimum) + " to " + string(maximum)
	}
	var limits []string
	limit := func(bound model.Value, exclusive bool, strict, inclusive string) {
		if bound != "" && exclusive {
			limits = append(limits, strict+string(bound))
		} else if bound != "" {
			limits = append(limits, inclusive+string(bound))
		}
	}
	limit(minimum, excludesMinimum, "above ", "at least ")
	limit(maximum, excludesMaximum, "below ", "at most ")
	return strings.Join(limits, " and ")
}
