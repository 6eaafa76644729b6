// +groupName=example.com
// +kubebuilder:object:generate=true
package v2

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Spec struct {
	Items    []Item                `json:"items,omitempty"`
	ByName   map[string]Item       `json:"byName,omitempty"`
	Optional *Item                 `json:"optional,omitempty"`
	Size     *resource.Quantity    `json:"size,omitempty"`
	Raw      *runtime.RawExtension `json:"raw,omitempty"`
	Scaling  *Scaling              `json:"scaling,omitempty"`
	CPU      string                `json:"cpu,omitempty"`
	Limits   *Limits               `json:"limits,omitempty"`
	Retyped  []int64               `json:"retyped,omitempty"`
}

type Scaling struct {
	Bounds *Bounds `json:"bounds,omitempty"`
}

type Bounds struct {
	Min int32 `json:"min,omitempty"`
	Max int32 `json:"max,omitempty"`
}

type Limits struct {
	Memory string `json:"memory,omitempty"`
}

type Item struct {
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
	Extra int64  `json:"extra,omitempty"`
}

// +kubebuilder:object:root=true
// +kubebuilder:storageversion
type Thing struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              Spec   `json:"spec"`
	Status            Status `json:"status,omitzero"`
}

// Status is written as {} if its list is empty, and not at all if that is nil.
type Status struct {
	Notes []string `json:"notes,omitempty"`
}
