package ts

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/render"
)

// tags collects the JSDoc tags of a comment.
type tags []string

// add keeps a value on one line, so that it cannot start a tag of its own. It skips an empty one.
func (t *tags) add(name, value string) {
	if value != "" {
		lines := render.Lines(value)
		for i, line := range lines {
			lines[i] = strings.TrimSpace(line)
		}
		*t = append(*t, strings.TrimSpace("@"+name+" "+render.TSCommentText(strings.Join(lines, " "))))
	}
}

func (t *tags) flag(name string, set bool) {
	if set {
		*t = append(*t, "@"+name)
	}
}

func (t *tags) constraints(of *model.Type) {
	if of.Kind != model.Integer && of.Kind != model.Number { // int32 and double mean nothing here
		t.add("format", of.Format)
	}
	c := of.Constraints
	if c == nil {
		return
	}
	bound := func(name, exclusiveName string, value model.Value, exclusive bool) {
		if exclusive {
			name = exclusiveName
		}
		t.add(name, string(value))
	}
	bound("minimum", "exclusiveMinimum", c.Minimum, c.ExclusiveMinimum)
	bound("maximum", "exclusiveMaximum", c.Maximum, c.ExclusiveMaximum)
	t.add("multipleOf", string(c.MultipleOf))
	t.add("minLength", string(c.MinLength))
	t.add("maxLength", string(c.MaxLength))
	t.add("pattern", c.Pattern)
	t.add("minItems", string(c.MinItems))
	t.add("maxItems", string(c.MaxItems))
	t.flag("uniqueItems", c.UniqueItems || c.ListType == "set")
	t.add("listMapKeys", strings.Join(c.ListMapKeys, ", "))
	t.add("minProperties", string(c.MinProperties))
	t.add("maxProperties", string(c.MaxProperties))
	for _, rule := range c.Rules {
		t.add("rule", cmp.Or(rule.Message, rule.Rule))
	}
}

func declDoc(decl *model.Decl) string {
	var t tags
	t.add("default", string(decl.Type.Default))
	t.constraints(decl.Type)
	t.deprecation(decl)
	return render.TSComment("", decl.Description+enumDocs(decl.Type), t...)
}

func descriptorDoc(decl *model.Decl) string {
	var t tags
	t.deprecation(decl)
	return render.TSComment("", fmt.Sprintf("Describes the %s resource.", decl.Resource.Kind), t...)
}

func (t *tags) deprecation(decl *model.Decl) {
	if r := decl.Resource; r != nil && r.Deprecated && r.DeprecationWarning != "" {
		t.add("deprecated", r.DeprecationWarning)
	} else {
		t.flag("deprecated", decl.Deprecated)
	}
}

func fieldDoc(f *model.Field, owner *model.Type) string {
	if owner.IsResource && f.Name != "metadata" && len(f.Type.Enum) == 1 && (f == owner.Fields[0] || f == owner.Fields[1]) {
		return "" // the literal says it all
	}
	var t tags
	t.add("default", string(f.Default))
	t.constraints(f.Type)
	if f.Type.Kind == model.Ref && isInlined(f.Type.Decl) {
		t.constraints(f.Type.Decl.Type)
	}
	if elem := f.Type.Elem; elem != nil && elem.Kind != model.Ref {
		var inner tags
		inner.constraints(elem)
		for _, tag := range inner {
			t = append(t, "@each "+tag[1:])
		}
	}
	t.flag("deprecated", f.Deprecated)
	description := f.Description
	if description == "" && f.Type.Elem != nil {
		description = f.Type.Elem.Description
	}
	return render.TSComment("  ", description, t...)
}

// enumDocs lists the docs of an enum's constants, for which a union has no place.
func enumDocs(t *model.Type) string {
	var list strings.Builder
	for _, v := range t.Enum {
		if v.Description != "" {
			fmt.Fprintf(&list, "\n- `%s`: %s", v.Value, strings.Join(strings.Fields(v.Description), " "))
		}
	}
	if list.Len() == 0 {
		return ""
	}
	return "\n" + list.String()
}
