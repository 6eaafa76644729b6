package golang

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/diag"
)

// linter reports the markers that controller-tools would pass over in silence, and honours those whose meaning is plain.
type linter struct {
	*normalizer
	pkg    *loader.Package
	byNode map[ast.Node]markers.MarkerValues
}

func (s *normalizer) lint(pkg *loader.Package) {
	l := linter{normalizer: s, pkg: pkg}
	l.byNode, _ = s.program.collector.MarkersInPackage(pkg) // there were no errors
	for _, file := range pkg.Syntax {
		found := Markers(file)
		for _, marker := range found {
			l.check(file, marker)
		}
		if isEditable(pkg) {
			l.checkMistakes(file, found)
		}
	}
}

// warnAs is silent about code that the user cannot change.
func (l linter) warnAs(rule string, marker Marker, remedy, format string, args ...any) {
	if isEditable(l.pkg) {
		l.warnAt(rule, marker.Pos, remedy, format, args...)
	}
}

func (l linter) check(file *ast.File, marker Marker) {
	registry := l.program.collector.Registry
	forPackage := registry.Lookup(marker.Text, markers.DescribesPackage)
	forType := registry.Lookup(marker.Text, markers.DescribesType)
	forField := registry.Lookup(marker.Text, markers.DescribesField)
	switch place := marker.Place; {
	case forPackage == nil && forType == nil && forField == nil:
		if isEditable(l.pkg) {
			l.checkSpelling(marker)
		}
	case place == AtField && forField != nil:
		l.checkQuotes(marker)
		l.checkEnum(marker, forField)
	case (place == AtType || place == AboveType) && forType != nil:
		l.checkQuotes(marker)
		l.checkKind(marker, forType)
	case (place == AtPackage || place == AboveType) && forPackage != nil:
	case (place == AtType || place == AtOtherDoc) && forPackage != nil && isAboutCode(forPackage):
		l.honour(file, marker, forPackage)
	case isShared(marker.Name()):
	default:
		var homes []string
		for _, home := range []struct {
			definition *markers.Definition
			where      string
		}{{forField, "right above a field"}, {forType, "right above a type"}, {forPackage, "at the top level with a blank line after it"}} {
			if home.definition != nil {
				homes = append(homes, home.where)
			}
		}
		l.warnAs("misplaced-marker", marker, "put it "+strings.Join(homes, " or ")+", or remove it", "+%s has no effect %s", nameOf(forField, forType, forPackage), placeWords[place])
	}
}

var placeWords = map[Place]string{
	Nowhere: "here", AtPackage: "apart from any type", AtType: "in the doc comment of a type",
	AboveType: "on a type", AtField: "on a field", AtOtherDoc: "on this declaration",
}

func nameOf(definitions ...*markers.Definition) string {
	return definitions[slices.IndexFunc(definitions, func(d *markers.Definition) bool { return d != nil })].Name
}

// isAboutCode reports whether a package marker says what some function needs, and so belongs in its doc comment.
func isAboutCode(definition *markers.Definition) bool {
	return definition.Name == "kubebuilder:rbac" || strings.HasPrefix(definition.Name, "kubebuilder:webhook")
}

// isShared reports whether Kubernetes' own generators read a marker too, and in more places.
func isShared(name string) bool {
	return name == "default" || strings.HasPrefix(name, "k8s:") && !strings.HasPrefix(name, "k8s:deepcopy-gen")
}

func (l linter) honour(file *ast.File, marker Marker, definition *markers.Definition) {
	if l.asControllerGen {
		l.warnAs("marker-in-doc", marker, "put a blank line between it and the declaration", "controller-gen ignores +%s in a doc comment", definition.Name)
		return
	}
	value, err := definition.Parse(marker.Text)
	if err != nil {
		// controller-gen never reads it, so projects have such markers and work.
		l.warnAs("unreadable-marker-in-doc", marker, explained(diag.Pos{}, err.Error()).Remedy, "+%s cannot be read, so it is left out", definition.Name)
		return
	}
	l.byNode[file][definition.Name] = append(l.byNode[file][definition.Name], value)
}

// checkQuotes leaves a rule that parses alone: its curly quotes are inside strings.
func (l linter) checkQuotes(marker Marker) {
	if !strings.ContainsAny(marker.Text, "”“") {
		return
	}
	if rule := ruleOf(l.program.collector, marker); strings.ContainsAny(rule, "”“") && celexpr.Parse(rule) == nil {
		l.warnAs("curly-quote", marker, `write the empty string as \"\", or compare size() with 0`, "this CEL rule has a curly quote, which gofmt makes of '' in a doc comment")
	}
}

// checkEnum finds an enum on a field that the enum of its type overrules.
func (l linter) checkEnum(marker Marker, definition *markers.Definition) {
	const enum = "kubebuilder:validation:Enum"
	if definition.Name != enum {
		return
	}
	t := l.pkg.TypesInfo.TypeOf(marker.Node.(*ast.Field).Type)
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := t.(*types.Named); ok {
		if info := l.program.TypeInfo(named.Obj()); info != nil && info.Markers[enum] != nil && !reflect.DeepEqual(info.Markers[enum], l.byNode[marker.Node][enum]) {
			l.warnAs("overruled-enum", marker, "keep one of the two, or narrow the field with +kubebuilder:validation:XValidation", "+%s has no effect: the enum of the type %s overrules it", enum, info.Name)
		}
	}
}

// checkKind finds the markers of a kind on a type that makes none.
func (l linter) checkKind(marker Marker, definition *markers.Definition) {
	isForKind := definition.Output.Implements(reflect.TypeFor[crd.SpecMarker]()) || definition.Output.Implements(reflect.TypeFor[crd.Marker]())
	name, ok := l.pkg.TypesInfo.Defs[marker.Node.(*ast.TypeSpec).Name].(*types.TypeName)
	if !ok || !isForKind && definition.Name != "kubebuilder:object:root" {
		return
	}
	isKind := hasKindFields(name.Type())
	switch {
	case isForKind && !isKind:
		l.warnAs("marker-needs-kind", marker, "move it to the struct that embeds metav1.TypeMeta and metav1.ObjectMeta", "+%s has no effect on %s, which is not a kind", definition.Name, name.Name())
	case isGeneric(name.Type()):
		l.warnAs("marker-on-generic", marker, "move it to a type that is defined as an instantiation of "+name.Name(), "+%s has no effect on a generic type", definition.Name)
	case isKind && !isForKind:
		if _, version := l.program.GroupVersion(l.pkg); version == "" && versionName.MatchString(l.pkg.Name) {
			l.warnAs("no-group", marker, "write // +groupName=example.com above the package clause", "%s is no resource, since its package has no +groupName", name.Name())
		}
	}
}
