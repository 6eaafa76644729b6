// Command check tries the generated deepcopy methods and apply configurations on random values, and writes those
// values as JSON into a folder.
package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const objectsPerGroup = 10

type group struct {
	name          string
	object        runtime.Object
	configuration any
}

var faults, copies, builders, setters int

func fail(format string, args ...any) {
	faults++
	fmt.Printf("%.600s\n", fmt.Sprintf(format, args...))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	for _, g := range groups {
		writeObjects(g)
		types := namedTypes(g.object)
		for _, name := range slices.Sorted(maps.Keys(types)) {
			checkCopy(types[name])
		}
		configurations := namedTypes(g.configuration)
		for _, name := range slices.Sorted(maps.Keys(configurations)) {
			if source, ok := strings.CutSuffix(name, "ApplyConfiguration"); ok {
				checkKeys(types[source], configurations[name])
				checkSetters(configurations[name])
			}
		}
	}
	fmt.Printf("%d faults in %d copies, %d configurations and %d setters\n", faults, copies, builders, setters)
	if faults > 0 || setters == 0 {
		os.Exit(1)
	}
}

func writeObjects(g group) {
	file := must(os.Create(filepath.Join(os.Args[1], g.name+".jsonl")))
	defer file.Close()
	for i := range objectsPerGroup {
		object := filled(reflect.TypeOf(g.object), i > 0).Interface().(runtime.Object)
		object.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{Group: g.name + ".example.com", Version: "v1", Kind: "Thing"})
		must(fmt.Fprintf(file, "%s\n", must(json.Marshal(object))))
	}
}

// namedTypes finds the types of this module that a value leads to.
func namedTypes(value any) map[string]reflect.Type {
	found, seen := map[string]reflect.Type{}, map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		if strings.HasPrefix(t.PkgPath(), "example.com/") {
			found[t.Name()] = t
		}
		switch t.Kind() {
		case reflect.Struct:
			for field := range t.Fields() {
				visit(field.Type)
			}
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			visit(t.Elem())
		}
	}
	visit(reflect.TypeOf(value))
	return found
}

func checkCopy(t reflect.Type) {
	for i := range 5 {
		original := filled(t, i > 0)
		method := original.Addr().MethodByName("DeepCopy")
		if !method.IsValid() || method.Type().Out(0) != t && method.Type().Out(0) != reflect.PointerTo(t) {
			return // it has none, or only that of an embedded field
		}
		copies++
		copied := reflect.Indirect(method.Call(nil)[0])
		if !reflect.DeepEqual(original.Interface(), copied.Interface()) {
			fail("the copy of %s differs", t)
		} else if path, ok := shared(original, copied); ok {
			fail("the copy of %s shares %s", t, path)
		}
	}
}

// shared finds memory that two equal values have in common.
func shared(a, b reflect.Value) (path string, ok bool) {
	switch a.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if !a.IsNil() && a.Pointer() == b.Pointer() && (a.Kind() == reflect.Map || a.Type().Elem().Size() > 0) {
			return "", true
		}
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return shared(a.Elem(), b.Elem())
	case reflect.Slice, reflect.Array:
		for i := range a.Len() {
			if path, ok := shared(a.Index(i), b.Index(i)); ok {
				return "[]" + path, true
			}
		}
	case reflect.Map:
		for _, key := range a.MapKeys() {
			if path, ok := shared(a.MapIndex(key), b.MapIndex(key)); ok {
				return "[]" + path, true
			}
		}
	case reflect.Struct:
		isImmutable := a.CanConvert(reflect.TypeFor[time.Time]()) || a.CanConvert(reflect.TypeFor[netip.Addr]())
		for i := 0; i < a.NumField() && !isImmutable; i++ {
			if path, ok := shared(a.Field(i), b.Field(i)); ok {
				return "." + a.Type().Field(i).Name + path, true
			}
		}
	}
	return "", false
}

// decoded is a value's JSON as maps and slices.
func decoded(v reflect.Value) (tree any) {
	must(0, json.Unmarshal(must(json.Marshal(v.Addr().Interface())), &tree))
	return tree
}

// checkKeys demands that the JSON of a type passes through its configuration unchanged, as Extract needs.
func checkKeys(source, configuration reflect.Type) {
	want := decoded(filled(source, false))
	if passThrough(want, source) != nil {
		return // Go cannot read back the type itself, as when it embeds a pointer to a struct that is not exported
	}
	builders++
	if err := passThrough(want, configuration); err != nil {
		fail("%s: %v", configuration, err)
	}
}

func passThrough(tree any, t reflect.Type) (err error) {
	defer func() { // encoding/json panics on some embedded pointers
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	v := reflect.New(t)
	if err := json.Unmarshal(must(json.Marshal(tree)), v.Interface()); err != nil {
		return err
	}
	if path, ok := difference(tree, decoded(v.Elem())); ok {
		return fmt.Errorf("it changes %s", path)
	}
	return nil
}

func difference(a, b any) (path string, ok bool) {
	left, _ := a.(map[string]any)
	right, _ := b.(map[string]any)
	for key := range left {
		if path, ok := difference(left[key], right[key]); ok {
			return "." + key + path, true
		}
	}
	return fmt.Sprintf(" from %v to %v", a, b), !reflect.DeepEqual(a, b)
}

func checkSetters(configuration reflect.Type) {
	for method := range reflect.PointerTo(configuration).Methods() {
		if !strings.HasPrefix(method.Name, "With") || method.Type.Out(0).Elem() != configuration {
			continue
		}
		setters++
		b, argument := reflect.New(configuration), filled(method.Type.In(1), false)
		if method.Type.IsVariadic() {
			method.Func.CallSlice([]reflect.Value{b, argument})
		} else {
			method.Func.Call([]reflect.Value{b, argument})
		}
		if got, want := decoded(b.Elem()), decoded(argument); !holds(got, want) {
			fail("%s.%s(%v) gives %v", configuration, method.Name, want, got)
		}
	}
}

// holds reports whether an object has a value under some key at any depth, as it is or quoted by the option string.
func holds(tree, value any) bool {
	object, _ := tree.(map[string]any)
	for _, inner := range object {
		if reflect.DeepEqual(inner, value) || inner == string(must(json.Marshal(value))) || holds(inner, value) {
			return true
		}
	}
	return false
}
