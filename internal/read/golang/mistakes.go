package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
)

// checkMistakes warns of mistakes that neither the compiler nor a generator notices, and that would show only in a
// cluster.
func (l linter) checkMistakes(file *ast.File, found []Marker) {
	l.checkPlusSigns(file)
	l.checkResources(found)
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				l.checkJSONNames(spec)
			case *ast.ValueSpec:
				l.checkGroupVersion(spec)
			}
		}
	}
}

func (l linter) warnAt(rule string, pos token.Pos, remedy, format string, args ...any) {
	l.diags.Add(diag.Warnf(l.program.Pos(pos), format, args...).As(rule).Fix("%s", remedy))
}

// checkPlusSigns finds kubebuilder's markers that lack their plus sign, or have a space after it.
func (l linter) checkPlusSigns(file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			line := strings.TrimSpace(comment.Text[2:])
			text := strings.TrimLeft(strings.TrimPrefix(line, "+"), " \t")
			if !strings.HasPrefix(text, "kubebuilder:") || line == "+"+text {
				continue
			}
			if definition := l.program.lookUpMarker("+" + text); definition != nil {
				l.warnAt("missing-plus", comment.Pos()+token.Pos(strings.Index(comment.Text, line)), "write +"+definition.Name+", or remove the line",
					"this line is no marker, since no plus sign stands right before %s", definition.Name)
			}
		}
	}
}

// checkResources finds a second +kubebuilder:resource that resets what the first has set.
func (l linter) checkResources(found []Marker) {
	earlier := map[ast.Node]crdmarkers.Resource{}
	for _, marker := range found {
		if marker.Node == nil || !strings.HasPrefix(marker.Text, "+kubebuilder:resource:") {
			continue
		}
		definition := l.program.collector.Lookup(marker.Text, markers.DescribesType)
		if definition == nil {
			continue
		}
		value, _ := definition.Parse(marker.Text) // loading has reported the errors
		next, _ := value.(crdmarkers.Resource)
		first := earlier[marker.Node]
		var lost []string
		if first.Scope == "Cluster" && next.Scope == "" {
			lost = append(lost, "scope")
		}
		if len(first.ShortName) > 0 && !slices.Equal(first.ShortName, next.ShortName) {
			lost = append(lost, "shortName")
		}
		if len(first.Categories) > 0 && !slices.Equal(first.Categories, next.Categories) {
			lost = append(lost, "categories")
		}
		earlier[marker.Node] = next
		if len(lost) > 0 {
			l.warnAt("repeated-resource", marker.Pos, "join the two into one marker, with commas between the arguments",
				"this +kubebuilder:resource undoes the %s of the one before it", strings.Join(lost, " and "))
		}
	}
}

// checkJSONNames finds two fields with one name in JSON, of which encoding/json then takes neither.
func (l linter) checkJSONNames(spec *ast.TypeSpec) {
	syntax, ok := spec.Type.(*ast.StructType)
	if !ok {
		return
	}
	owners := map[string]string{}
	for _, field := range syntax.Fields.List {
		key := tagOf(field).Name
		for _, name := range field.Names {
			if key == "" || !name.IsExported() {
				continue
			}
			if owner, isTaken := owners[key]; isTaken {
				l.warnAt("duplicate-key", name.Pos(), "give each field its own name in the json tag", "%s and %s are both %q in JSON, so Go reads and writes neither", owner, name.Name, key)
			} else {
				owners[key] = name.Name
			}
		}
	}
}

// checkGroupVersion warns if a package registers its kinds under a different group or version than its CRDs have. This
// happens when a package is copied from another.
func (l linter) checkGroupVersion(spec *ast.ValueSpec) {
	if len(spec.Values) != 1 || spec.Names[0].Name != "GroupVersion" && spec.Names[0].Name != "SchemeGroupVersion" {
		return
	}
	literal, isLiteral := spec.Values[0].(*ast.CompositeLit)
	group, version := l.program.GroupVersion(l.pkg)
	if !isLiteral || !versionName.MatchString(version) {
		return
	}
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		key, isName := pair.Key.(*ast.Ident)
		text, isKnown := l.stringValue(pair.Value)
		switch {
		case !isName || !isKnown:
		case key.Name == "Group" && text != group:
			l.warnAt("group-mismatch", pair.Value.Pos(), "make this and +groupName agree", "%s has the group %q, but the package's kinds are generated for %q", spec.Names[0].Name, text, group)
		case key.Name == "Version" && text != version:
			l.warnAt("version-mismatch", pair.Value.Pos(), "make this agree with the package's name, or give the package +versionName",
				"%s has the version %q, but the package's kinds are generated for %q", spec.Names[0].Name, text, version)
		}
	}
}

func (l linter) stringValue(expr ast.Expr) (string, bool) {
	if value := l.pkg.TypesInfo.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}
