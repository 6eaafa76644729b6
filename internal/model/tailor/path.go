package tailor

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/model"
)

// spellings lists every way in which a rule may name a declaration.
func spellings(decl *model.Decl) []string {
	p := decl.Package
	names := append([]string{decl.Name}, decl.Aliases...)
	if decl.Resource != nil && decl.Resource.Kind != decl.Name {
		names = append(names, decl.Resource.Kind)
	}
	all := slices.Clone(names)
	for _, name := range names {
		all = append(all, p.Path+"/"+name)
		if p.Group != "" {
			all = append(all, p.Group+"/"+name, p.APIVersion()+"/"+name)
		}
	}
	if decl.Source != "" {
		all = append(all, decl.Source)
	}
	if decl.Known != "" {
		all = append(all, decl.Known)
	}
	return all
}

// place is what a rule's path points at: a declaration, or a field under it.
type place struct {
	decl *model.Decl
	// owner and field are nil for the declaration itself.
	owner *model.Type
	field *model.Field
	// path leads from decl to field, without brackets.
	path string
	// items means that the rule ended in [], and so means the field's items or map values.
	items bool
}

// find lists the places that a rule names. A path follows references, so it reads the same for Go input as for a CRD.
func find(api *model.API, rule string, derived bool) []place {
	rule, items := strings.CutSuffix(rule, "[]")
	rule = strings.ReplaceAll(rule, "[].", ".")
	var found []place
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			if decl.Derived != derived {
				continue
			}
			if strings.Contains(rule, "*") {
				found = append(found, findPattern(decl, rule)...)
				continue
			}
			for _, name := range spellings(decl) {
				if name == rule {
					found = append(found, place{decl: decl})
				} else if rest, ok := strings.CutPrefix(rule, name+"."); ok {
					found = append(found, follow(decl, decl.Type, "", rest)...)
				}
			}
		}
	}
	for i := range found {
		found[i].items = items
	}
	return found
}

// findInlined lists the uses of the Go types that a rule names and that have no declaration, such as metav1.Time.
func findInlined(api *model.API, rule string) []*model.Type {
	pattern := compilePattern(rule)
	var found []*model.Type
	for _, p := range api.Packages {
		for _, decl := range p.Decls {
			decl.Type.Walk(func(t *model.Type) {
				if t.Source != "" && (rule == t.Source[strings.LastIndex(t.Source, ".")+1:] || strings.Contains(rule, "/") && pattern.MatchString(t.Source) || rule == t.Source) {
					found = append(found, t)
				}
			})
		}
	}
	return found
}

// objectBehind goes through references, lists and maps, and keeps track of the declaration and the path from it.
func objectBehind(decl *model.Decl, path string, t *model.Type) (*model.Decl, string, *model.Type) {
	seen := map[*model.Decl]bool{}
	for t.Kind == model.Ref && !seen[t.Decl] || t.Kind == model.Array || t.Kind == model.Map {
		if t.Kind == model.Ref {
			seen[t.Decl] = true
			decl, path, t = t.Decl, "", t.Decl.Type
		} else {
			t = t.Elem
		}
	}
	return decl, path, t
}

func follow(decl *model.Decl, t *model.Type, path, rest string) []place {
	decl, path, t = objectBehind(decl, path, t)
	var found []place
	for _, f := range t.Fields { // a key may hold dots, so try each
		if f.Name == rest {
			found = append(found, place{decl: decl, owner: t, field: f, path: path + f.Name})
		} else if deeper, ok := strings.CutPrefix(rest, f.Name+"."); ok {
			found = append(found, follow(decl, f.Type, path+f.Name+".", deeper)...)
		}
	}
	return found
}

// findPattern matches a rule with * in it, which stands for any run of characters. A rule names fields if it has a dot
// after its last slash, unless it also fits the type itself, as k8s.io/api/core/v1.* does.
func findPattern(decl *model.Decl, rule string) []place {
	pattern := compilePattern(rule)
	// Coined names are hard to predict, so a pattern must not match a type by one of them.
	names := slices.DeleteFunc(spellings(decl), func(name string) bool {
		return slices.Contains(decl.Coined, name[strings.LastIndex(name, "/")+1:])
	})
	namesFields := strings.Contains(rule[strings.LastIndex(rule, "/")+1:], ".")
	if slices.ContainsFunc(names, func(name string) bool {
		return pattern.MatchString(name) && (!namesFields || strings.Contains(rule, "/"))
	}) {
		return []place{{decl: decl}}
	}
	var found []place
	var visit func(t *model.Type, path string)
	visit = func(t *model.Type, path string) {
		if t.Elem != nil {
			visit(t.Elem, path)
		}
		for _, f := range t.Fields {
			if slices.ContainsFunc(names, func(name string) bool { return pattern.MatchString(name + "." + path + f.Name) }) {
				found = append(found, place{decl: decl, owner: t, field: f, path: path + f.Name})
			} else {
				visit(f.Type, path+f.Name+".")
			}
		}
	}
	if namesFields {
		visit(decl.Type, "")
	}
	return found
}

func compilePattern(rule string) *regexp.Regexp {
	return regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(rule, "")), `\*`, ".*") + "$")
}
