package defaulting

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// literal turns one default into a Go expression.
type literal struct {
	*writer
	// complete adds the defaults of the keys that an object lacks, as the API server does.
	complete bool
	// expanding has the defaults that are being spelt, outermost first, to detect one that contains itself.
	expanding []*goapi.Default
	// inlining are the embedded structs that are being spelt. One may embed a pointer to itself.
	inlining []*goapi.Type
	// needsDecoding means that some part has no literal.
	needsDecoding bool
}

// check reports the defaults that do not fit, whether or not they would ever be applied.
func (w *writer) check() {
	for _, t := range w.Checked {
		if t.Underlying == nil {
			continue
		}
		if t.Defaults.Tag != nil {
			w.assign(t.Defaults.Tag, t.Ref(), place{}, false)
		}
		for _, f := range t.Underlying.Fields {
			for _, d := range []*goapi.Default{f.Defaults.Tag, f.Defaults.Schema} {
				if d != nil {
					w.assign(d, f.Type, place{}, false)
				}
			}
		}
	}
}

// assign returns the statement that sets a place to a default, or nil if the default is the zero value. With complete,
// it also tries to fill in the nested defaults, and isComplete reports whether it did.
func (w *writer) assign(d *goapi.Default, t *goapi.Type, at place, complete bool) (assignment []statement, isComplete bool) {
	l := &literal{writer: w, complete: complete}
	code := l.ofDefault(d, t)
	switch {
	case l.needsDecoding && d.Ref == nil:
		return line(w.decode + "(" + at.address() + ", " + quote(d.JSON) + ")"), false
	case code == "" || code == zeroOf(t):
		return nil, false
	}
	return line(at.value() + " = " + code), complete
}

// ofDefault returns "" after it has reported an error.
func (l *literal) ofDefault(d *goapi.Default, t *goapi.Type) string {
	if slices.Contains(l.expanding, d) {
		l.report(diag.Errorf(d.Pos, "this default holds a field that gets it again, without end").As("endless-default").Fix("remove the default of the recursive field"))
		return ""
	}
	l.expanding = append(l.expanding, d)
	defer func() { l.expanding = l.expanding[:len(l.expanding)-1] }()

	var code string
	var err error
	switch {
	case d.Ref != nil:
		code, err = l.ofRef(d, t)
	case !json.Valid([]byte(d.JSON)):
		err = errors.New("it is neither JSON nor ref(Constant)")
	default:
		code, err = l.of(json.RawMessage(d.JSON), t)
	}
	if err != nil {
		name := strings.TrimLeft(l.spell(t), "*")
		l.report(diag.Errorf(d.Pos, "the default does not fit %s: %v", name, err).As("default-type").Fix("write a value of that type, or change the type"))
	}
	return code
}

func (w *writer) report(fault diag.Diagnostic) {
	if !slices.ContainsFunc(w.diags, func(d diag.Diagnostic) bool { return d.Pos == fault.Pos }) {
		w.diags.Add(fault)
	}
}

func (l *literal) ofRef(d *goapi.Default, t *goapi.Type) (string, error) {
	ref, resolved := d.Ref, t.Resolved()
	switch {
	case ref.Missing || !token.IsIdentifier(ref.Name) || module.CheckImportPath(ref.Package.Path) != nil:
		return "", fmt.Errorf("%q declares no constant %q", ref.Package.Path, ref.Name)
	case resolved.Form == goapi.Pointer:
		code, err := l.ofRef(d, resolved.Elem)
		return l.pointer(code, resolved.Elem), err
	case resolved.Form != goapi.Builtin:
		return "", errors.New("ref() is for strings, numbers and booleans")
	}
	if d.JSON != "" {
		code, err := scalar(json.RawMessage(d.JSON), resolved.Name)
		if err != nil || !l.canUse(ref.Package, ref.Name) {
			return code, err
		}
	} else if !l.canUse(ref.Package, ref.Name) {
		return "", fmt.Errorf("%s cannot be used outside %s", ref.Name, ref.Package.Path)
	}
	code := l.qualify(ref.Package, ref.Name)
	t = t.Unalias()
	if ref.Untyped || t.Named == nil && ref.Type == t.Name || t.Named != nil && ref.Type == t.Named.ID() {
		return code, nil
	}
	return l.spell(t) + "(" + code + ")", nil
}

