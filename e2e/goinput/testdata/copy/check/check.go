// Package check fills values and looks for memory that two of them share.
package check

import (
	"fmt"
	"reflect"
	"time"
)

// Copies fills a T, copies it, and panics unless the copy is equal and shares nothing. Interfaces get the first of
// implementations that fits.
func Copies[T any](deepCopy func(*T) *T, implementations ...any) {
	for _, depth := range []int{0, 2, 7} {
		original := new(T)
		fill(reflect.ValueOf(original).Elem(), depth, implementations)
		copied := deepCopy(original)
		if !reflect.DeepEqual(original, copied) {
			panic(fmt.Sprintf("the copy of a %T differs at depth %d", original, depth))
		}
		compare(reflect.ValueOf(original), reflect.ValueOf(copied), fmt.Sprintf("%T", original))
	}
}

func fill(v reflect.Value, depth int, implementations []any) {
	if depth == 0 || !v.CanSet() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString("text")
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(int64(depth))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), depth-1, implementations)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), depth-1, implementations)
	case reflect.Array:
		fill(v.Index(1), depth, implementations)
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
		fill(key, 1, nil)
		fill(value, depth-1, implementations)
		v.SetMapIndex(key, value)
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), depth, implementations)
		}
	case reflect.Interface:
		for _, implementation := range implementations {
			if t := reflect.TypeOf(implementation); t.Implements(v.Type()) {
				value := reflect.New(t).Elem()
				fill(value, 2, nil)
				v.Set(value)
				return
			}
		}
	}
}

func compare(a, b reflect.Value, path string) {
	switch kind := a.Kind(); {
	case a.IsZero() || a.Type() == reflect.TypeFor[time.Time]():
	case (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice) && a.Pointer() == b.Pointer():
		panic(path + " is shared")
	case kind == reflect.Pointer || kind == reflect.Interface:
		compare(a.Elem(), b.Elem(), path)
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range a.Len() {
			compare(a.Index(i), b.Index(i), path+"[]")
		}
	case kind == reflect.Map:
		for _, key := range a.MapKeys() {
			compare(a.MapIndex(key), b.MapIndex(key), path+"[]")
		}
	case kind == reflect.Struct:
		for i := range a.NumField() {
			compare(a.Field(i), b.Field(i), path+"."+a.Type().Field(i).Name)
		}
	}
}
