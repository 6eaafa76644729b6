package main

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"

	v1 "crdtest/api/v1"
	caravan "crdtest/cases/go-embedded-pod-template/api/v1"
	gauge "crdtest/cases/go-generics/api/v1"
	orchard "crdtest/cases/go-recursive-type/api/v1"
	"crdtest/check"
)

var (
	_ = []runtime.Object{&v1.Crate{}, &gauge.Gauge{}, &gauge.GaugeList{}}
	_ = []v1.Shape{&v1.Crate{}, v1.Square{}}
)

func main() {
	check.Copies((*v1.Crate).DeepCopy, v1.Square{}, &gauge.Gauge{})
	check.Copies((*gauge.GaugeList).DeepCopy)
	check.Copies((*orchard.Orchard).DeepCopy)
	check.Copies((*caravan.Caravan).DeepCopy)
	fmt.Print("nothing is shared")
}
