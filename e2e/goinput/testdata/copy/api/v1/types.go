// +k8s:deepcopy-gen=package,register
// +groupName=example.com
package v1

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"crdtest/shared"
)

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object,crdtest/api/v1.Shape
type Crate struct {
	metav1.TypeMeta
	metav1.ObjectMeta

	Pair     shared.Pair[[]string, *corev1.Container]
	Tree     *shared.Tree[resource.Quantity]
	ByName   map[string][]shared.Pair[*int, Plain]
	Spans    Spans
	Alias    Pairs
	Grid     [2][2]*int
	Digest   [4]byte
	When     time.Time
	Times    []time.Time
	Object   runtime.Object
	Objects  map[string]runtime.Object
	Shapes   []Shape
	Unnamed  struct{ Tags []string }
	Nest     Nest
	Private  private
	Skipped  *Skipped
	Manual   []Manual
	Twice    **[]string
	Labels   Labels
	Ordinary Ordinary
}

type Shape interface{ DeepCopyShape() Shape }

type Visit func()

// +k8s:deepcopy-gen:interfaces=crdtest/api/v1.Shape
// +k8s:deepcopy-gen:nonpointer-interfaces=true
type Square struct{ Sides []int }

type Plain struct{ N int }

type Spans []shared.Pair[*string, int]

type Pairs = shared.Pair[*bool, []int]

type Nest map[string]Nest

type Labels map[string]string

type private struct{ Names []string }

// +k8s:deepcopy-gen=false
type Skipped struct{ Names []string }

type Manual struct{ Count *int }

func (m Manual) DeepCopy() Manual {
	if m.Count != nil {
		m.Count = new(*m.Count)
	}
	return m
}

type Ordinary struct {
	Template *corev1.PodTemplateSpec
	Labels   Labels
}
