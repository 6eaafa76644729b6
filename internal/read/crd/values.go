package crd

import (
	"strconv"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// report is a diagnostic that waits for its remedy.
type report struct {
	into  *diag.List
	fault diag.Diagnostic
}

func (r report) fix(remedy string) { r.into.Add(r.fault.Fix("%s", remedy)) }

func (r *reader) fail(pos diag.Pos, format string, args ...any) report {
	return report{&r.diags, diag.Errorf(pos, format, args...).As("invalid-crd")}
}

func (r *reader) warn(rule string, pos diag.Pos, format string, args ...any) report {
	return report{&r.diags, diag.Warnf(pos, format, args...).As(rule)}
}

// is reports whether node has the wanted kind. Null passes in silence, as it does on the server.
func (r *reader) is(node yamldoc.Node, want yamldoc.Kind, label string) bool {
	kind := node.Kind()
	if kind != want && kind != yamldoc.Null {
		r.fail(node.Pos(), "%s must be %s, not %s", label, want, kind).fix("correct the value, or the indentation around it")
	}
	return kind == want
}

func (r *reader) text(node yamldoc.Node, label string) string {
	if kind := node.Kind(); kind == yamldoc.Bool || kind == yamldoc.Number {
		r.warn("coerced-string", node.Pos(), "%s must be a string, but kubectl reads %s as %s", label, node.Text(), kind).fix("quote it")
		return node.Text()
	}
	r.is(node, yamldoc.String, label)
	return node.Text()
}

func (r *reader) list(node yamldoc.Node, label string) []yamldoc.Node {
	r.is(node, yamldoc.List, label)
	return node.Items()
}

func (r *reader) texts(node yamldoc.Node, label string) []string {
	var texts []string
	for _, item := range r.list(node, label) {
		texts = append(texts, r.text(item, "an item of "+label))
	}
	return texts
}

func (r *reader) flag(node yamldoc.Node, label string) bool {
	if text := node.Text(); node.Kind() == yamldoc.String && (text == "true" || text == "false") {
		r.warn("quoted-value", node.Pos(), "%s is a string, which the API server refuses", label).fix("remove the quotes")
		return text == "true"
	}
	return r.is(node, yamldoc.Bool, label) && node.IsTrue()
}

func (r *reader) value(node yamldoc.Node) schema.Value {
	value, faults := node.JSON()
	r.diags.Add(faults...)
	return value
}

func (r *reader) number(node yamldoc.Node, label string) schema.Value {
	if !r.is(node, yamldoc.Number, label) {
		return ""
	}
	return r.value(node)
}

func (r *reader) integer(node yamldoc.Node, label string) int {
	n, _ := strconv.Atoi(string(r.count(node, label)))
	return n
}

func (r *reader) count(node yamldoc.Node, label string) schema.Value {
	value := r.number(node, label)
	if n, err := strconv.ParseInt(string(value), 10, 64); value != "" && (err != nil || n < 0) {
		r.fail(node.Pos(), "%s must be a whole number from 0 up, not %s", label, node.Text()).fix("correct the value")
		return ""
	}
	return value
}
