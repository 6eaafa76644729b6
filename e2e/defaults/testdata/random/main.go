// Command random defaults seeded random objects with each function of packages, and prints the results.
package main

import (
	"fmt"
	"math/rand"
	"reflect"

	"github.com/davecgh/go-spew/spew"
	"k8s.io/apimachinery/pkg/runtime"
)

const seeds, maxDepth = 50, 11

// printer tells nil from empty.
var printer = spew.ConfigState{DisablePointerAddresses: true, DisableCapacities: true, SortKeys: true, DisableMethods: true}

type defaulters struct {
	register  func(*runtime.Scheme) error
	functions []any
}

func main() {
	for _, p := range packages { // the test writes the file that declares packages
		scheme := runtime.NewScheme()
		if err := p.register(scheme); err != nil {
			panic(err)
		}
		for _, function := range p.functions {
			t := reflect.TypeOf(function).In(0).Elem()
			for seed := range int64(seeds) {
				object, untouched := reflect.New(t), reflect.New(t)
				fill(object.Elem(), rand.New(rand.NewSource(seed)), 0)
				fill(untouched.Elem(), rand.New(rand.NewSource(seed)), 0)
				// Going through the scheme also shows that each function is registered.
				if kind, ok := object.Interface().(runtime.Object); ok {
					scheme.Default(kind)
				} else {
					reflect.ValueOf(function).Call([]reflect.Value{object})
				}
				changed := !reflect.DeepEqual(object.Interface(), untouched.Interface())
				fmt.Printf("=== %s, seed %d, changed: %t\n%s", t, seed, changed, printer.Sdump(object.Interface()))
			}
		}
	}
}

// fill often leaves a value zero or empty, since that is where defaults apply.
func fill(v reflect.Value, random *rand.Rand, depth int) {
	if !v.CanSet() || depth > maxDepth || v.Kind() != reflect.Struct && random.Intn(3) == 0 {
		return
	}
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(random.Int63n(100))
	case v.CanUint():
		v.SetUint(uint64(random.Intn(100)))
	case v.CanFloat():
		v.SetFloat(random.Float64())
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString(fmt.Sprint("s", random.Intn(100)))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(v.Elem(), random, depth+1)
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), random, depth+1)
		}
	case t.Kind() == reflect.Slice:
		length := random.Intn(3)
		v.Set(reflect.MakeSlice(t, length, length))
		for i := range length {
			item := v.Index(i)
			if item.Kind() == reflect.Pointer && t.Elem().Elem().Kind() == reflect.Struct { // defaulter-gen's code panics on a nil one
				item.Set(reflect.New(t.Elem().Elem()))
				item = item.Elem()
			}
			fill(item, random, depth+1)
		}
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range random.Intn(3) {
			key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			fill(key, random, depth+1)
			fill(value, random, depth+1)
			v.SetMapIndex(key, value)
		}
	}
}
