// Command codec takes each manifest on standard input through the generated types, and prints it again or else what went wrong.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
)

type reply struct {
	Error string
	// Encoded went through encoding/json. Converted also went through the unstructured converter and back.
	Encoded, Converted runtime.Object
}

func main() {
	scheme := runtime.NewScheme()
	must(builder.AddToScheme(scheme)) // the test writes the file that declares builder
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var manifest json.RawMessage
		err := in.Decode(&manifest)
		if errors.Is(err, io.EOF) {
			return
		}
		must(err)
		r, err := roundTrip(scheme, manifest)
		if err != nil {
			r = reply{Error: err.Error()}
		}
		must(out.Encode(r))
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func roundTrip(scheme *runtime.Scheme, manifest []byte) (reply, error) {
	object, kind, err := serializer.NewCodecFactory(scheme, serializer.EnableStrict).UniversalDeserializer().Decode(manifest, nil, nil)
	if err != nil {
		return reply{}, err
	}
	r := reply{Encoded: object.DeepCopyObject()}
	if path := shared(reflect.ValueOf(object), reflect.ValueOf(r.Encoded), kind.Kind); path != "" {
		return r, fmt.Errorf("the deep copy shares %s", path)
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return r, err
	}
	r.Converted, _ = scheme.New(*kind)
	return r, runtime.DefaultUnstructuredConverter.FromUnstructured(content, r.Converted)
}

// shared returns the path of some memory that two equal values both refer to, or "".
func shared(a, b reflect.Value, path string) string {
	if !a.IsValid() || !b.IsValid() || a.IsZero() || a.Type() == reflect.TypeFor[time.Time]() {
		return ""
	}
	found := ""
	visit := func(a, b reflect.Value, step any) {
		if found == "" {
			found = shared(a, b, fmt.Sprint(path, ".", step))
		}
	}
	switch a.Kind() {
	case reflect.Pointer:
		if a.Pointer() == b.Pointer() && a.Type().Elem().Size() > 0 {
			return path
		}
		visit(a.Elem(), b.Elem(), "*")
	case reflect.Interface:
		visit(a.Elem(), b.Elem(), "*")
	case reflect.Slice:
		if a.Pointer() == b.Pointer() && a.Len() > 0 && a.Type().Elem().Size() > 0 {
			return path
		}
		for i := range min(a.Len(), b.Len()) {
			visit(a.Index(i), b.Index(i), i)
		}
	case reflect.Map:
		if a.Pointer() == b.Pointer() {
			return path
		}
		for _, key := range a.MapKeys() {
			visit(a.MapIndex(key), b.MapIndex(key), key)
		}
	case reflect.Struct:
		for i := range a.NumField() {
			visit(a.Field(i), b.Field(i), a.Type().Field(i).Name)
		}
	}
	return found
}
