package goproperty

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// goType is a type expression. In its text, «name» qualifies an identifier of the package of that name.
type goType struct {
	text string
	// embedAs is the name of the field that embeds it, or "" if it cannot be embedded.
	embedAs string
	// size counts the schemas that it expands to.
	size int
	// marshals means that it may have a marshaler, which would panic behind an embedded nil pointer.
	marshals, isPointer bool
}

// source is a package in the making.
type source struct {
	name string
	code strings.Builder
	// types are those that it can name, and keys and generics are among what it declares.
	types          []goType
	keys, generics []string
}

// author invents types.
type author struct {
	*rand.Rand
	*source
	count int
}

const maxSize = 25

var (
	scalars   = []string{"string", "string", "bool", "int", "int32", "int64", "uint16", "byte"}
	wellKnown = []string{
		"«metav1»Time", "«metav1»MicroTime", "«metav1»Duration", "«resource»Quantity", "«intstr»IntOrString", "«runtime»RawExtension",
		"«apiextensionsv1»JSON", "«json»RawMessage", "«netip»Addr", "«time»Time",
	}
	kubernetesStructs = []string{"«metav1»LabelSelector", "«corev1»LocalObjectReference", "«corev1»SecretKeySelector", "«corev1»ResourceList"}
	// There are few names and keys, so that fields often hide each other.
	fieldNames = []string{"Name", "Size", "Mode", "Items", "Owner", "Limit", "Zone", "Rank", "WithName"}
	jsonKeys   = []string{"name", "size", "mode", "items", "Name", "Size", "a-b", "x.y", "key"}
)

func pick[T any](a *author, from []T) T { return from[a.IntN(len(from))] }

func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a *author) leaf() goType {
	if small := slices.DeleteFunc(slices.Clone(a.types), func(t goType) bool { return t.size > maxSize }); len(small) > 0 && a.IntN(10) < 6 {
		return pick(a, small)
	}
	switch a.IntN(20) {
	case 0, 1, 2:
		return foreign(pick(a, wellKnown), true)
	case 3, 4:
		return foreign(pick(a, kubernetesStructs), false)
	case 5: // only its pointer marshals itself
		return goType{text: "*«unstructured»Unstructured", size: 1, isPointer: true}
	}
	return goType{text: pick(a, scalars), size: 1}
}

func foreign(text string, marshals bool) goType {
	_, name, _ := strings.Cut(text, "»")
	return goType{text: text, embedAs: name, size: 2, marshals: marshals}
}

func (a *author) expression(depth int) goType {
	if depth == 0 || a.oneIn(2) {
		return a.leaf()
	}
	inner := a.expression(depth - 1)
	outer := goType{size: inner.size + 1}
	switch a.IntN(9) {
	case 0, 1:
		outer.text, outer.isPointer = "*"+inner.text, true
	case 2, 3:
		outer.text = "[]" + inner.text
	case 4:
		outer.text = "[2]" + inner.text
	case 5, 6:
		outer.text = "map[" + pick(a, a.keys) + "]" + inner.text
	case 7:
		generic := pick(a, a.generics)
		outer.text, outer.embedAs, outer.size = generic+"["+inner.text+"]", foreign(generic, false).embedAs, 3*inner.size
	default:
		return a.structure(depth-1, false)
	}
	return outer
}

func (a *author) structure(depth int, isNamed bool) goType {
	t, taken := goType{size: 1}, map[string]bool{}
	var fields []string
	for range 1 + a.IntN(5) {
		inner, name := a.expression(depth), pick(a, fieldNames)
		field := name + " " + inner.text + a.tag()
		switch {
		case inner.embedAs != "" && !inner.isPointer && (!inner.marshals && !a.oneIn(3) || a.oneIn(4)):
			name, field = inner.embedAs, a.embedded(inner)
			t.marshals = t.marshals || inner.marshals
		case isNamed && a.name == "v1" && a.oneIn(15):
			name, field = "private", "private "+inner.text
		}
		if !taken[name] {
			taken[name], fields, t.size = true, append(fields, field), t.size+inner.size
		}
	}
	t.text = "struct {\n" + strings.Join(fields, "\n") + "\n}"
	return t
}

func (a *author) embedded(t goType) string {
	tag := pick(a, []string{"", jsonTag(",inline"), jsonTag(",inline"), jsonTag(",inline"), jsonTag(",omitempty"), a.tag()})
	if !t.marshals && a.oneIn(3) {
		return "*" + t.text + tag
	}
	return t.text + tag
}

func (a *author) tag() string {
	key := pick(a, jsonKeys)
	if a.oneIn(3) {
		return pick(a, []string{"", jsonTag("-"), jsonTag("-,"), jsonTag(",omitempty"), jsonTag(",inline"), jsonTag(key + ",string"), jsonTag(key + ",omitzero")})
	}
	return jsonTag(key + pick(a, []string{"", ",omitempty"}))
}

func jsonTag(value string) string { return " `json:\"" + value + "\"`" }

// declare adds one type to the package.
func (a *author) declare() {
	a.count++
	name, equals := fmt.Sprintf("T%d", a.count), ""
	if a.name == "v1" && a.oneIn(8) {
		name = strings.ToLower(name)
	}
	var t goType
	var methods string
	switch a.IntN(12) {
	case 0:
		t, equals = a.expression(2), "= "
	case 1, 2:
		t = a.expression(2)
	case 3:
		m := pick(a, marshalers)
		t, methods = goType{text: m.underlying, size: 3, marshals: true}, strings.ReplaceAll(m.methods, "SELF", name)
	default:
		t = a.structure(2, true)
	}
	fmt.Fprintf(&a.code, "type %s %s%s\n%s\n", name, equals, t.text, methods)
	t.text, t.embedAs = "«"+a.name+"»"+name, name
	a.types = append(a.types, t)
}

var marshalers = []struct{ underlying, methods string }{
	{"struct{ Text string }", `
func (v SELF) MarshalText() ([]byte, error) { return []byte("<" + v.Text), nil }
func (v *SELF) UnmarshalText(text []byte) error { v.Text = string(text[1:]); return nil }`},
	{"struct{ Numbers []int32 `json:\"numbers\"` }", `
func (v SELF) MarshalJSON() ([]byte, error) { return json.Marshal(v.Numbers) }
func (v *SELF) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &v.Numbers) }`},
	{"struct{ Count int32 `json:\"count\"` }", `
func (v SELF) MarshalJSON() ([]byte, error) { type plain SELF; return json.Marshal(plain(v)) }
func (v *SELF) UnmarshalJSON(data []byte) error { type plain SELF; return json.Unmarshal(data, (*plain)(v)) }`},
	{"struct{ Old string `json:\"old\"` }", `
func (v SELF) MarshalJSON() ([]byte, error) { return json.Marshal(struct{ New string }{v.Old}) }
func (v *SELF) UnmarshalJSON(data []byte) error { var w struct{ New string }; err := json.Unmarshal(data, &w); v.Old = w.New; return err }`},
	{"int32", `
func (v SELF) MarshalText() ([]byte, error) { return json.Marshal(int32(v)) }
func (v *SELF) UnmarshalText(text []byte) error { return json.Unmarshal(text, (*int32)(v)) }`},
}