func (l *literal) of(value json.RawMessage, t *goapi.Type) (string, error) {
	if code, isKnown, err := l.ofKnown(value, t); isKnown {
		return code, err
	}
	shape := t
	for shape != nil && shape.Form == goapi.Reference {
		shape = l.wireType(shape.Named)
	}
	if shape == nil || shape.Form == goapi.Interface || shape.Name == "any" || shape.Form != goapi.Builtin && !l.canSpell(t) {
		l.needsDecoding = true
		return "", nil
	}
	if string(value) == "null" {
		return cmp.Or(zeroOf(t), l.spell(t)+"{}"), nil
	}
	switch shape.Form {
	case goapi.Builtin:
		return scalar(value, shape.Name)
	case goapi.Pointer:
		code, err := l.of(value, shape.Elem)
		return l.pointer(code, shape.Elem), err
	case goapi.Slice, goapi.Array:
		return l.ofList(value, t, shape)
	case goapi.Map, goapi.Struct:
		var object map[string]json.RawMessage
		if json.Unmarshal(value, &object) != nil {
			return "", mismatch(value, "an object")
		}
		if shape.Form == goapi.Map {
			return l.ofMap(object, t)
		}
		return l.ofObject(object, t)
	}
	return "", errors.New("JSON has no such values")
}

// pointer takes the address of a composite literal, and passes any other value through a function.
func (l *literal) pointer(code string, elem *goapi.Type) string {
	name := l.spell(elem)
	isInferred := zeroOf(elem) == "" || name == "string" && strings.HasPrefix(code, `"`) || name == "bool" && (code == "true" || code == "false")
	switch {
	case strings.HasPrefix(code, name+"{"):
		return "&" + code
	case isInferred || strings.HasPrefix(code, name+"("):
		return l.pointerTo + "(" + code + ")"
	}
	return l.pointerTo + "[" + name + "](" + code + ")"
}

func (l *literal) ofList(value json.RawMessage, t, shape *goapi.Type) (string, error) {
	if elem := shape.Elem.Unalias().Name; shape.Form == goapi.Slice && (elem == "byte" || elem == "uint8") {
		var text string
		if json.Unmarshal(value, &text) != nil {
			return "", mismatch(value, "base64")
		}
		data, err := base64.StdEncoding.DecodeString(text)
		return l.spell(t) + "(" + strconv.Quote(string(data)) + ")", err
	}
	var items []json.RawMessage
	if string(value) != "{}" && json.Unmarshal(value, &items) != nil { // a marker spells the empty list {}
		return "", mismatch(value, "a list")
	}
	if length, err := strconv.Atoi(shape.Name); err == nil && len(items) > length {
		return "", fmt.Errorf("it has more than %d items", length)
	}
	parts := make([]string, len(items))
	for i, item := range items {
		var err error
		if parts[i], err = l.ofElement(item, shape.Elem); err != nil {
			return "", fmt.Errorf("item %d: %w", i, err)
		}
	}
	return l.composite(t, parts), nil
}

// ofElement leaves out the type, as gofmt -s would.
func (l *literal) ofElement(value json.RawMessage, t *goapi.Type) (string, error) {
	code, err := l.of(value, t)
	prefix := l.spell(t)
	if elem, isPointer := strings.CutPrefix(prefix, "*"); isPointer {
		prefix = "&" + elem
	}
	if rest, ok := strings.CutPrefix(code, prefix+"{"); ok {
		code = "{" + rest
	}
	return code, err
}

