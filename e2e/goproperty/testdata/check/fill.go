package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var random = rand.New(rand.NewPCG(seed, 1))

// samples are values of the structs that cannot be filled field by field.
func samples() []any {
	return []any{
		time.Unix(1e9, 0).UTC(), resource.MustParse("3Mi"), intstr.FromString("http"), netip.MustParseAddr("192.0.2.1"),
		runtime.RawExtension{Raw: []byte(`{"a":1}`)}, apiextensionsv1.JSON{Raw: []byte(`[1]`)},
		unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Pod", "spec": map[string]any{"a": "b"}}},
		metav1.ObjectMeta{Name: "a", Labels: map[string]string{"a": "b"}},
	}
}

// open lets a field be read and set even if it is not exported.
func open(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// fill gives v a random value. With gaps it leaves out some of what JSON can omit.
func fill(v reflect.Value, gaps bool) {
	switch t := v.Type(); {
	case t == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte(`{"raw":true}`))
	case t.Kind() == reflect.Struct:
		fillStruct(v, gaps)
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(v.Elem(), gaps)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		if t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, 1+random.IntN(2), 2))
		}
		for i := range v.Len() {
			fill(v.Index(i), gaps)
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(filled(t.Key(), gaps), filled(t.Elem(), gaps))
	case t.Kind() == reflect.Interface:
		if t.NumMethod() == 0 {
			v.Set(filled(reflect.TypeFor[string](), gaps))
		}
	case t.Kind() == reflect.String:
		v.SetString(fmt.Sprint("s", random.Uint32()))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1 + random.IntN(250)).Convert(t))
	}
}

func fillStruct(v reflect.Value, gaps bool) {
	for _, sample := range samples() {
		if reflect.TypeOf(sample).ConvertibleTo(v.Type()) {
			v.Set(reflect.ValueOf(sample).Convert(v.Type()))
			return
		}
	}
	for i := range v.NumField() {
		field := v.Type().Field(i)
		tag := field.Tag.Get("json")
		isInlined := field.Anonymous && (tag == "" || tag[0] == ',') && field.Type.Kind() == reflect.Pointer && field.Type.Elem().Kind() == reflect.Struct
		isNilable := field.Type.Kind() == reflect.Pointer || field.Type.Kind() == reflect.Slice || field.Type.Kind() == reflect.Map
		canOmit := isInlined || isNilable && strings.Contains(tag, ",omit")
		if !gaps || !canOmit || random.IntN(3) > 0 {
			fill(open(v.Field(i)), gaps)
		}
	}
}

func filled(t reflect.Type, gaps bool) reflect.Value {
	v := reflect.New(t).Elem()
	fill(v, gaps)
	return v
}
