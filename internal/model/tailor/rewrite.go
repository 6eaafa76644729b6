package tailor

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/model"
)

// rewrite applies Types and Hide to the declarations that the source named, or else to the derived ones.
func rewrite(api *model.API, rules Rules, report *Report, derived bool) {
	replaced := map[*model.Decl]model.Type{}
	for _, rule := range sortedKeys(rules.Types) {
		custom := model.Type{Kind: model.Custom, Name: rules.Types[rule]}
		for _, t := range findInlined(api, rule) {
			report.Matched[rule] = true
			replace(t, custom)
		}
		for _, at := range find(api, rule, derived) {
			report.Matched[rule] = true
			switch {
			case at.isFixed():
				report.Faults[rule] = diag.Errorf(diag.Pos{}, "%q is part of what makes a resource, and cannot be replaced", rule).As("resource-field").
					Fix("replace a field under it, such as spec")
			case at.field == nil:
				replaced[at.decl] = model.Type{Kind: model.Custom, Name: strings.ReplaceAll(custom.Name, "{name}", at.decl.Name)}
			case at.items && at.field.Type.Elem == nil:
				report.Faults[rule] = diag.Errorf(diag.Pos{}, "%q has no items", rule).As("no-items").Fix("leave out the []")
			case at.items:
				replace(at.field.Type.Elem, custom)
			default:
				replace(at.field.Type, custom)
			}
		}
	}
	for _, rule := range rules.Hide {
		for _, t := range findInlined(api, rule) {
			report.Matched[rule] = true
			replace(t, model.Type{Kind: model.Any})
		}
		for _, at := range find(api, rule, derived) {
			report.Matched[rule] = true
			switch {
			case at.field != nil && !at.isFixed():
				hideField(at.owner, at.field)
			case at.field == nil && !isBuiltIn(at.decl):
				replaced[at.decl] = model.Type{Kind: model.Any}
			case !strings.Contains(rule, "*"):
				report.Faults[rule] = diag.Warnf(diag.Pos{}, "%q is part of what makes a resource, and cannot be hidden", rule).As("resource-field").Fix("remove the entry")
			}
		}
	}
	if len(replaced) > 0 {
		replaceDecls(api, replaced)
	}
}

// isFixed reports whether a place is a kind or one of its first three fields, which every generator counts on.
func (at place) isFixed() bool {
	if at.field == nil {
		return at.decl.Resource != nil || isBuiltIn(at.decl)
	}
	return isBuiltIn(at.decl) || at.owner.IsResource && slices.Contains(at.owner.Fields[:3], at.field)
}

func isBuiltIn(decl *model.Decl) bool { return decl.Root && decl.Package.Path == model.MetaPath }

func replace(t *model.Type, with model.Type) {
	with.Nullable, with.Description, with.Default = t.Nullable, t.Description, t.Default
	*t = with
}

func hideField(owner *model.Type, field *model.Field) {
	owner.Fields = slices.DeleteFunc(owner.Fields, func(f *model.Field) bool { return f == field })
	owner.Choices = slices.DeleteFunc(owner.Choices, func(c model.Choice) bool { return slices.Contains(c.Fields, field.Name) })
}

func replaceDecls(api *model.API, replaced map[*model.Decl]model.Type) {
	isReplaced := func(decl *model.Decl) bool { _, ok := replaced[decl]; return ok }
	for _, p := range api.Packages {
		p.Resources = slices.DeleteFunc(p.Resources, func(r *model.Resource) bool { return isReplaced(r.Decl) })
		for _, decl := range p.Decls {
			decl.Root = decl.Root && !isReplaced(decl)
			decl.Type.Walk(func(t *model.Type) {
				if t.Kind == model.Ref && isReplaced(t.Decl) {
					replace(t, replaced[t.Decl])
				}
				// The fields of an embedded struct are on the wire all the same, so they stay as the object's own.
				if slices.ContainsFunc(t.Embeds, func(e *model.Type) bool { return isReplaced(e.Decl) }) {
					t.Embeds = nil
					for _, f := range t.Fields {
						f.Inherited = false
					}
				}
			})
		}
	}
}