func (l *literal) ofMap(object map[string]json.RawMessage, t *goapi.Type) (string, error) {
	shape := t.Resolved()
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		code, err := l.ofElement(object[key], shape.Elem)
		if err != nil {
			return "", fmt.Errorf("%q: %w", key, err)
		}
		l.needsDecoding = l.needsDecoding || zeroOf(shape.Key) != `""`
		parts = append(parts, strconv.Quote(key)+": "+code)
	}
	return l.composite(t, parts), nil
}

func (l *literal) ofObject(object map[string]json.RawMessage, t *goapi.Type) (string, error) {
	parts, err := l.takeFields(object, t.Resolved())
	if err != nil {
		return "", err
	}
	switch others := l.catchAll(t.Resolved(), goapi.Map); {
	case len(object) == 0:
	case others != nil:
		code, err := l.ofMap(object, others.Type)
		return l.composite(t, append(parts, others.Name+": "+code)), err
	case !l.Generated: // a generated struct lacks the fields that are hidden
		return "", fmt.Errorf("there is no field %q", slices.Sorted(maps.Keys(object))[0])
	}
	return l.composite(t, parts), nil
}

// takeFields spells the fields of a struct, and removes their keys from object.
func (l *literal) takeFields(object map[string]json.RawMessage, shape *goapi.Type) (parts []string, err error) {
	var nulls []string
	own := map[string]json.RawMessage{}
	for _, f := range shape.Fields { // these win over the fields of embedded structs
		if key := l.keyOf(f, object, shape); key != "" {
			own[f.JSONName] = object[key]
			delete(object, key)
		}
	}
	for _, f := range shape.Fields {
		value, isGiven := own[f.JSONName]
		isNull, code := string(value) == "null", ""
		switch d := schemaDefault(f); {
		case f.Inlined:
			code, err = l.takeInlined(object, f.Type)
		case isNull && f.Defaults.Nullable:
			nulls = append(nulls, strconv.Quote(f.JSONName))
		case isGiven && !isNull:
			code, err = l.of(value, f.Type)
		case l.complete && d != nil:
			code = l.ofDefault(d, f.Type)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(f.JSONName, f.Name), err)
		}
		if code != "" {
			l.needsDecoding = l.needsDecoding || !l.canSet(f)
			parts = append(parts, f.Name+": "+code)
		}
	}
	if list := l.catchAll(shape, goapi.Slice); list != nil && len(nulls) > 0 {
		parts = append(parts, list.Name+": "+l.composite(list.Type, nulls))
	}
	return parts, nil
}

// keyOf finds a field's key in object, or returns "". defaulter-gen decodes with encoding/json, which ignores case.
func (l *literal) keyOf(f *goapi.Field, object map[string]json.RawMessage, shape *goapi.Type) string {
	if _, ok := object[f.JSONName]; ok {
		return f.JSONName
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		isExact := func(other *goapi.Field) bool { return other.JSONName == key }
		if l.Tagged && strings.EqualFold(key, f.JSONName) && !slices.ContainsFunc(shape.Fields, isExact) {
			return key
		}
	}
	return ""
}

func (l *literal) takeInlined(object map[string]json.RawMessage, t *goapi.Type) (string, error) {
	inner := t.Dereference()
	if t.Form == goapi.Pointer && slices.Contains(l.inlining, inner.Resolved()) {
		return "", nil
	}
	l.inlining = append(l.inlining, inner.Resolved())
	parts, err := l.takeFields(object, inner.Resolved())
	l.inlining = l.inlining[:len(l.inlining)-1]
	switch {
	case len(parts) == 0:
		return "", err
	case t.Form == goapi.Pointer:
		return "&" + l.composite(inner, parts), err
	}
	return l.composite(inner, parts), err
}

// longestLiteral is how much of a composite literal stays on one line.
const longestLiteral = 70

func (l *literal) composite(t *goapi.Type, parts []string) string {
	if text := strings.Join(parts, ", "); len(text) <= longestLiteral && !strings.Contains(text, "\n") {
		return l.spell(t) + "{" + text + "}"
	}
	return l.spell(t) + "{\n" + strings.Join(parts, ",\n") + ",\n}"
}
