package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/crd"
	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/celexpr"
	"github.com/crd2x/crd2x/internal/diag"
)

// linter reports the markers that controller-tools would silently ignore. Where the intent of such a marker is clear,
// it applies the marker instead.
type linter struct {
	*normalizer
	pkg    *loader.Package
	byNode map[ast.Node]markers.MarkerValues
}

func (n *normalizer) lint(pkg *loader.Package) {
	l := linter{normalizer: n, pkg: pkg}
	l.byNode, _ = n.program.collector.MarkersInPackage(pkg) // there were no errors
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

// warnAs adds a warning at a marker, unless the marker is in code that the user cannot change.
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
	case (place == AtType || place == AtOtherDoc) && forPackage != nil && belongsOnFunction(forPackage):
		l.applyDocMarker(file, marker, forPackage)
	case isAlsoForCodeGenerator(marker.Name()):
	default:
		var allowed []string
		for _, option := range []struct {
			definition *markers.Definition
			where      string
		}{{forField, "right above a field"}, {forType, "right above a type"}, {forPackage, "at the top level with a blank line after it"}} {
			if option.definition != nil {
				allowed = append(allowed, option.where)
			}
		}
		l.warnAs("misplaced-marker", marker, "put it "+strings.Join(allowed, " or ")+", or remove it", "+%s has no effect %s", cmp.Or(forField, forType, forPackage).Name, placeWords[place])
	}
}

var placeWords = map[Place]string{
	Nowhere: "here", AtPackage: "apart from any type", AtType: "in the doc comment of a type",
	AboveType: "on a type", AtField: "on a field", AtOtherDoc: "on this declaration",
}

// belongsOnFunction reports whether a package marker describes a function, as RBAC and webhook markers do. People write
// those in the function's doc comment.
func belongsOnFunction(definition *markers.Definition) bool {
	return definition.Name == "kubebuilder:rbac" || strings.HasPrefix(definition.Name, "kubebuilder:webhook")
}

// isAlsoForCodeGenerator reports whether Kubernetes' own generators read a marker too, and in more places.
func isAlsoForCodeGenerator(name string) bool {
	return name == "default" || strings.HasPrefix(name, "k8s:") && !strings.HasPrefix(name, "k8s:deepcopy-gen")
}

// applyDocMarker makes a package marker in a doc comment count. When crd2x stands in for controller-gen, which ignores
// such markers, it only warns.
func (l linter) applyDocMarker(file *ast.File, marker Marker, definition *markers.Definition) {
	if l.asControllerGen {
		l.warnAs("marker-in-doc", marker, "put a blank line between it and the declaration", "controller-gen ignores +%s in a doc comment", definition.Name)
		return
	}
	value, err := definition.Parse(marker.Text)
	if err != nil {
		// controller-gen never reads it, so projects have such markers and work.
		l.warnAs("unreadable-marker-in-doc", marker, toolError(diag.Pos{}, err.Error()).Remedy, "+%s cannot be read, so it is left out", definition.Name)
		return
	}
	l.byNode[file][definition.Name] = append(l.byNode[file][definition.Name], value)
}

// checkQuotes warns of a CEL rule that gofmt has broken with curly quotes. If the rule still parses, the quotes are
// inside strings and do no harm.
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

// checkKind warns of a marker that is meant for a kind, on a type that does not become one.
func (l linter) checkKind(marker Marker, definition *markers.Definition) {
	isForKind := definition.Output.Implements(reflect.TypeFor[crd.SpecMarker]()) || definition.Output.Implements(reflect.TypeFor[crd.Marker]())
	name, ok := l.pkg.TypesInfo.Defs[marker.Node.(*ast.TypeSpec).Name].(*types.TypeName)
	if !ok || !isForKind && definition.Name != rootMarker {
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
